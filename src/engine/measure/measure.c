#include "engine/measure/measure.h"

#include "model/row.h"
#include "analysis/statistics.h"
#include "engine/measure/rounds.h"
#include "engine/measure/turns.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    ClaCampaign *campaign;
    ClaTurns *turns;
    ClaRounds *later;
    GHashTable *earlier; /* by cla_row_key(): an array of the attempts from before a resumption */
} Measurement;

/* A sweep in progress. */
typedef struct {
    const Measurement *measurement;
    ClaSweep *sweep;
    ClaChain *chain;
    guint next; /* of its sizes */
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
    ClaRunner *runner = cla_campaign_runner(climb->measurement->campaign, climb->sweep->context);
    double limit = climb->sweep->limit;

    if (cla_runner_gave_up(runner))
        return g_strdup(cla_runner_gave_up(runner));
    if (limit > 0 && predict(climb, size) > limit)
        return g_strdup(N_("Too slow at this size for the preset’s time."));
    return NULL;
}

/* Whether @attempt is the last word on its job in its round. */
static gboolean settles(const ClaAttempt *attempt)
{
    if (attempt->purpose == CLA_PURPOSE_FRESH_CACHE)
        return attempt->status == CLA_STATUS_OK;
    return attempt->purpose == CLA_PURPOSE_MEASURE && attempt->status != CLA_STATUS_CANCELLED &&
           !attempt->ours && !attempt->unfit;
}

static GHashTable *index_earlier(const GPtrArray *attempts)
{
    GHashTable *earlier =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < attempts->len; i++) {
        ClaAttempt *attempt = attempts->pdata[i];
        g_autofree char *key = cla_row_key(attempt);
        GPtrArray *own = g_hash_table_lookup(earlier, key);

        if (!settles(attempt))
            continue;
        if (!own) {
            own = g_ptr_array_new();
            g_hash_table_insert(earlier, g_steal_pointer(&key), own);
        }
        /* A cure replaces the failure before it. */
        if (attempt->purpose == CLA_PURPOSE_FRESH_CACHE && own->len > 0)
            g_ptr_array_set_size(own, (int) own->len - 1);
        g_ptr_array_add(own, attempt);
    }
    return earlier;
}

static const GPtrArray *find_earlier(const Climb *climb, const ClaJob *job)
{
    g_autofree char *key =
        cla_row_key_on(&(ClaAttempt){.job = (ClaJob *) job}, climb->sweep->context->id);

    return g_hash_table_lookup(climb->measurement->earlier, key);
}

static void add_size(Climb *climb, gint64 size)
{
    const Measurement *measurement = climb->measurement;
    ClaCampaign *campaign = measurement->campaign;

    campaign->cost_left +=
        cla_sweep_rounds(campaign->commission->plan) * cla_sweep_cost(climb->sweep, size);
    cla_turns_add(measurement->turns, climb->sweep, size, climb);
}

static void conclude(Climb *climb, const ClaAttempt *attempt, double seconds)
{
    ClaSweep *sweep = climb->sweep;
    gint64 last = g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1);

    learn(climb, attempt);
    if (attempt->status != CLA_STATUS_OK)
        return;
    cla_rounds_add(climb->measurement->later, sweep, attempt, seconds);
    if (sweep->by_preset && attempt->job->size == last && (attempt->flags & CLA_FLAG_CACHED) &&
        cla_sweep_extend(sweep))
        add_size(climb, g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1));
}

static void recall(Climb *climb, const GPtrArray *attempts, double cost)
{
    const ClaAttempt *first = attempts->pdata[0];

    conclude(climb, first, cost);
    for (guint i = 1; i < attempts->len && first->status == CLA_STATUS_OK; i++)
        cla_rounds_recall(climb->measurement->later, attempts->pdata[i]);
}

