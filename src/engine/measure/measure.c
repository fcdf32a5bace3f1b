#include "engine/measure/measure.h"

#include "analysis/fold.h"
#include "analysis/statistics.h"
#include "base/text.h"
#include "engine/kernels/vote.h"
#include "engine/measure/rounds.h"
#include "engine/measure/turns.h"
#include "engine/variant-trial.h"
#include "model/row.h"

#include <glib/gi18n.h>
#include <math.h>

typedef struct {
    ClaJobLoop *loop;
    ClaTurns *turns;
    ClaRounds *later;
    GHashTable *earlier; /* by cla_row_key(): an array of the attempts from before a resumption */
} Measurement;

/* A sweep in progress. */
typedef struct {
    const Measurement *measurement;
    ClaSweep *sweep;
    ClaProfileFallback *fallback;
    gboolean has_variant; /* it has been chosen */
    guint next;           /* of its sizes */
    /* The last two sizes that were measured, the later first; 0 where there is none yet. */
    double sizes[2];
    double seconds[2];
    ClaStatus neutral; /* the status of the remaining sizes, once there is a reason */
    char *reason;
} SweepState;

/* While fixed costs still dominate, the time grows more slowly than the work, so the exponent is
 * taken halfway between the work's and the one last seen. */
static double predict(const SweepState *state, gint64 size)
{
    double growth = state->sweep->benchmark->growth;
    double seen = growth / 2;

    if (state->sizes[0] == 0)
        return 0;
    if (state->sizes[1] > 0)
        seen = log(state->seconds[0] / state->seconds[1]) / log(state->sizes[0] / state->sizes[1]);
    return state->seconds[0] * pow(size / state->sizes[0], (growth + CLAMP(seen, 0, growth)) / 2);
}

static void learn(SweepState *state, const ClaAttempt *attempt)
{
    if (attempt->status == CLA_STATUS_OK) {
        state->sizes[1] = state->sizes[0];
        state->seconds[1] = state->seconds[0];
        state->sizes[0] = attempt->job->size;
        state->seconds[0] = cla_statistics_median(attempt->samples);
    } else if (cla_status_is_misbehaviour(attempt->status)) {
        state->reason =
            g_strdup_printf("It failed at the smaller size %" G_GINT64_FORMAT ".", attempt->size);
    }
}

static char *find_reason_to_stop(const SweepState *state, gint64 size)
{
    ClaRunner *runner = cla_job_loop_runner(state->measurement->loop, state->sweep->context);
    double limit = state->sweep->limit;

    if (cla_runner_gave_up(runner))
        return g_strdup(cla_runner_gave_up(runner));
    if (limit > 0 && predict(state, size) > limit)
        return g_strdup(N_("Too slow at this size for the preset’s time."));
    return NULL;
}

/* Whether @attempt is the last word on its job in its round. */
static gboolean settles(const ClaAttempt *attempt)
{
    if (attempt->purpose == CLA_PURPOSE_FRESH_CACHE)
        return attempt->status == CLA_STATUS_OK;
    return attempt->purpose == CLA_PURPOSE_MEASURE && cla_attempt_is_done(attempt);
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

static const GPtrArray *find_earlier(const SweepState *state, const ClaJob *job)
{
    g_autofree char *key =
        cla_row_key_on(&(ClaAttempt){.job = (ClaJob *) job}, state->sweep->context->id);

    return g_hash_table_lookup(state->measurement->earlier, key);
}

static void add_size(SweepState *state, gint64 size)
{
    const Measurement *measurement = state->measurement;
    ClaJobLoop *loop = measurement->loop;

    loop->cost_left += cla_sweep_rounds(loop->config->plan) * cla_sweep_cost(state->sweep, size);
    cla_turns_add(measurement->turns, state->sweep, size, state);
}

static void conclude(SweepState *state, const ClaAttempt *attempt, double seconds)
{
    ClaSweep *sweep = state->sweep;
    gint64 last = g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1);

    learn(state, attempt);
    if (attempt->status != CLA_STATUS_OK)
        return;
    cla_rounds_add(state->measurement->later, sweep, attempt, seconds);
    if (sweep->by_preset && attempt->job->size == last && (attempt->flags & CLA_FLAG_CACHED) &&
        cla_sweep_extend(sweep))
        add_size(state, g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1));
}

static void recall(SweepState *state, const GPtrArray *attempts, double cost)
{
    const ClaAttempt *first = attempts->pdata[0];

    conclude(state, first, cost);
    for (guint i = 1; i < attempts->len && first->status == CLA_STATUS_OK; i++)
        cla_rounds_recall(state->measurement->later, attempts->pdata[i]);
}

static void run_job(SweepState *state, const ClaJob *job, double cost)
{
    ClaJobLoop *loop = state->measurement->loop;
    const ClaContext *context = state->sweep->context;

    if (!state->reason)
        state->reason = find_reason_to_stop(state, job->size);
    if (state->reason) {
        cla_job_loop_skip(loop, context, job, state->fallback, state->neutral, state->reason);
        return;
    }

    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GPtrArray) failures =
        state->has_variant || !state->fallback
            ? NULL
            : cla_variant_trial_run(loop, state->sweep, state->fallback);
    cla_rounds_charge(state->measurement->later, context, g_timer_elapsed(timer, NULL));
    g_timer_start(timer);

    g_autoptr(ClaAttempt) attempt =
        cla_job_loop_run(loop, context, job, state->fallback, predict(state, job->size));
    state->has_variant = TRUE;
    if (failures)
        cla_variant_trial_conclude(loop, failures, attempt);
    loop->cost_done += cost;
    conclude(state, attempt, MAX(g_timer_elapsed(timer, NULL) - attempt->waited, G_MINFLOAT));
}

