#include "engine/supervisor/executor.h"

#include "base/text.h"
#include "engine/discovery/sdk-quirks.h"
#include "engine/supervisor/worker-client.h"

#include <glib/gi18n.h>

/* A command, such as a debugger, under which the workers that run jobs are started. */
#define WRAPPER_VARIABLE "CLARENA_WORKER_WRAPPER"

/* A job with less of a budget gets only the readings that happen to fall within it. */
#define PROMPTING_BUDGET 0.1

struct ClaExecutor {
    ClaRunnerSetup setup;
    ClaSdkSandbox *sandbox;
    ClaWorker *worker;     /* has the context open, if there is one */
    gint64 kernel_file;    /* the one that it has been sent */
    GPtrArray *passed;     /* of ClaJob, in that worker */
    const ClaJob *job;     /* in hand, or NULL */
    ClaReadings *readings; /* under its load, or NULL */
    char **skipped; /* what the user has given up on: benchmarks, or "" for the whole context */
};

ClaExecutor *cla_executor_new(const ClaRunnerSetup *setup)
{
    ClaExecutor executor = {*setup, .passed = g_ptr_array_new_with_free_func(cla_record_unref),
                            .skipped = g_new0(char *, 1)};

    return g_memdup2(&executor, sizeof executor);
}

static void end_worker(ClaExecutor *executor)
{
    g_clear_pointer(&executor->worker, cla_worker_free);
    g_ptr_array_set_size(executor->passed, 0);
}

static gboolean has_gone_wrong(const ClaAttempt *attempt)
{
    return cla_attempt_spoils_worker(attempt) || attempt->ours;
}

static void on_loaded(gboolean begins, gpointer data)
{
    ClaExecutor *executor = data;
    ClaMonitor *monitor = executor->setup.monitor;

    if (!monitor)
        return;
    g_clear_pointer(&executor->readings, cla_record_unref);
    if (begins)
        cla_monitor_begin(monitor, executor->job->budget >= PROMPTING_BUDGET);
    else
        executor->readings = cla_monitor_take(monitor, FALSE);
}

static void on_reported(const ClaPoint *point, gpointer data)
{
    const ClaRunnerSetup *setup = &((const ClaExecutor *) data)->setup;

    if (setup->report)
        setup->report(point, setup->data);
}

/* Each test of a user's kernel counts as a benchmark. */
static char *name_benchmark(const ClaJob *job)
{
    return g_strjoin(" ", job->benchmark, job->kernel_file ? job->case_name : NULL, NULL);
}

static ClaWorkerReply ask(ClaExecutor *executor, const char *type, gconstpointer request,
                          double predicted)
{
    ClaDeadlineConfig deadlines = {executor->setup.timeout,
                                   predicted,
                                   executor->setup.context->device_type == CLA_DEVICE_SIMULATOR,
                                   g_getenv(WRAPPER_VARIABLE) != NULL,
                                   executor->setup.watch,
                                   executor->setup.skippable};
    const ClaJobObserver observer = {on_loaded, on_reported, executor};
    ClaWorkerReply reply =
        cla_worker_ask(executor->worker, type, request, &deadlines,
                       executor->job ? &observer : NULL, executor->setup.cancellable);

    if ((reply.hints & CLA_HINT_SKIPPED) && (executor->job || g_str_equal(type, "open"))) {
        g_autofree char *name = executor->job ? name_benchmark(executor->job) : g_strdup("");

        cla_text_append(&executor->skipped, name);
    }
    if (reply.done->status != CLA_STATUS_OK || (reply.result && has_gone_wrong(reply.result)))
        end_worker(executor);
    return reply;
}

static gboolean find_sandbox(ClaExecutor *executor, GError **error)
{
    if (executor->sandbox && !cla_sdk_sandbox_find_shortage(executor->sandbox))
        return TRUE;

    g_autoptr(ClaSdk) sdk = cla_record_copy(executor->setup.sdk);
    if (executor->setup.kernel_files->len > 0)
        cla_sdk_quirks_enable_race_checks(sdk);
    g_clear_pointer(&executor->sandbox, cla_sdk_sandbox_free);
    executor->sandbox = cla_sdk_sandbox_new(sdk, executor->setup.no_cache, error);
    if (executor->sandbox)
        cla_sdk_sandbox_bound_cache(executor->sandbox);
    return executor->sandbox != NULL;
}

ClaAttempt *cla_executor_open(ClaExecutor *executor)
{
    const ClaRunnerSetup *setup = &executor->setup;
    g_autoptr(GError) error = NULL;

    if (executor->worker)
        return NULL;
    executor->kernel_file = 0;
    if (find_sandbox(executor, &error))
        executor->worker = cla_worker_start(setup->sdk, executor->sandbox, setup->matrix_fds,
                                            g_getenv(WRAPPER_VARIABLE), &error);
    if (!executor->worker) {
        ClaAttempt *attempt = cla_attempt_new();

        attempt->ours = TRUE;
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", error->message);
        return attempt;
    }

    g_auto(ClaWorkerReply) reply = ask(executor, "open", setup->context, 0);
    return executor->worker ? NULL : g_steal_pointer(&reply.done);
}

