#include "engine/tune/candidate.h"

#include "analysis/statistics.h"
#include "base/text.h"

/* A candidate may hang for a share of the time, but always has enough to be compiled. */
#define HANG_SHARE 0.2
#define LEAST_HANG_SECONDS 10

ClaTrials cla_trials_begin(ClaCampaign *campaign, const ClaSweep *sweep, double seconds)
{
    ClaRunnerSetup setup = cla_campaign_setup(campaign, sweep->context);

    cla_runner_setup_hurry(&setup, MAX(HANG_SHARE * seconds, LEAST_HANG_SECONDS));
    return (ClaTrials){campaign, sweep, cla_runner_new(&setup), seconds, .timer = g_timer_new()};
}

void cla_trials_end(ClaTrials *trials)
{
    cla_runner_free(trials->runner);
    g_timer_destroy(trials->timer);
}

gboolean cla_trials_have_time(const ClaTrials *trials, double seconds)
{
    return g_timer_elapsed(trials->timer, NULL) + seconds < trials->seconds &&
           !cla_campaign_is_stopped(trials->campaign);
}

ClaAttempt *cla_trials_run(ClaTrials *trials, const ClaJob *job)
{
    double start = g_timer_elapsed(trials->timer, NULL);

    trials->campaign->cost_done += start - trials->reported;
    trials->campaign->cost_left -= start - trials->reported;
    trials->reported = start;
    cla_campaign_report(trials->campaign, trials->sweep->context, job);

    ClaAttempt *attempt = cla_runner_try(trials->runner, job);
    trials->wall = g_timer_elapsed(trials->timer, NULL) - start;
    return attempt;
}

gboolean cla_trials_are_sound(ClaTrials *trials, const ClaJob *job)
{
    char **cases = trials->sweep->benchmark->cases;
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(gint64));

    cla_sweep_add_awkward_sizes(trials->sweep, sizes);
    for (guint i = 0; i < MAX(g_strv_length(cases), 1) * sizes->len; i++) {
        g_autoptr(ClaJob) small = cla_record_copy(job);

        cla_text_set(&small->case_name, *cases ? cases[i / sizes->len] : "");
        small->size = g_array_index(sizes, gint64, i % sizes->len);
        small->budget = 0;

        g_autoptr(ClaAttempt) attempt = cla_trials_run(trials, small);
        if (attempt->status != CLA_STATUS_OK &&
            (attempt->status != CLA_STATUS_SKIPPED || attempt->ours))
            return FALSE;
    }
    return TRUE;
}

double cla_trials_compare(ClaTrials *trials, const ClaJob *incumbent, const ClaJob *challenger,
                          gboolean *steady)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    guint losses = 0;

    cla_runner_rest(trials->runner);
    while (2 * ratios->len < CLA_TRIALS_TO_COMPARE) {
        double seconds[2] = {0};

        /* Each goes first in turn, so that a drift favours neither. */
        for (guint turn = 0; turn < 2; turn++) {
            guint side = (turn + ratios->len) % 2;
            g_autoptr(ClaAttempt) attempt = cla_trials_run(trials, side ? challenger : incumbent);

            if (attempt->status != CLA_STATUS_OK)
                return 0;
            seconds[side] = cla_statistics_median(attempt->samples);
        }
        losses += seconds[1] >= seconds[0];
        g_array_append_vals(ratios, &(double){seconds[0] / seconds[1]}, 1);
    }
    *steady = losses <= 1;
    return cla_statistics_median(ratios);
}
