#include "engine/runner.h"

#include "core/run.h"
#include "core/text.h"
#include "engine/worker.h"

#define MAX_HANGS_IN_A_ROW 3
#define MAX_HANGS 6
#define MAX_FAILURES_TO_OPEN 2

/* Every cold build leaves a program in the driver's cache that nothing will ask for again. */
#define MAX_CACHE_BYTES (512 << 20)

struct ClaRunner {
    ClaRunnerSetup setup;
    ClaHome *home;
    ClaWorker *worker; /* has the context open, if there is one */
    guint hangs;
    guint hangs_in_a_row;
    guint failures_to_open;
};

ClaRunner *cla_runner_new(const ClaRunnerSetup *setup)
{
    return g_memdup2(&(ClaRunner){.setup = *setup}, sizeof(ClaRunner));
}

static void record(ClaRunner *runner, ClaAttempt *attempt, const ClaJob *job, ClaPurpose purpose)
{
    cla_text_set(&attempt->context, runner->setup.context->id);
    cla_text_take(&attempt->time, cla_run_timestamp());
    cla_record_set(&attempt->job, job);
    attempt->purpose = purpose;
    attempt->size = attempt->size ? attempt->size : job->size;
    runner->hangs += attempt->status == CLA_STATUS_TIMEOUT;
    runner->hangs_in_a_row += attempt->status == CLA_STATUS_TIMEOUT;
    runner->setup.record(attempt, runner->setup.data);
}

static void record_release(ClaRunner *runner, ClaAttempt *done)
{
    g_autoptr(ClaJob) job = cla_job_new();

    cla_text_set(&job->benchmark, CLA_BENCHMARK_RELEASE);
    if (cla_status_is_misbehaviour(done->status) || done->ours)
        record(runner, done, job, CLA_PURPOSE_MEASURE);
}

static ClaAnswer ask(ClaRunner *runner, const char *type, gconstpointer request, double predicted)
{
    ClaPatience patience = {runner->setup.timeout, predicted,
                            runner->setup.context->device_type == CLA_DEVICE_SIMULATOR};
    ClaAnswer answer =
        cla_worker_ask(runner->worker, type, request, &patience, runner->setup.cancellable);

    if (answer.done->status != CLA_STATUS_OK ||
        (answer.result && cla_status_is_misbehaviour(answer.result->status)))
        g_clear_pointer(&runner->worker, cla_worker_free);
    return answer;
}

static ClaAttempt *own_fault(const GError *error)
{
    ClaAttempt *attempt = cla_attempt_new();

    attempt->ours = TRUE;
    cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", error->message);
    return attempt;
}

/* Returns what went wrong, or NULL once there is a worker with the context open. */
static ClaAttempt *open_context(ClaRunner *runner, const ClaHome *home)
{
    const ClaRunnerSetup *setup = &runner->setup;
    g_autoptr(GError) error = NULL;

    runner->worker = cla_worker_start(setup->sdk, home, setup->matrix_fds, &error);
    if (!runner->worker)
        return own_fault(error);

    g_auto(ClaAnswer) answer = ask(runner, "open", setup->context, 0);
    runner->failures_to_open = runner->worker ? 0 : runner->failures_to_open + 1;
    return runner->worker ? NULL : g_steal_pointer(&answer.done);
}

static ClaAttempt *try_job(ClaRunner *runner, const ClaHome *home, const ClaJob *job,
                           ClaPurpose purpose, double predicted)
{
    ClaAttempt *attempt = runner->worker ? NULL : open_context(runner, home);

    if (attempt) {
        record(runner, attempt, job, purpose);
        return attempt;
    }

    g_auto(ClaAnswer) answer = ask(runner, "job", job, predicted);
    attempt = cla_record_ref(answer.result ? answer.result : answer.done);
    attempt->size = answer.size;
    if (attempt->status == CLA_STATUS_OK && answer.done->status == CLA_STATUS_OK)
        runner->hangs_in_a_row = 0;
    record(runner, attempt, job, purpose);
    if (answer.result)
        record_release(runner, answer.done);
    return attempt;
}

/* A damaged file in a driver's cache makes it crash for good. NULL unless that was the cause. */
static ClaAttempt *try_fresh_cache(ClaRunner *runner, const ClaJob *job, double predicted)
{
    g_autoptr(ClaHome) fresh = cla_home_new(runner->setup.sdk, TRUE, NULL);

    if (!fresh || cla_home_cache_bytes(runner->home) == 0)
        return NULL;

    g_autoptr(ClaAttempt) attempt = try_job(runner, fresh, job, CLA_PURPOSE_FRESH_CACHE, predicted);
    g_clear_pointer(&runner->worker, cla_worker_free);
    if (attempt->status != CLA_STATUS_OK)
        return NULL;
    cla_home_empty_cache(runner->home);
    return g_steal_pointer(&attempt);
}

static gboolean find_home(ClaRunner *runner, GError **error)
{
    runner->home = cla_home_new(runner->setup.sdk, FALSE, error);
    if (runner->home && cla_home_cache_bytes(runner->home) > MAX_CACHE_BYTES)
        cla_home_empty_cache(runner->home);
    return runner->home != NULL;
}

ClaAttempt *cla_runner_run(ClaRunner *runner, const ClaJob *job, double predicted)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaAttempt) first = NULL;

    if (!runner->home && !find_home(runner, &error)) {
        first = own_fault(error);
        record(runner, first, job, CLA_PURPOSE_MEASURE);
        return g_steal_pointer(&first);
    }
    first = try_job(runner, runner->home, job, CLA_PURPOSE_MEASURE, predicted);
    if (first->status != CLA_STATUS_CRASHED)
        return g_steal_pointer(&first);

    g_autoptr(ClaAttempt) again =
        try_job(runner, runner->home, job, CLA_PURPOSE_CONFIRM, predicted);
    ClaAttempt *cured =
        again->status == CLA_STATUS_CRASHED ? try_fresh_cache(runner, job, predicted) : NULL;
    return cured ? cured : g_steal_pointer(&first);
}

void cla_runner_pass(ClaRunner *runner, const ClaJob *job, ClaStatus status, const char *reason)
{
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();

    cla_attempt_fail(attempt, status, CLA_STAGE_NONE, "%s", reason);
    record(runner, attempt, job, CLA_PURPOSE_MEASURE);
}

const char *cla_runner_gave_up(const ClaRunner *runner)
{
    if (runner->failures_to_open >= MAX_FAILURES_TO_OPEN)
        return "The context was given up, because it does not open.";
    if (runner->hangs_in_a_row >= MAX_HANGS_IN_A_ROW || runner->hangs >= MAX_HANGS)
        return "The context was given up, because it keeps hanging.";
    return NULL;
}

void cla_runner_rest(ClaRunner *runner)
{
    if (!runner->worker)
        return;

    g_auto(ClaAnswer) answer = ask(runner, "close", NULL, 0);
    record_release(runner, answer.done);
    g_clear_pointer(&runner->worker, cla_worker_free);
}

void cla_runner_free(ClaRunner *runner)
{
    g_clear_pointer(&runner->worker, cla_worker_free);
    g_clear_pointer(&runner->home, cla_home_free);
    g_free(runner);
}
