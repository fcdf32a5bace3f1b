#include "engine/measure.h"

#include "core/statistics.h"
#include "engine/rounds.h"

#include <glib/gi18n.h>
#include <math.h>

/* A sweep in progress. */
typedef struct {
    ClaSweep *sweep;
    ClaRunner *runner;
    /* The last two sizes that were measured, the later first; 0 where there is none yet. */
    double sizes[2];
    double seconds[2];
    ClaStatus neutral; /* the status of the remaining sizes, once there is a reason */
    char *reason;
} Climb;

/* While fixed costs still dominate, the time grows more slowly than the work, so the exponent is
 * taken halfway between the work's and the one last seen. */
static double predict(const Climb *climb, gint64 size)
{
    double growth = climb->sweep->benchmark->growth;
    double seen = growth / 2;

    if (climb->sizes[0] == 0)
        return 0;
    if (climb->sizes[1] > 0)
        seen = log(climb->seconds[0] / climb->seconds[1]) / log(climb->sizes[0] / climb->sizes[1]);
    return climb->seconds[0] * pow(size / climb->sizes[0], (growth + CLAMP(seen, 0, growth)) / 2);
}

static void learn(Climb *climb, const ClaAttempt *attempt)
{
    if (attempt->status == CLA_STATUS_OK) {
        climb->sizes[1] = climb->sizes[0];
        climb->seconds[1] = climb->seconds[0];
        climb->sizes[0] = attempt->job->size;
        climb->seconds[0] = cla_statistics_median(attempt->samples);
    } else if (cla_status_is_misbehaviour(attempt->status)) {
        climb->reason =
            g_strdup_printf("It failed at the smaller size %" G_GINT64_FORMAT ".", attempt->size);
    }
}

static char *find_reason_to_stop(const Climb *climb, gint64 size)
{
    double limit = climb->sweep->limit;

    if (cla_runner_gave_up(climb->runner))
        return g_strdup(cla_runner_gave_up(climb->runner));
    if (limit > 0 && predict(climb, size) > limit)
        return g_strdup(N_("Too slow at this size for the preset’s time."));
    return NULL;
}

static void run_sweep(ClaCampaign *campaign, ClaSweep *sweep, ClaRunner *runner, ClaRounds *later)
{
    int rounds = cla_sweep_rounds(campaign->commission->plan);
    g_autoptr(ClaChain) chain = cla_chain_new(campaign->commission->plan, sweep);
    Climb climb = {sweep, runner, .reason = cla_sweep_obstacle(sweep)};
    guint planned = sweep->sizes->len;

    climb.neutral = climb.reason ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED;
    for (guint i = 0; i < sweep->sizes->len && !cla_campaign_is_stopped(campaign); i++) {
        g_autoptr(ClaJob) job = cla_sweep_job(sweep, i);
        double cost = cla_sweep_cost(sweep, i);

        campaign->cost_left += i < planned ? 0 : rounds * cost;
        climb.reason = climb.reason ? climb.reason : find_reason_to_stop(&climb, job->size);
        if (climb.reason) {
            cla_campaign_pass(campaign, sweep->context, job, chain, climb.neutral, climb.reason);
        } else {
            g_autoptr(ClaAttempt) attempt =
                cla_campaign_run(campaign, sweep->context, job, chain, predict(&climb, job->size));

            learn(&climb, attempt);
            campaign->cost_done += cost;
            if (attempt->status == CLA_STATUS_OK)
                cla_rounds_add(later, sweep, attempt, cost);
            if (sweep->by_preset && i + 1 == sweep->sizes->len &&
                (attempt->flags & CLA_FLAG_CACHED))
                cla_sweep_extend(sweep);
        }
        campaign->cost_left -= rounds * cost;
    }
    g_free(climb.reason);
}

void cla_measure(ClaCampaign *campaign)
{
    const ClaPlan *plan = campaign->commission->plan;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, campaign->commission->system);
    g_autoptr(ClaRounds) later = cla_rounds_new(campaign);
    int rounds = cla_sweep_rounds(plan);

    for (guint i = 0; i < sweeps->len; i++)
        for (guint j = 0; j < ((ClaSweep *) sweeps->pdata[i])->sizes->len; j++)
            campaign->cost_left += rounds * cla_sweep_cost(sweeps->pdata[i], j);

    for (guint i = 0; i < sweeps->len && !cla_campaign_is_stopped(campaign); i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        const ClaSweep *next = i + 1 < sweeps->len ? sweeps->pdata[i + 1] : NULL;
        ClaRunner *runner = cla_campaign_runner(campaign, sweep->context);

        campaign->round = sweep->round;
        run_sweep(campaign, sweep, runner, later);
        if (!next || next->context != sweep->context)
            cla_runner_rest(runner);
    }
    cla_rounds_run(later);
}