const ClaKernelFile *cla_executor_kernel_file(const ClaExecutor *executor)
{
    if (!executor->kernel_file)
        return NULL;
    return executor->setup.kernel_files->pdata[executor->kernel_file - 1];
}

/* Returns what went wrong, or NULL once the worker has the file that @job needs, if any. */
static ClaAttempt *send_file(ClaExecutor *executor, const ClaJob *job)
{
    if (!job->kernel_file || job->kernel_file == executor->kernel_file)
        return NULL;
    executor->kernel_file = job->kernel_file;

    g_auto(ClaWorkerReply) reply = ask(executor, "file", cla_executor_kernel_file(executor), 0);
    return executor->worker ? NULL : g_steal_pointer(&reply.done);
}

/* NULL unless the user has given up on @job's benchmark or context. */
static ClaAttempt *pass_over(const ClaExecutor *executor, const ClaJob *job)
{
    g_autofree char *name = name_benchmark(job);

    if (!cla_text_listed(executor->skipped, name) && !cla_text_listed(executor->skipped, ""))
        return NULL;

    ClaAttempt *attempt = cla_attempt_new();
    cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     N_("You skipped it while the SDK was not answering."));
    return attempt;
}

ClaExecution cla_executor_run(ClaExecutor *executor, const ClaJob *job, double predicted)
{
    ClaAttempt *skip = pass_over(executor, job);

    if (skip)
        return (ClaExecution){skip, .opened = TRUE, .earlier = g_ptr_array_new()};

    ClaExecution execution = {.attempt = cla_executor_open(executor)};

    execution.earlier = cla_records_keep(executor->passed);
    execution.opened = !execution.attempt;
    if (execution.opened)
        execution.attempt = send_file(executor, job);
    if (execution.attempt)
        return execution;

    executor->job = job;

    g_auto(ClaWorkerReply) reply = ask(executor, "job", job, predicted);
    g_autoptr(ClaReadings) readings =
        executor->readings ? g_steal_pointer(&executor->readings) : cla_readings_new();
    /* A user's test answers for what it leaves behind. */
    gboolean stands =
        reply.result && !(job->kernel_file && cla_status_is_misbehaviour(reply.done->status));

    execution.attempt = cla_record_ref(stands ? reply.result : reply.done);
    execution.attempt->size = reply.size;
    cla_record_set(&execution.attempt->readings, readings);
    if (executor->setup.monitor)
        cla_monitor_take_counts(executor->setup.monitor,
                                job->budget >= PROMPTING_BUDGET || !executor->worker,
                                execution.attempt->counters);
    executor->job = NULL;
    execution.hints = reply.hints;
    if (stands && has_gone_wrong(reply.done))
        execution.release = cla_record_ref(reply.done);
    if (executor->worker && execution.attempt->status == CLA_STATUS_OK)
        g_ptr_array_add(executor->passed, cla_record_ref(job));
    return execution;
}

gboolean cla_executor_save_binaries(ClaExecutor *executor)
{
    if (!executor->worker)
        return TRUE;

    g_auto(ClaWorkerReply) reply = ask(executor, "save", NULL, 0);
    return !cla_status_is_misbehaviour(reply.done->status);
}

ClaAttempt *cla_executor_close(ClaExecutor *executor)
{
    if (!executor->worker)
        return NULL;

    g_auto(ClaWorkerReply) reply = ask(executor, "close", NULL, 0);
    end_worker(executor);
    return has_gone_wrong(reply.done) ? g_steal_pointer(&reply.done) : NULL;
}

guint64 cla_executor_size(const ClaExecutor *executor)
{
    return executor->worker ? cla_worker_size(executor->worker) : 0;
}

gboolean cla_executor_has_cache(const ClaExecutor *executor)
{
    return executor->sandbox && cla_sdk_sandbox_has_cache(executor->sandbox);
}

void cla_executor_empty_cache(const ClaExecutor *executor)
{
    cla_sdk_sandbox_empty_cache(executor->sandbox);
}

void cla_executor_free(ClaExecutor *executor)
{
    end_worker(executor);
    g_ptr_array_unref(executor->passed);
    g_strfreev(executor->skipped);
    g_clear_pointer(&executor->sandbox, cla_sdk_sandbox_free);
    g_free(executor);
}

void cla_execution_clear(ClaExecution *execution)
{
    g_clear_pointer(&execution->attempt, cla_record_unref);
    g_clear_pointer(&execution->release, cla_record_unref);
    g_clear_pointer(&execution->earlier, g_ptr_array_unref);
}
