#include "engine/tune/candidate.h"

#include "analysis/statistics.h"
#include "base/text.h"

/* A candidate may hang for a share of the time, but always has enough to be compiled. */
#define HANG_SHARE 0.2
#define LEAST_HANG_SECONDS 10

ClaCandidates cla_candidates_begin(ClaJobLoop *loop, const ClaSweep *sweep, double seconds)
{
    ClaRunnerSetup setup = cla_job_loop_runner_setup(loop, sweep->context);

    cla_runner_setup_hurry(&setup, MAX(HANG_SHARE * seconds, LEAST_HANG_SECONDS));
    return (ClaCandidates){loop, sweep, cla_runner_new(&setup), seconds, .timer = g_timer_new()};
}

void cla_candidates_end(ClaCandidates *candidates)
{
    cla_runner_free(candidates->runner);
    g_timer_destroy(candidates->timer);
}

gboolean cla_candidates_have_time(const ClaCandidates *candidates, double seconds)
{
    return g_timer_elapsed(candidates->timer, NULL) + seconds < candidates->seconds &&
           !cla_job_loop_is_stopped(candidates->loop);
}

ClaAttempt *cla_candidates_run(ClaCandidates *candidates, const ClaJob *job)
{
    double start = g_timer_elapsed(candidates->timer, NULL);

    candidates->loop->cost_done += start - candidates->reported;
    candidates->loop->cost_left -= start - candidates->reported;
    candidates->reported = start;
    cla_job_loop_report_progress(candidates->loop, candidates->sweep->context, job);

    ClaAttempt *attempt = cla_runner_try(candidates->runner, job);
    candidates->wall = g_timer_elapsed(candidates->timer, NULL) - start;
    return attempt;
}

gboolean cla_candidates_are_sound(ClaCandidates *candidates, const ClaJob *job)
{
    char **cases = candidates->sweep->benchmark->cases;
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(gint64));

    cla_sweep_add_awkward_sizes(candidates->sweep, sizes);
    for (guint i = 0; i < MAX(g_strv_length(cases), 1) * sizes->len; i++) {
        g_autoptr(ClaJob) small = cla_record_copy(job);

        cla_text_set(&small->case_name, *cases ? cases[i / sizes->len] : "");
        small->size = g_array_index(sizes, gint64, i % sizes->len);
        cla_text_set(&small->shape, "");
        small->budget = 0;
        cla_sweep_stand_in_for_large(candidates->sweep, small);

        g_autoptr(ClaAttempt) attempt = cla_candidates_run(candidates, small);
        if (attempt->status != CLA_STATUS_OK &&
            (attempt->status != CLA_STATUS_SKIPPED || attempt->ours))
            return FALSE;
    }
    return TRUE;
}

double cla_candidates_compare(ClaCandidates *candidates, const ClaJob *incumbent,
                              const ClaJob *challenger, gboolean *steady)
{
    g_autoptr(GArray) ratios = g_array_new(FALSE, FALSE, sizeof(double));
    guint losses = 0;

    cla_runner_close_worker(candidates->runner);
    while (2 * ratios->len < CLA_CANDIDATE_RUNS_TO_COMPARE) {
        double seconds[2] = {0};

        /* Each goes first in turn, so that a drift favours neither. */
        for (guint turn = 0; turn < 2; turn++) {
            guint side = (turn + ratios->len) % 2;
            g_autoptr(ClaAttempt) attempt =
                cla_candidates_run(candidates, side ? challenger : incumbent);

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
