#include "engine/rounds.h"

#include "core/statistics.h"

#include <math.h>

/* A figure whose rounds leave its mean less sure than this gets more of them, up to so many. */
#define SURE_ERROR 0.025
#define MAX_ROUNDS 15

/* A job to run again with the same settings. */
typedef struct {
    const ClaSweep *sweep;
    ClaAttempt *first;
    guint flags;
    double cost;
    GArray *times;  /* of double: each round's seconds for a unit of work */
    double seconds; /* that its last round took; 0 before the second */
    gboolean dropped;
} Encore;

struct ClaRounds {
    ClaCampaign *campaign;
    GArray *encores; /* the sizes of a sweep follow each other, ascending */
};

static void clear_encore(gpointer data)
{
    Encore *encore = data;

    cla_record_unref(encore->first);
    g_array_unref(encore->times);
}

ClaRounds *cla_rounds_new(ClaCampaign *campaign)
{
    ClaRounds rounds = {campaign, g_array_new(FALSE, FALSE, sizeof(Encore))};

    g_array_set_clear_func(rounds.encores, clear_encore);
    return g_memdup2(&rounds, sizeof rounds);
}

void cla_rounds_free(ClaRounds *rounds)
{
    g_array_unref(rounds->encores);
    g_free(rounds);
}

static void add_time(const Encore *encore, const ClaAttempt *attempt)
{
    g_array_append_vals(encore->times,
                        &(double){cla_statistics_median(attempt->samples) / MAX(attempt->work, 1)},
                        1);
}

/* As far as can be told now. */
static int count_rounds_left(const ClaRounds *rounds, const Encore *encore)
{
    const ClaPlan *plan = rounds->campaign->commission->plan;
    int done = (int) encore->times->len;
    int wanted = cla_sweep_rounds(plan);

    if (encore->seconds > 0) {
        double needed = ceil(cla_statistics_trim(encore->times, 0).scatter / pow(SURE_ERROR, 2));
        double affordable = MIN(cla_sweep_patience(plan) / encore->seconds, MAX_ROUNDS);

        wanted = MAX(wanted, (int) MIN(needed, affordable));
    }
    return encore->dropped ? 0 : MAX(wanted - done, 0);
}

void cla_rounds_add(ClaRounds *rounds, const ClaSweep *sweep, const ClaAttempt *first, double cost)
{
    Encore encore = {sweep, cla_record_ref(first), rounds->campaign->flags, cost,
                     .times = g_array_new(FALSE, FALSE, sizeof(double))};

    add_time(&encore, first);
    g_array_append_val(rounds->encores, encore);
    rounds->campaign->cost_left += cost * count_rounds_left(rounds, &encore);
}

static void run_encore(const ClaRounds *rounds, Encore *encore, ClaRunner *runner)
{
    ClaCampaign *campaign = rounds->campaign;
    const Encore *end = &g_array_index(rounds->encores, Encore, rounds->encores->len);
    g_autoptr(GTimer) timer = g_timer_new();

    campaign->flags = encore->flags;
    cla_campaign_report(campaign, encore->sweep->context, encore->first->job);

    g_autoptr(ClaAttempt) attempt = cla_runner_measure(
        runner, encore->first->job, cla_statistics_median(encore->first->samples));

    encore->seconds = g_timer_elapsed(timer, NULL);
    campaign->cost_done += encore->cost;
    campaign->cost_left -= encore->cost;
    if (attempt->status == CLA_STATUS_OK)
        add_time(encore, attempt);
    /* As in the first round, a failure spares the larger sizes. */
    for (Encore *larger = encore; larger < end && larger->sweep == encore->sweep; larger++)
        larger->dropped |= attempt->status != CLA_STATUS_OK;
}

static void take_turn(const ClaRounds *rounds, const ClaContext *context)
{
    ClaRunner *runner = cla_campaign_runner(rounds->campaign, context);

    for (guint i = 0; i < rounds->encores->len && !cla_campaign_is_stopped(rounds->campaign); i++) {
        Encore *encore = &g_array_index(rounds->encores, Encore, i);

        if (encore->sweep->context != context)
            continue;
        encore->dropped |= cla_runner_gave_up(runner) != NULL;
        if (count_rounds_left(rounds, encore) > 0)
            run_encore(rounds, encore, runner);
    }
    cla_runner_rest(runner);
}

static gboolean plan_ahead(const ClaRounds *rounds)
{
    gboolean more = FALSE;

    rounds->campaign->cost_left = 0;
    for (guint i = 0; i < rounds->encores->len; i++) {
        const Encore *encore = &g_array_index(rounds->encores, Encore, i);
        int left = count_rounds_left(rounds, encore);

        rounds->campaign->cost_left += left * encore->cost;
        more |= left > 0;
    }
    return more;
}

void cla_rounds_run(ClaRounds *rounds)
{
    const GPtrArray *contexts = rounds->campaign->commission->system->contexts;

    for (int round = 1; plan_ahead(rounds) && !cla_campaign_is_stopped(rounds->campaign); round++) {
        rounds->campaign->round = CLA_ROUND_REST + round;
        /* Every other round goes in reverse, which cancels a steady drift. */
        for (guint turn = 0; turn < contexts->len; turn++)
            take_turn(rounds, contexts->pdata[round % 2 ? contexts->len - 1 - turn : turn]);
    }
}
