#include "engine/job-loop.h"

#include "model/row.h"
#include "analysis/statistics.h"
#include "base/text.h"
#include "engine/instance-lock.h"

#include <math.h>

/* The guessed costs count as this many seconds of experience when the pace is worked out. */
#define PRIOR_SECONDS 10

/* The time left takes about this long to come down to a new, lower estimate. */
#define EASING_SECONDS 3

/* A job waits this long for other programs to pause. Each wait in vain halves the next. */
#define MOST_PATIENCE 4.0
#define LEAST_PATIENCE 0.1

ClaCampaign *cla_campaign_new(const ClaCommission *commission)
{
    ClaCampaign campaign = {
        commission,
        .round = 1,
        .attempts = g_ptr_array_new_with_free_func(cla_record_unref),
        .runners = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) cla_runner_free),
        .traced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .start = g_get_monotonic_time(),
        .patience = MOST_PATIENCE,
        .membership = cla_company_join(),
    };

    return g_memdup2(&campaign, sizeof campaign);
}

void cla_campaign_free(ClaCampaign *campaign)
{
    g_hash_table_unref(campaign->runners);
    g_hash_table_unref(campaign->traced);
    g_ptr_array_unref(campaign->attempts);
    cla_company_leave(campaign->membership);
    g_free(campaign);
}

gboolean cla_campaign_hopes_for_quiet(const ClaCampaign *campaign)
{
    return MIN(campaign->patience, campaign->patience_left) >= LEAST_PATIENCE;
}

static void learn_patience(ClaCampaign *campaign, const ClaAttempt *attempt)
{
    campaign->patience_left -= attempt->waited;
    if (attempt->samples->len > 0)
        campaign->patience =
            attempt->flags & CLA_FLAG_DISTURBED ? campaign->patience / 2 : MOST_PATIENCE;
}

void cla_campaign_record(ClaCampaign *campaign, ClaAttempt *attempt)
{
    learn_patience(campaign, attempt);
    attempt->round = campaign->round;
    if (attempt->status == CLA_STATUS_OK)
        attempt->flags |= campaign->flags;
    if (attempt->samples->len > 0 &&
        (campaign->steady.contended || cla_company_has_others(campaign->membership)))
        attempt->flags |= CLA_FLAG_CONTENDED;

    /* A row shows its first failure, and records of calls are large. The caller keeps its own. */
    gboolean repeated = attempt->calls->len > 0 && attempt->purpose == CLA_PURPOSE_MEASURE &&
                        !g_hash_table_add(campaign->traced, cla_row_key(attempt));
    ClaAttempt *kept = repeated ? cla_record_copy(attempt) : cla_record_ref(attempt);

    if (repeated)
        g_ptr_array_set_size(kept->calls, 0);
    g_ptr_array_add(campaign->attempts, kept);
    campaign->commission->record(kept, campaign->commission->data);
}

static void record(ClaAttempt *attempt, gpointer campaign)
{
    cla_campaign_record(campaign, attempt);
}

void cla_campaign_record_discovery(ClaCampaign *campaign)
{
    const GPtrArray *sdks = campaign->commission->system->sdks;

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
        cla_campaign_record(campaign, attempt);
    }
}

ClaRunnerSetup cla_campaign_setup(const ClaCampaign *campaign, const ClaContext *context)
{
    const ClaCommission *commission = campaign->commission;

    return (ClaRunnerSetup){
        .sdk = cla_system_sdk(commission->system, context->sdk),
        .context = context,
        .matrix_fds = commission->matrix_fds,
        .kernel_files = commission->plan->kernel_files,
        .timeout = commission->plan->timeout,
        .no_cache = commission->plan->no_cache,
        .cancellable = commission->cancellable,
    };
}

