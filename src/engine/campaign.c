#include "engine/campaign.h"

#include "core/row.h"
#include "core/text.h"
#include "engine/company.h"

/* The guessed costs count as this many seconds of experience when the pace is worked out. */
#define PRIOR_SECONDS 10

ClaCampaign *cla_campaign_new(const ClaCommission *commission)
{
    ClaCampaign campaign = {
        commission,
        .round = 1,
        .attempts = g_ptr_array_new_with_free_func(cla_record_unref),
        .runners = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) cla_runner_free),
        .traced = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        .start = g_get_monotonic_time(),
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

void cla_campaign_record(ClaCampaign *campaign, ClaAttempt *attempt)
{
    attempt->round = campaign->round;
    if (attempt->status == CLA_STATUS_OK)
        attempt->flags |= campaign->flags;
    if (attempt->samples->len > 0 &&
        (campaign->contended || cla_company_has_others(campaign->membership)))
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

void cla_campaign_report(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job)
{
    double elapsed = (double) (g_get_monotonic_time() - campaign->start) / G_USEC_PER_SEC;
    double pace = (elapsed + PRIOR_SECONDS) / (campaign->cost_done + PRIOR_SECONDS);
    double left = MAX(campaign->cost_left, 0);
    ClaProgress progress = {context,
                            job,
                            campaign->cost_done / MAX(campaign->cost_done + left, G_MINDOUBLE),
                            left * pace,
                            campaign->commission->plan->aim,
                            campaign->round,
                            campaign->diagnosing,
                            cla_company_has_others(campaign->membership)};

    campaign->contended = progress.contended;
    campaign->commission->progress(&progress, campaign->commission->data);
}

ClaJob *cla_campaign_complete(ClaCampaign *campaign, const ClaJob *job, const ClaChain *chain)
{
    ClaJob *whole = cla_record_copy(job);

    cla_text_set(&whole->options, campaign->commission->plan->build_options);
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
