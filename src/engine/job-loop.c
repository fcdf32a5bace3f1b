#include "engine/job-loop.h"

#include "analysis/statistics.h"
#include "base/text.h"
#include "engine/instance-lock.h"
#include "engine/scratch.h"
#include "model/row.h"

#include <math.h>

/* The guessed costs count as this many seconds of experience when the pace is worked out. */
#define PRIOR_SECONDS 10

/* The time left takes about this long to come down to a new, lower estimate. */
#define EASING_SECONDS 3

/* It rises only to an estimate that is so many times as long. */
#define MOST_SHORTFALL 2.5

/* A job waits this long for other programs to pause. Each wait in vain halves the next. */
#define MOST_PATIENCE 4.0
#define LEAST_PATIENCE 0.1

ClaJobLoop *cla_job_loop_new(const ClaJobLoopConfig *config)
{
    g_return_val_if_fail(config != NULL, NULL);

    ClaJobLoop loop = {
        config,
        .pass = 1,
        .attempts = g_ptr_array_new_with_free_func(cla_record_unref),
        .choices = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .untried = g_hash_table_new(NULL, NULL),
        .runners = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) cla_runner_free),
        .monitors =
            g_hash_table_new_full(g_str_hash, g_str_equal, NULL, (GDestroyNotify) cla_monitor_free),
        .traced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .output_folder = config->plan->kernel_files->len > 0
                             ? g_dir_make_tmp("clarena-outputs-XXXXXX", NULL)
                             : NULL,
        .start = g_get_monotonic_time(),
        .patience = MOST_PATIENCE,
        .instance_lock = cla_instance_lock_take(),
    };

    return g_memdup2(&loop, sizeof loop);
}

void cla_job_loop_free(ClaJobLoop *loop)
{
    g_hash_table_unref(loop->runners);
    g_hash_table_unref(loop->monitors);
    g_hash_table_unref(loop->traced);
    g_hash_table_unref(loop->choices);
    g_hash_table_unref(loop->untried);
    g_ptr_array_unref(loop->attempts);
    g_clear_pointer(&loop->output_folder, cla_scratch_remove);
    g_clear_error(&loop->fault);
    cla_instance_lock_release(loop->instance_lock);
    g_free(loop);
}

gboolean cla_job_loop_hopes_for_quiet(const ClaJobLoop *loop)
{
    g_return_val_if_fail(loop != NULL, FALSE);

    return MIN(loop->patience, loop->patience_left) >= LEAST_PATIENCE;
}

static void learn_patience(ClaJobLoop *loop, const ClaAttempt *attempt)
{
    loop->patience_left -= attempt->waited;
    if (attempt->samples->len > 0)
        loop->patience = attempt->flags & CLA_FLAG_DISTURBED ? loop->patience / 2 : MOST_PATIENCE;
}

static void log_attempt(const ClaAttempt *attempt)
{
    g_autofree char *job = cla_job_describe(attempt->job);
    g_autofree char *flags = cla_name_join_bits(cla_flag_names, attempt->flags, " ");

    g_debug("Recording %s on %s: %s, %u samples, waited %.1f s, flags [%s]. %s", job,
            attempt->context, cla_status_names[attempt->status], attempt->samples->len,
            attempt->waited, flags, attempt->detail);
}

void cla_job_loop_record(ClaJobLoop *loop, ClaAttempt *attempt)
{
    g_return_if_fail(loop != NULL && attempt != NULL);

    learn_patience(loop, attempt);
    attempt->pass = loop->pass;
    if (attempt->status == CLA_STATUS_OK)
        attempt->flags |= loop->flags;
    if (attempt->samples->len > 0 &&
        (loop->steady.contended || cla_instance_lock_has_others(loop->instance_lock)))
        attempt->flags |= CLA_FLAG_CONTENDED;

    /* A row shows its first failure, and records of calls are large. The caller keeps its own. */
    gboolean repeated = attempt->calls->len > 0 && attempt->purpose == CLA_PURPOSE_MEASURE &&
                        !g_hash_table_add(loop->traced, cla_row_key(attempt));
    ClaAttempt *kept = repeated ? cla_record_copy(attempt) : cla_record_ref(attempt);

    if (repeated)
        g_ptr_array_set_size(kept->calls, 0);
    log_attempt(kept);
    g_ptr_array_add(loop->attempts, kept);
    loop->config->record(kept, loop->config->data);
}