static gboolean wants_power(const ClaPlan *plan, const ClaSweep *sweep, gint64 size)
{
    if (plan->repeat > 0 || size != g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1) ||
        sweep->benchmark->per_second > 0)
        return FALSE;
    return cla_text_listed(plan->benchmarks, sweep->benchmark->name) ||
           (plan->preset != CLA_PRESET_QUICK && sweep->pass < CLA_PASS_REST);
}

/* Asks for what the figure is to be held against. */
static void add_references(const SweepState *state, ClaJob *job)
{
    ClaJobLoop *loop = state->measurement->loop;
    const ClaSweep *sweep = state->sweep;

    job->with_native =
        sweep->context->device_type == CLA_DEVICE_CPU && !cla_sweep_is_minor(sweep, job->size);
    if (wants_power(loop->config->plan, sweep, job->size) &&
        cla_monitor_has_power(cla_job_loop_monitor(loop, sweep->context)))
        job->warm_up = CLA_MONITOR_POWER_SECONDS;
}

static void run_size(gpointer item, gint64 size, gboolean shares)
{
    SweepState *state = item;
    ClaJobLoop *loop = state->measurement->loop;
    g_autoptr(ClaJob) job = cla_sweep_job(state->sweep, state->next++);
    const GPtrArray *earlier = find_earlier(state, job);
    double cost = cla_sweep_cost(state->sweep, size);

    job->shares = shares;
    add_references(state, job);
    if (earlier)
        recall(state, earlier, cost);
    else
        run_job(state, job, cost);
    loop->cost_left -= cla_sweep_rounds(loop->config->plan) * cost;
}

static void clear_state(gpointer data)
{
    SweepState *state = data;

    g_clear_pointer(&state->fallback, cla_profile_fallback_free);
    g_free(state->reason);
}

static GArray *begin_states(const Measurement *measurement, const GPtrArray *sweeps)
{
    GArray *states = g_array_new(FALSE, FALSE, sizeof(SweepState));

    g_array_set_clear_func(states, clear_state);
    for (guint i = 0; i < sweeps->len; i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        SweepState state = {measurement, sweep,
                            cla_profile_fallback_new(measurement->loop->config->plan, sweep),
                            .reason = cla_sweep_obstacle(sweep)};

        state.neutral = state.reason ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED;
        g_array_append_val(states, state);
    }
    return states;
}

/* Hosts work side by side, and the sweeps of each are next to each other. */
static double guess_round(const GPtrArray *sweeps)
{
    const char *host = "";
    double seconds = 0;
    double longest = 0;

    for (guint i = 0; i < sweeps->len; i++) {
        const ClaSweep *sweep = sweeps->pdata[i];

        if (!g_str_equal(sweep->context->host, host))
            seconds = 0;
        host = sweep->context->host;
        for (guint j = 0; j < sweep->sizes->len; j++)
            seconds += cla_sweep_cost(sweep, g_array_index(sweep->sizes, gint64, j));
        longest = MAX(longest, seconds);
    }
    return longest;
}

double cla_measure_guess_seconds(const ClaPlan *plan, const ClaSystem *system)
{
    g_return_val_if_fail(plan != NULL && system != NULL, 0);

    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, system);

    return cla_sweep_rounds(plan) * guess_round(sweeps);
}

static void run_pass(const Measurement *measurement, GArray *states, int pass)
{
    for (guint i = 0; i < states->len; i++) {
        SweepState *state = &g_array_index(states, SweepState, i);

        for (guint j = 0; state->sweep->pass == pass && j < state->sweep->sizes->len; j++)
            cla_turns_add(measurement->turns, state->sweep,
                          g_array_index(state->sweep->sizes, gint64, j), state);
    }
    measurement->loop->pass = pass;
    cla_turns_run(measurement->turns, run_size);
}

void cla_measure(ClaJobLoop *loop)
{
    const ClaPlan *plan = loop->config->plan;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, loop->config->system);
    g_autoptr(ClaTurns) turns = cla_turns_new(loop);
    g_autoptr(ClaRounds) later = cla_rounds_new(loop);
    g_autoptr(GHashTable) earlier = index_earlier(loop->attempts);
    const Measurement measurement = {loop, turns, later, earlier};
    g_autoptr(GArray) states = begin_states(&measurement, sweeps);

    loop->cost_left = cla_sweep_rounds(plan) * guess_round(sweeps);
    /* Beside a program that works half of the time, a run may take twice as long. */
    loop->patience_left = loop->cost_left;
    for (int pass = 1; pass <= CLA_PASS_REST; pass++)
        run_pass(&measurement, states, pass);
    cla_rounds_run(later);
    cla_vote_on_outputs(loop);
}
