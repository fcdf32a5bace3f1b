#include "engine/runner.h"

#include "core/binaries.h"
#include "core/run.h"
#include "core/text.h"
#include "engine/advice.h"
#include "engine/library.h"
#include "engine/worker.h"

#include <glib/gi18n.h>

#define MAX_HANGS_IN_A_ROW 3
#define MAX_HANGS 6
#define MAX_FAILURES_TO_OPEN 2

/* Every cold build leaves a program in the driver's cache that nothing will ask for again. */
#define MAX_CACHE_BYTES (512 << 20)

struct ClaRunner {
    ClaRunnerSetup setup;
    ClaHome *home;
    ClaWorker *worker;  /* has the context open, if there is one */
    gint64 kernel_file; /* the one that it has been sent */
    char *binaries;     /* as in ClaJob; NULL until it is needed */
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
    if (purpose == CLA_PURPOSE_MEASURE) {
        runner->hangs += attempt->status == CLA_STATUS_TIMEOUT;
        runner->hangs_in_a_row += attempt->status == CLA_STATUS_TIMEOUT;
    } else {
        g_ptr_array_set_size(attempt->calls, 0);
    }
    if (runner->setup.record)
        runner->setup.record(attempt, runner->setup.data);
}

static const ClaKernelFile *find_file(const ClaRunner *runner)
{
    return runner->setup.kernel_files->pdata[runner->kernel_file - 1];
}

static void record_release(ClaRunner *runner, ClaAttempt *done)
{
    g_autoptr(ClaJob) job = cla_job_new();

    cla_text_set(&job->benchmark, CLA_BENCHMARK_RELEASE);
    if (runner->kernel_file)
        cla_text_set(&job->case_name, find_file(runner)->name);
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
        (answer.result &&
         (cla_status_is_misbehaviour(answer.result->status) || answer.result->ours)))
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

    runner->kernel_file = 0;
    runner->worker = cla_worker_start(setup->sdk, home, setup->matrix_fds, &error);
    if (!runner->worker)
        return own_fault(error);

    g_auto(ClaAnswer) answer = ask(runner, "open", setup->context, 0);
    runner->failures_to_open = runner->worker ? 0 : runner->failures_to_open + 1;
    return runner->worker ? NULL : g_steal_pointer(&answer.done);
}

/* As open_context(), until the worker has all that @job needs. */
static ClaAttempt *equip(ClaRunner *runner, const ClaHome *home, const ClaJob *job)
{
    ClaAttempt *failure = runner->worker ? NULL : open_context(runner, home);

    if (failure || !job->kernel_file || job->kernel_file == runner->kernel_file)
        return failure;
    runner->kernel_file = job->kernel_file;

    g_auto(ClaAnswer) answer = ask(runner, "file", find_file(runner), 0);
    return runner->worker ? NULL : g_steal_pointer(&answer.done);
}

/* A success has @cure for its detail, unless that is NULL. */
static ClaAttempt *try_job(ClaRunner *runner, const ClaHome *home, const ClaJob *job,
                           ClaPurpose purpose, double predicted, const char *cure)
{
    ClaAttempt *attempt = equip(runner, home, job);

    if (attempt) {
        record(runner, attempt, job, purpose);
        return attempt;
    }

    g_auto(ClaAnswer) answer = ask(runner, "job", job, predicted);
    /* A user's test answers for what it leaves behind. */
    gboolean stands =
        answer.result && !(job->kernel_file && cla_status_is_misbehaviour(answer.done->status));

    attempt = cla_record_ref(stands ? answer.result : answer.done);
    attempt->size = answer.size;
    if (attempt->status == CLA_STATUS_OK && answer.done->status == CLA_STATUS_OK)
        runner->hangs_in_a_row = 0;
    if (attempt->status == CLA_STATUS_OK && cure)
        cla_text_set(&attempt->detail, cure);
    record(runner, attempt, job, purpose);
    if (stands)
        record_release(runner, answer.done);
    return attempt;
}

static gboolean find_home(ClaRunner *runner, GError **error)
{
    g_autoptr(ClaSdk) sdk = cla_record_copy(runner->setup.sdk);

    if (runner->setup.kernel_files->len > 0)
        cla_advice_sharpen(sdk);
    runner->home = cla_home_new(sdk, runner->setup.no_cache, error);
    if (runner->home && cla_home_cache_bytes(runner->home) > MAX_CACHE_BYTES)
        cla_home_empty_cache(runner->home);
    return runner->home != NULL;
}

static ClaAttempt *try_first(ClaRunner *runner, const ClaJob *job, double predicted)
{
    g_autoptr(GError) error = NULL;

    if (runner->home && !runner->worker && cla_home_find_shortage(runner->home))
        g_clear_pointer(&runner->home, cla_home_free);
    if (runner->home || find_home(runner, &error))
        return try_job(runner, runner->home, job, CLA_PURPOSE_MEASURE, predicted, NULL);

    ClaAttempt *attempt = own_fault(error);
    record(runner, attempt, job, CLA_PURPOSE_MEASURE);
    return attempt;
}

