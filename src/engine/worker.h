/* The engine's end of the protocol: one request at a time, under deadlines. */
#pragma once

#include "core/attempt.h"
#include "core/system.h"
#include "engine/deadline.h"
#include "engine/home.h"

#include <gio/gio.h>

typedef struct ClaWorker ClaWorker;

typedef struct {
    ClaSystem *system;  /* NULL unless it was sent */
    gint64 size;        /* 0 unless it was sent */
    ClaAttempt *result; /* NULL unless it was sent */
    /* Never NULL. If the worker died, hung or was stopped, it says so, and where. */
    ClaAttempt *done;
} ClaAnswer;

/* A worker for @sdk in @home, or for no SDK if both are NULL. @fds is as in cla_process_start(). */
ClaWorker *cla_worker_start(const ClaSdk *sdk, const ClaHome *home, const GArray *fds,
                            GError **error);

/* Sends a request and waits for its answer, which the caller clears. After one whose `done` is not
 * ok, the worker is only good for freeing. */
ClaAnswer cla_worker_ask(ClaWorker *worker, const char *type, gconstpointer record,
                         const ClaPatience *patience, GCancellable *cancellable);

void cla_worker_free(ClaWorker *worker);
void cla_answer_clear(ClaAnswer *answer);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaWorker, cla_worker_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaAnswer, cla_answer_clear)