ClaRunner *cla_campaign_runner(ClaCampaign *campaign, const ClaContext *context)
{
    ClaRunner *runner = g_hash_table_lookup(campaign->runners, context);

    if (!runner) {
        ClaRunnerSetup setup = cla_campaign_setup(campaign, context);

        setup.record = record;
        setup.data = campaign;
        runner = cla_runner_new(&setup);
        g_hash_table_insert(campaign->runners, (gpointer) context, runner);
    }
    return runner;
}

/* The time left never rises. If the estimate has, it falls more slowly, so that both end together.
 */
static double steady_seconds(double shown, double estimate, double passed)
{
    shown *= estimate / MAX(estimate + passed, G_MINDOUBLE);
    return shown > estimate ? estimate + (shown - estimate) * exp(-passed / EASING_SECONDS) : shown;
}

void cla_campaign_report(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job)
{
    double elapsed = (double) (g_get_monotonic_time() - campaign->start) / G_USEC_PER_SEC;
    double pace = (elapsed + PRIOR_SECONDS) / (campaign->cost_done + PRIOR_SECONDS);
    double left = MAX(campaign->cost_left, 0) * pace;

    if (campaign->steady.context)
        left = steady_seconds(campaign->steady.seconds_left, left, elapsed - campaign->reported);

    ClaProgress progress = {
        .context = context,
        .job = job,
        .fraction = elapsed / MAX(elapsed + left, G_MINDOUBLE),
        .seconds_left = left,
        .aim = campaign->commission->plan->aim,
        .round = campaign->round,
        .diagnosing = campaign->diagnosing,
        .contended = cla_company_has_others(campaign->membership),
    };
    campaign->steady = progress;
    campaign->reported = elapsed;
    campaign->commission->progress(&progress, campaign->commission->data);
}

static double choose_patience(const ClaCampaign *campaign)
{
    return cla_campaign_hopes_for_quiet(campaign) ? MIN(campaign->patience, campaign->patience_left)
                                                  : 0;
}

ClaJob *cla_campaign_complete(ClaCampaign *campaign, const ClaJob *job, const ClaChain *chain)
{
    ClaJob *whole = cla_record_copy(job);

    cla_text_set(&whole->options, campaign->commission->plan->build_options);
    whole->patience = choose_patience(campaign);
    campaign->flags = chain ? cla_chain_apply(chain, whole) : 0;
    return whole;
}

ClaAttempt *cla_campaign_run(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job,
                             ClaChain *chain, double predicted)
{
    ClaRunner *runner = cla_campaign_runner(campaign, context);

    for (;;) {
        g_autoptr(ClaJob) whole = cla_campaign_complete(campaign, job, chain);

        cla_campaign_report(campaign, context, whole);

        g_autoptr(ClaAttempt) attempt = job->budget > 0
                                            ? cla_runner_measure(runner, whole, predicted)
                                            : cla_runner_try(runner, whole);
        if (!attempt->unfit || !chain || !cla_chain_advance(chain))
            return g_steal_pointer(&attempt);
    }
}

ClaAttempt *cla_campaign_repeat(ClaCampaign *campaign, const ClaContext *context,
                                const ClaAttempt *first, gboolean shares)
{
    g_autoptr(ClaJob) job = cla_record_copy(first->job);

    job->shares = shares;
    job->patience = choose_patience(campaign);
    campaign->flags = first->flags & (CLA_FLAG_TUNED | CLA_FLAG_FALLBACK);
    cla_campaign_report(campaign, context, job);
    return cla_runner_measure(cla_campaign_runner(campaign, context), job,
                              cla_statistics_median(first->samples));
}

void cla_campaign_pass(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job,
                       const ClaChain *chain, ClaStatus status, const char *reason)
{
    g_autoptr(ClaJob) whole = cla_campaign_complete(campaign, job, chain);

    cla_runner_pass(cla_campaign_runner(campaign, context), whole, status, reason);
}

gboolean cla_campaign_is_stopped(const ClaCampaign *campaign)
{
    return g_cancellable_is_cancelled(campaign->commission->cancellable);
}
