/* Executes jobs on one context, and starts a worker whenever there is none. It records nothing and
 * draws no conclusions: those are a runner's and its controls'. */
#pragma once

#include "engine/supervisor/runner-setup.h"
#include "engine/supervisor/worker-reply.h"

typedef struct ClaExecutor ClaExecutor;

/* What came of one job. */
typedef struct {
    ClaAttempt *attempt; /* never NULL */
    ClaAttempt *release; /* what went wrong in releasing after a result, or NULL */
    ClaFailureHints hints;
    gboolean opened;    /* the context was open */
    GPtrArray *earlier; /* of ClaJob: those that had passed in the same worker, oldest first */
} ClaExecution;

/* What @setup points to must outlive the executor. */
ClaExecutor *cla_executor_new(const ClaRunnerSetup *setup);

/* Returns what went wrong, which the caller unrefs, or NULL once the context is open. */
ClaAttempt *cla_executor_open(ClaExecutor *executor);

/* @predicted is as in ClaDeadlineConfig. The caller clears the result. */
ClaExecution cla_executor_run(ClaExecutor *executor, const ClaJob *job, double predicted);

/* Has the worker, if there is one, put its new binaries into the cache. FALSE if the SDK fails. */
gboolean cla_executor_save_binaries(ClaExecutor *executor);

/* Has the worker release its context, and ends it. Returns what went wrong, which the caller
 * unrefs, or NULL. */
ClaAttempt *cla_executor_close(ClaExecutor *executor);

/* The user's kernel file that the last worker was given, or NULL. */
const ClaKernelFile *cla_executor_kernel_file(const ClaExecutor *executor);

/* The bytes of address space that the worker has now; 0 if there is none. */
guint64 cla_executor_size(const ClaExecutor *executor);

/* Whether the driver has stored anything in its own cache. */
gboolean cla_executor_has_cache(const ClaExecutor *executor);

void cla_executor_empty_cache(const ClaExecutor *executor);

void cla_executor_free(ClaExecutor *executor);

void cla_execution_clear(ClaExecution *execution);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaExecutor, cla_executor_free)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaExecution, cla_execution_clear)