/* A failure that belongs to no job is never held back. */
static void record(ClaAttempt *attempt, gpointer data)
{
    ClaJobLoop *loop = data;

    if (loop->held && cla_system_benchmark(loop->config->system, attempt->job->benchmark))
        g_ptr_array_add(loop->held, cla_record_ref(attempt));
    else
        cla_job_loop_record(loop, attempt);
}

void cla_job_loop_record_discovery(ClaJobLoop *loop)
{
    g_return_if_fail(loop != NULL);

    const GPtrArray *sdks = loop->config->system->sdks;

    for (guint i = 0; i < sdks->len; i++) {
        const ClaSdk *sdk = sdks->pdata[i];
        g_autoptr(ClaAttempt) attempt = cla_attempt_new();

        if (!cla_sdk_has_failed(sdk))
            continue;
        cla_attempt_fail(attempt, sdk->status, sdk->stage, "%s", sdk->detail);
        attempt->ours = sdk->status == CLA_STATUS_SKIPPED;
        cla_text_set(&attempt->context, sdk->id);
        cla_text_set(&attempt->job->benchmark, CLA_BENCHMARK_DISCOVER);
        cla_text_set(&attempt->log, sdk->log);
        cla_text_set(&attempt->backtrace, sdk->backtrace);
        cla_text_take(&attempt->time, cla_run_timestamp());
        cla_job_loop_record(loop, attempt);
    }
}

ClaRunnerSetup cla_job_loop_runner_setup(const ClaJobLoop *loop, const ClaContext *context)
{
    const ClaJobLoopConfig *config = loop->config;

    return (ClaRunnerSetup){
        .sdk = cla_system_sdk(config->system, context->sdk),
        .context = context,
        .matrix_fds = config->matrix_fds,
        .kernel_files = config->plan->kernel_files,
        .timeout = config->plan->timeout,
        .no_cache = config->plan->no_cache,
        .cancellable = config->cancellable,
        .watch = config->watch,
    };
}

ClaMonitor *cla_job_loop_monitor(ClaJobLoop *loop, const ClaContext *context)
{
    g_return_val_if_fail(loop != NULL && context != NULL, NULL);

    if (!g_hash_table_contains(loop->monitors, context->hardware))
        g_hash_table_insert(loop->monitors, context->hardware, cla_monitor_new(context));
    return g_hash_table_lookup(loop->monitors, context->hardware);
}

ClaRunner *cla_job_loop_runner(ClaJobLoop *loop, const ClaContext *context)
{
    g_return_val_if_fail(loop != NULL && context != NULL, NULL);

    ClaRunner *runner = g_hash_table_lookup(loop->runners, context);

    if (!runner) {
        ClaRunnerSetup setup = cla_job_loop_runner_setup(loop, context);

        setup.record = record;
        setup.data = loop;
        setup.skippable = TRUE;
        if (cla_plan_kind(loop->config->plan)->timed)
            setup.monitor = cla_job_loop_monitor(loop, context);
        runner = cla_runner_new(&setup);
        g_hash_table_insert(loop->runners, (gpointer) context, runner);
    }
    return runner;
}

/* If the estimate has risen a little, the time left falls more slowly, so that both end together.
 */
static double steady_seconds(double shown, double estimate, double passed)
{
    if (estimate > MOST_SHORTFALL * shown + EASING_SECONDS)
        return estimate;
    shown *= estimate / MAX(estimate + passed, G_MINDOUBLE);
    return shown > estimate ? estimate + (shown - estimate) * exp(-passed / EASING_SECONDS) : shown;
}

