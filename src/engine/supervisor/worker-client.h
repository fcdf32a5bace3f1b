/* The engine's end of the protocol: one request at a time, under deadlines. */
#pragma once

#include "engine/supervisor/deadline.h"
#include "engine/supervisor/sdk-sandbox.h"
#include "engine/supervisor/worker-reply.h"

#include <gio/gio.h>

typedef struct ClaWorker ClaWorker;

/* A worker for @sdk in @sandbox, which must outlive it, or for no SDK if both are NULL. @fds and
 * @wrapper are as in cla_process_start(). */
ClaWorker *cla_worker_start(const ClaSdk *sdk, const ClaSdkSandbox *sandbox, const GArray *fds,
                            const char *wrapper, GError **error);

/* A worker with just @environment, as any other program would have. @library may be NULL. */
ClaWorker *cla_worker_start_unconfined(const char *library, char **environment, GError **error);

/* Sends a request and waits for its answer, which the caller clears. After one whose `done` is not
 * ok, the worker is only good for freeing. @observer may be NULL. */
ClaWorkerReply cla_worker_ask(ClaWorker *worker, const char *type, gconstpointer record,
                              const ClaDeadlineConfig *deadlines, const ClaJobObserver *observer,
                              GCancellable *cancellable);

/* The bytes of address space that it has now. */
guint64 cla_worker_size(const ClaWorker *worker);

void cla_worker_free(ClaWorker *worker);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaWorker, cla_worker_free)