static ClaJob *copy_with_binaries(const ClaJob *job, const char *owner)
{
    ClaJob *copy = cla_record_copy(job);

    cla_text_set(&copy->binaries, owner);
    return copy;
}

ClaAttempt *cla_runner_try(ClaRunner *runner, const ClaJob *job)
{
    g_autoptr(ClaJob) from_source = copy_with_binaries(job, "");

    return try_first(runner, from_source, 0);
}

static char *name_binaries(const ClaRunnerSetup *setup)
{
    const ClaContext *context = setup->context;
    g_autofree char *linker_cache = cla_library_read_cache();
    g_autofree char *library = cla_library_identity(linker_cache, setup->sdk->library);
    g_autofree char *environment = g_strjoinv("\n", setup->sdk->environment);
    g_autofree char *all = g_strjoin(
        "\n", CLA_VERSION, g_get_host_name(), context->device, context->device_version,
        context->platform, context->platform_version, context->driver, environment, library, NULL);
    g_autofree char *owner = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);

    return g_strdup(setup->no_cache || !library || cla_binaries_are_barred(owner) ? "" : owner);
}

static void bar_binaries(ClaRunner *runner)
{
    cla_binaries_bar(runner->binaries);
    cla_text_set(&runner->binaries, "");
}

/* No measurement needs the binaries, so a driver that fails to give them costs no row. */
static void save_binaries(ClaRunner *runner)
{
    g_auto(ClaAnswer) answer = ask(runner, "save", NULL, 0);

    if (cla_status_is_misbehaviour(answer.done->status))
        bar_binaries(runner);
}

static gboolean is_cached_build(gconstpointer data, G_GNUC_UNUSED gconstpointer unused)
{
    const ClaCall *call = data;

    return call->kind == CLA_CALL_BUILD && cla_call_number(call, 1) == CLA_BUILD_CACHED;
}

/* NULL unless the cached binary was the cause. */
static ClaAttempt *try_source(ClaRunner *runner, const ClaJob *job, double predicted)
{
    g_autoptr(ClaAttempt) attempt =
        try_job(runner, runner->home, job, CLA_PURPOSE_FRESH_CACHE, predicted,
                N_("The SDK failed on its own cached binary, so this was built from source, as "
                   "everything on this context is from now on."));

    if (attempt->status != CLA_STATUS_OK)
        return NULL;
    bar_binaries(runner);
    return g_steal_pointer(&attempt);
}

/* A damaged file in a driver's cache makes it crash for good. NULL unless that was the cause. */
static ClaAttempt *try_fresh_cache(ClaRunner *runner, const ClaJob *job, double predicted)
{
    g_autoptr(ClaHome) fresh = cla_home_new(runner->setup.sdk, TRUE, NULL);

    if (!fresh || cla_home_cache_bytes(runner->home) == 0)
        return NULL;

    g_autoptr(ClaAttempt) attempt =
        try_job(runner, fresh, job, CLA_PURPOSE_FRESH_CACHE, predicted, NULL);
    g_clear_pointer(&runner->worker, cla_worker_free);
    if (attempt->status != CLA_STATUS_OK)
        return NULL;
    cla_home_empty_cache(runner->home);
    return g_steal_pointer(&attempt);
}

/* NULL unless doing without a cache gives a figure. A failure that does not come again is not the
 * caches' doing. */
static ClaAttempt *look_for_cure(ClaRunner *runner, const ClaAttempt *first, double predicted)
{
    gboolean cached = g_ptr_array_find_with_equal_func(first->calls, NULL, is_cached_build, NULL);
    gboolean crashed = first->status == CLA_STATUS_CRASHED;

    if (!cached && !crashed)
        return NULL;

    g_autoptr(ClaJob) from_source = copy_with_binaries(first->job, "");
    g_autoptr(ClaAttempt) again =
        try_job(runner, runner->home, first->job, CLA_PURPOSE_CONFIRM, predicted, NULL);
    if (!cla_status_is_misbehaviour(again->status))
        return NULL;

    ClaAttempt *cured = cached ? try_source(runner, from_source, predicted) : NULL;
    return cured || !crashed ? cured : try_fresh_cache(runner, from_source, predicted);
}

ClaAttempt *cla_runner_measure(ClaRunner *runner, const ClaJob *job, double predicted)
{
    if (!runner->binaries)
        runner->binaries = name_binaries(&runner->setup);

    g_autoptr(ClaJob) cached = copy_with_binaries(job, runner->binaries);
    g_autoptr(ClaAttempt) first = try_first(runner, cached, predicted);
    ClaAttempt *cured = look_for_cure(runner, first, predicted);

    if (first->status == CLA_STATUS_OK && runner->worker && *runner->binaries)
        save_binaries(runner);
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
        return N_("The context was given up, because it does not open.");
    if (runner->hangs_in_a_row >= MAX_HANGS_IN_A_ROW || runner->hangs >= MAX_HANGS)
        return N_("The context was given up, because it keeps hanging.");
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
    g_free(runner->binaries);
    g_free(runner);
}