void cla_job_loop_report_progress(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job)
{
    g_return_if_fail(loop != NULL && context != NULL && job != NULL);

    double elapsed = (double) (g_get_monotonic_time() - loop->start) / G_USEC_PER_SEC;
    double pace = (elapsed + PRIOR_SECONDS) / (loop->cost_done + PRIOR_SECONDS);
    double left = MAX(loop->budget > 0 ? loop->budget - elapsed : loop->cost_left * pace, 0);

    if (loop->steady.context)
        left = steady_seconds(loop->steady.seconds_left, left, elapsed - loop->reported);

    ClaProgress progress = {
        .context = context,
        .job = job,
        .fraction = elapsed / MAX(elapsed + left, G_MINDOUBLE),
        .seconds_left = left,
        .pass = loop->pass,
        .comparing = loop->comparing,
        .diagnosing = loop->diagnosing,
        .contended = cla_instance_lock_has_others(loop->instance_lock),
    };
    loop->steady = progress;
    loop->reported = elapsed;
    loop->config->progress(&progress, loop->config->data);
}

static double choose_patience(const ClaJobLoop *loop)
{
    return cla_job_loop_hopes_for_quiet(loop) ? MIN(loop->patience, loop->patience_left) : 0;
}

ClaJob *cla_job_loop_complete_job(ClaJobLoop *loop, const ClaJob *job,
                                  const ClaProfileFallback *fallback)
{
    g_return_val_if_fail(loop != NULL, NULL);

    ClaJob *whole = cla_record_copy(job);

    cla_text_set(&whole->options, loop->config->plan->build_options);
    if (whole->kernel_file && loop->output_folder)
        cla_text_set(&whole->output_folder, loop->output_folder);
    whole->patience = choose_patience(loop);
    loop->flags = fallback ? cla_profile_fallback_apply(fallback, whole) : 0;
    return whole;
}

ClaAttempt *cla_job_loop_run(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job,
                             ClaProfileFallback *fallback, double predicted)
{
    g_return_val_if_fail(loop != NULL, NULL);

    ClaRunner *runner = cla_job_loop_runner(loop, context);

    for (;;) {
        g_autoptr(ClaJob) whole = cla_job_loop_complete_job(loop, job, fallback);

        cla_job_loop_report_progress(loop, context, whole);

        g_autoptr(ClaAttempt) attempt = job->budget > 0
                                            ? cla_runner_measure(runner, whole, predicted)
                                            : cla_runner_try(runner, whole);
        if (!attempt->unfit || !fallback || !cla_profile_fallback_advance(fallback))
            return g_steal_pointer(&attempt);
        g_debug("The profile %s does not fit, so the next is tried", whole->profile);
    }
}

ClaAttempt *cla_job_loop_repeat(ClaJobLoop *loop, const ClaContext *context,
                                const ClaAttempt *first, gboolean shares)
{
    g_return_val_if_fail(loop != NULL && context != NULL && first != NULL, NULL);

    g_autoptr(ClaJob) job = cla_record_copy(first->job);

    job->shares = shares;
    const ClaEffort *effort = cla_plan_kind(loop->config->plan)->effort;
    if (!effort || !effort->references) {
        job->warm_up = 0;
        job->with_native = FALSE;
    }
    job->patience = choose_patience(loop);
    loop->flags = first->flags & (CLA_FLAG_TUNED | CLA_FLAG_FALLBACK);
    cla_job_loop_report_progress(loop, context, job);
    return cla_runner_measure(cla_job_loop_runner(loop, context), job,
                              cla_statistics_median(first->samples));
}

ClaAttempt *cla_job_loop_try(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job,
                             gboolean cached, GPtrArray *held)
{
    g_return_val_if_fail(loop != NULL && context != NULL && job != NULL && held != NULL, NULL);

    cla_job_loop_report_progress(loop, context, job);
    loop->held = held;

    ClaRunner *runner = cla_job_loop_runner(loop, context);
    ClaAttempt *attempt = cached ? cla_runner_measure(runner, job, 0) : cla_runner_try(runner, job);
    loop->held = NULL;
    return attempt;
}

void cla_job_loop_skip(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job,
                       const ClaProfileFallback *fallback, ClaStatus status, const char *reason)
{
    g_return_if_fail(loop != NULL && context != NULL && job != NULL);

    g_autoptr(ClaJob) whole = cla_job_loop_complete_job(loop, job, fallback);

    cla_runner_skip(cla_job_loop_runner(loop, context), whole, status, reason);
}

gboolean cla_job_loop_is_stopped(const ClaJobLoop *loop)
{
    g_return_val_if_fail(loop != NULL, FALSE);

    return g_cancellable_is_cancelled(loop->config->cancellable);
}