static void run_job(Climb *climb, const ClaJob *job, double cost)
{
    ClaCampaign *campaign = climb->measurement->campaign;
    const ClaContext *context = climb->sweep->context;
    g_autoptr(GTimer) timer = g_timer_new();

    if (!climb->reason)
        climb->reason = find_reason_to_stop(climb, job->size);
    if (climb->reason) {
        cla_campaign_pass(campaign, context, job, climb->chain, climb->neutral, climb->reason);
        return;
    }

    g_autoptr(ClaAttempt) attempt =
        cla_campaign_run(campaign, context, job, climb->chain, predict(climb, job->size));
    campaign->cost_done += cost;
    conclude(climb, attempt, MAX(g_timer_elapsed(timer, NULL) - attempt->waited, G_MINFLOAT));
}

static void run_size(gpointer item, gint64 size, gboolean shares)
{
    Climb *climb = item;
    ClaCampaign *campaign = climb->measurement->campaign;
    g_autoptr(ClaJob) job = cla_sweep_job(climb->sweep, climb->next++);
    const GPtrArray *earlier = find_earlier(climb, job);
    double cost = cla_sweep_cost(climb->sweep, size);

    job->shares = shares;
    if (earlier)
        recall(climb, earlier, cost);
    else
        run_job(climb, job, cost);
    campaign->cost_left -= cla_sweep_rounds(campaign->commission->plan) * cost;
}

static void clear_climb(gpointer data)
{
    Climb *climb = data;

    g_clear_pointer(&climb->chain, cla_chain_free);
    g_free(climb->reason);
}

static GArray *begin_climbs(const Measurement *measurement, const GPtrArray *sweeps)
{
    GArray *climbs = g_array_new(FALSE, FALSE, sizeof(Climb));

    g_array_set_clear_func(climbs, clear_climb);
    for (guint i = 0; i < sweeps->len; i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        Climb climb = {measurement, sweep,
                       cla_chain_new(measurement->campaign->commission->plan, sweep),
                       .reason = cla_sweep_obstacle(sweep)};

        climb.neutral = climb.reason ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED;
        g_array_append_val(climbs, climb);
    }
    return climbs;
}

static double guess_round(const GPtrArray *sweeps)
{
    double seconds = 0;

    for (guint i = 0; i < sweeps->len; i++) {
        const ClaSweep *sweep = sweeps->pdata[i];

        for (guint j = 0; j < sweep->sizes->len; j++)
            seconds += cla_sweep_cost(sweep, g_array_index(sweep->sizes, gint64, j));
    }
    return seconds;
}

static void run_first_round(const Measurement *measurement, GArray *climbs, int round)
{
    for (guint i = 0; i < climbs->len; i++) {
        Climb *climb = &g_array_index(climbs, Climb, i);

        for (guint j = 0; climb->sweep->round == round && j < climb->sweep->sizes->len; j++)
            cla_turns_add(measurement->turns, climb->sweep,
                          g_array_index(climb->sweep->sizes, gint64, j), climb);
    }
    measurement->campaign->round = round;
    cla_turns_run(measurement->turns, run_size);
}

void cla_measure(ClaCampaign *campaign)
{
    const ClaPlan *plan = campaign->commission->plan;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, campaign->commission->system);
    g_autoptr(ClaTurns) turns = cla_turns_new(campaign);
    g_autoptr(ClaRounds) later = cla_rounds_new(campaign);
    g_autoptr(GHashTable) earlier = index_earlier(campaign->attempts);
    const Measurement measurement = {campaign, turns, later, earlier};
    g_autoptr(GArray) climbs = begin_climbs(&measurement, sweeps);

    campaign->cost_left = cla_sweep_rounds(plan) * guess_round(sweeps);
    /* Beside a program that works half of the time, a run may take twice as long. */
    campaign->patience_left = campaign->cost_left;
    for (int round = 1; round <= CLA_ROUND_REST; round++)
        run_first_round(&measurement, climbs, round);
    cla_rounds_run(later);
}
