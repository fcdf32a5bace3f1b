#include "engine/measure/rounds.h"

#include "analysis/statistics.h"
#include "engine/measure/turns.h"
#include "model/row.h"

#include <math.h>

/* A figure whose rounds leave its mean less sure than this gets more of them, up to so many. */
#define SURE_ERROR 0.025
#define MAX_ROUNDS 15

/* Those extra rounds may add this share to a context's time, or else these seconds. */
#define EXTRA_SHARE 0.1
#define LEAST_EXTRA_SECONDS 8

/* With less time left, a round is not worth its fresh worker. */
#define LEAST_ROUND_SECONDS 2

/* A preset of one round cannot show how far rounds differ. So a context's shortest jobs run again,
 * for this share of its time or else these seconds, and once more if they are fewer than this. */
#define SECOND_LOOK_SHARE 0.25
#define LEAST_SECOND_LOOK_SECONDS 2
#define ENOUGH_FIGURES 8

/* A context whose operations take this many times as long as the best on its hardware loses anyway.
 */
#define FAR_SLOWER 3

/* A job to run again with the same settings. */
typedef struct {
    ClaRounds *rounds;
    const ClaSweep *sweep;
    ClaAttempt *first;
    int done;
    GArray *times;  /* of double: each undisturbed round's seconds for a unit of work */
    double seconds; /* that its last round took */
    double gain;    /* from find_gain(), while extra rounds are being planned */
    gboolean dropped;
} ClaRepeat;

/* The repeats of one context. */
typedef struct {
    const ClaContext *context;
    GPtrArray *repeats;
    double spent; /* seconds */
    double extra; /* those of them that went to extra rounds */
    gboolean far_slower;
} ClaSchedule;

struct ClaRounds {
    ClaJobLoop *loop;
    GPtrArray *schedules;
    ClaRepeat *newest;
    int last_pass;
};

static void free_repeat(gpointer data)
{
    ClaRepeat *repeat = data;

    cla_record_unref(repeat->first);
    g_array_unref(repeat->times);
    g_free(repeat);
}

static void free_schedule(gpointer data)
{
    g_ptr_array_unref(((ClaSchedule *) data)->repeats);
    g_free(data);
}

ClaRounds *cla_rounds_new(ClaJobLoop *loop)
{
    const GPtrArray *contexts = loop->config->system->contexts;
    ClaRounds rounds = {loop, g_ptr_array_new_with_free_func(free_schedule),
                        .last_pass = CLA_PASS_REST};

    for (guint i = 0; i < contexts->len; i++) {
        ClaSchedule schedule = {contexts->pdata[i],
                                .repeats = g_ptr_array_new_with_free_func(free_repeat)};

        g_ptr_array_add(rounds.schedules, g_memdup2(&schedule, sizeof schedule));
    }
    return g_memdup2(&rounds, sizeof rounds);
}

void cla_rounds_free(ClaRounds *rounds)
{
    g_ptr_array_unref(rounds->schedules);
    g_free(rounds);
}

static ClaSchedule *find_schedule(const ClaRepeat *repeat)
{
    guint index = 0;

    g_ptr_array_find(repeat->rounds->loop->config->system->contexts, repeat->sweep->context,
                     &index);
    return repeat->rounds->schedules->pdata[index];
}

static void count_round(ClaRepeat *repeat, const ClaAttempt *attempt)
{
    ClaSchedule *schedule = find_schedule(repeat);
    double time = cla_statistics_median(attempt->samples) / MAX(attempt->work, 1);

    repeat->done++;
    schedule->spent += repeat->seconds;
    if (attempt->status == CLA_STATUS_OK) {
        if (!(attempt->flags & CLA_FLAG_DISTURBED))
            g_array_append_val(repeat->times, time);
        return;
    }
    /* As in the first round, a failure spares the larger sizes. */
    for (guint i = 0; i < schedule->repeats->len; i++) {
        ClaRepeat *other = schedule->repeats->pdata[i];

        other->dropped |=
            other->sweep == repeat->sweep && other->first->job->size >= repeat->first->job->size;
    }
}

static int count_affordable(const ClaRepeat *repeat, double wanted)
{
    const ClaPlan *plan = repeat->rounds->loop->config->plan;
    double affordable = MIN(cla_sweep_figure_seconds(plan) / repeat->seconds, MAX_ROUNDS);

    return MAX(cla_sweep_rounds(plan), (int) MIN(wanted, affordable));
}

/* Of the plan's rounds. Disturbed ones are made up for, unless the machine is never quiet. */
static int count_rounds_left(const ClaRepeat *repeat)
{
    const ClaJobLoop *loop = repeat->rounds->loop;
    int lost = cla_job_loop_hopes_for_quiet(loop) ? repeat->done - (int) repeat->times->len : 0;
    int wanted = count_affordable(repeat, cla_sweep_rounds(loop->config->plan) + lost);

    return repeat->dropped ? 0 : MAX(wanted - repeat->done, 0);
}

/* By how much a second spent on an extra round would shrink the figure's variance; 0 if it is to
 * have none. */
static double find_gain(const ClaRepeat *repeat)
{
    double rounds = repeat->times->len;
    double scatter = cla_statistics_trim(repeat->times, 0).scatter;

    if (repeat->dropped || find_schedule(repeat)->far_slower ||
        scatter <= rounds * pow(SURE_ERROR, 2))
        return 0;
    if (repeat->done >= count_affordable(repeat, MAX_ROUNDS))
        return 0;
    return scatter / (rounds * (rounds + 1)) / repeat->seconds;
}

static double guess_cost(const ClaRepeat *repeat)
{
    return cla_sweep_cost(repeat->sweep, repeat->first->job->size);
}

void cla_rounds_add(ClaRounds *rounds, const ClaSweep *sweep, const ClaAttempt *first,
                    double seconds)
{
    ClaRepeat *repeat = rounds->newest = g_new(ClaRepeat, 1);

    *repeat = (ClaRepeat){rounds, sweep, cla_record_ref(first),
                          .times = g_array_new(FALSE, FALSE, sizeof(double)), .seconds = seconds};
    g_ptr_array_add(find_schedule(repeat)->repeats, repeat);
    count_round(repeat, first);
    rounds->loop->cost_left += guess_cost(repeat) * count_rounds_left(repeat);
}

void cla_rounds_recall(ClaRounds *rounds, const ClaAttempt *attempt)
{
    count_round(rounds->newest, attempt);
    rounds->last_pass = MAX(rounds->last_pass, (int) MIN(attempt->pass, G_MAXINT16));
}

static void run_repeat(gpointer item, G_GNUC_UNUSED gint64 size, gboolean shares)
{
    ClaRepeat *repeat = item;
    ClaJobLoop *loop = repeat->rounds->loop;
    const ClaContext *context = repeat->sweep->context;
    g_autoptr(GTimer) timer = g_timer_new();

    repeat->dropped |= cla_runner_gave_up(cla_job_loop_runner(loop, context)) != NULL;
    if (repeat->dropped)
        return;

    g_autoptr(ClaAttempt) attempt = cla_job_loop_repeat(loop, context, repeat->first, shares);
    repeat->seconds = MAX(g_timer_elapsed(timer, NULL) - attempt->waited, G_MINFLOAT);
    loop->cost_done += guess_cost(repeat);
    loop->cost_left -= guess_cost(repeat);
    count_round(repeat, attempt);
}

static char *name_figure(const ClaRepeat *repeat)
{
    return cla_row_key_on(repeat->first, repeat->sweep->context->hardware);
}

static double first_time(const ClaRepeat *repeat)
{
    return cla_statistics_median(repeat->first->samples);
}

static void find_far_slower(const ClaRounds *rounds)
{
    g_autoptr(GHashTable) fastest = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < rounds->schedules->len; i++) {
        const GPtrArray *repeats = ((ClaSchedule *) rounds->schedules->pdata[i])->repeats;

        for (guint j = 0; j < repeats->len; j++) {
            g_autofree char *name = name_figure(repeats->pdata[j]);
            const ClaRepeat *best = g_hash_table_lookup(fastest, name);

            if (!best || first_time(repeats->pdata[j]) < first_time(best))
                g_hash_table_insert(fastest, g_steal_pointer(&name), repeats->pdata[j]);
        }
    }
    for (guint i = 0; i < rounds->schedules->len; i++) {
        ClaSchedule *schedule = rounds->schedules->pdata[i];
        double lag = 0;

        for (guint j = 0; j < schedule->repeats->len; j++) {
            g_autofree char *name = name_figure(schedule->repeats->pdata[j]);

            lag += log(first_time(schedule->repeats->pdata[j]) /
                       first_time(g_hash_table_lookup(fastest, name)));
        }
        schedule->far_slower = lag > schedule->repeats->len * log(FAR_SLOWER);
    }
}

/* The seconds that the slowest of the other contexts on @schedule's hardware will have taken in the
 * end, leaving out those that are far slower too. 0 if there is none. */
static double project_others(const ClaRounds *rounds, const ClaSchedule *schedule)
{
    double longest = 0;

    for (guint i = 0; i < rounds->schedules->len; i++) {
        const ClaSchedule *other = rounds->schedules->pdata[i];
        double seconds = other->spent;

        if (other->far_slower ||
            !g_str_equal(other->context->hardware, schedule->context->hardware))
            continue;
        for (guint j = 0; j < other->repeats->len; j++) {
            const ClaRepeat *repeat = other->repeats->pdata[j];

            seconds += repeat->seconds * count_rounds_left(repeat);
        }
        longest = MAX(longest, seconds);
    }
    return longest;
}

/* The seconds that @schedule may take in the round that begins. One that is far slower than the
 * others gets no more time than they do, unless the user has fixed the rounds. */
static double find_allowance(const ClaRounds *rounds, const ClaSchedule *schedule)
{
    const ClaPlan *plan = rounds->loop->config->plan;
    double others =
        schedule->far_slower && plan->repeat == 0 ? project_others(rounds, schedule) : 0;
    int left = cla_sweep_rounds(plan) - (rounds->last_pass - CLA_PASS_REST + 1);

    return others > 0 ? (others - schedule->spent) / MAX(left, 1) : INFINITY;
}

static int compare_seconds(gconstpointer pa, gconstpointer pb)
{
    const ClaRepeat *a = *(ClaRepeat *const *) pa;
    const ClaRepeat *b = *(ClaRepeat *const *) pb;

    return (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

/* Adds the jobs of the next round to @turns, and returns how many they are. */
static guint plan_round(const ClaRounds *rounds, ClaTurns *turns)
{
    guint count = 0;

    rounds->loop->cost_left = 0;
    for (guint i = 0; i < rounds->schedules->len; i++) {
        const ClaSchedule *schedule = rounds->schedules->pdata[i];
        double allowance = find_allowance(rounds, schedule);

        g_ptr_array_sort(schedule->repeats, compare_seconds);
        for (guint j = 0; j < schedule->repeats->len; j++) {
            ClaRepeat *repeat = schedule->repeats->pdata[j];
            int left = count_rounds_left(repeat);

            if (left == 0 || repeat->seconds > allowance)
                continue;
            allowance -= repeat->seconds;
            rounds->loop->cost_left += left * guess_cost(repeat);
            cla_turns_add(turns, repeat->sweep, repeat->first->job->size, repeat);
            count++;
        }
    }
    return count;
}

static int compare_gains(gconstpointer pa, gconstpointer pb)
{
    const ClaRepeat *a = *(ClaRepeat *const *) pa;
    const ClaRepeat *b = *(ClaRepeat *const *) pb;

    return (a->gain < b->gain) - (a->gain > b->gain);
}

/* As plan_round(), for the figures that are still unsure. Each round takes half of the time that is
 * left for them, so that the least sure can have several. */
static guint plan_extra_round(const ClaRounds *rounds, ClaTurns *turns)
{
    guint count = 0;

    for (guint i = 0; i < rounds->schedules->len; i++) {
        ClaSchedule *schedule = rounds->schedules->pdata[i];
        double left = MAX(EXTRA_SHARE * (schedule->spent - schedule->extra), LEAST_EXTRA_SECONDS) -
                      schedule->extra;
        double allowance = left / 2;

        for (guint j = 0; j < schedule->repeats->len; j++)
            ((ClaRepeat *) schedule->repeats->pdata[j])->gain =
                find_gain(schedule->repeats->pdata[j]);
        g_ptr_array_sort(schedule->repeats, compare_gains);
        for (guint j = 0; j < schedule->repeats->len && left >= LEAST_ROUND_SECONDS; j++) {
            ClaRepeat *repeat = schedule->repeats->pdata[j];

            if (repeat->gain == 0 || repeat->seconds > allowance)
                continue;
            allowance -= repeat->seconds;
            schedule->extra += repeat->seconds;
            rounds->loop->cost_left += 2 * guess_cost(repeat);
            cla_turns_add(turns, repeat->sweep, repeat->first->job->size, repeat);
            count++;
        }
    }
    return count;
}

static gboolean has_rival(const ClaRounds *rounds, const ClaSchedule *schedule)
{
    for (guint i = 0; i < rounds->schedules->len; i++) {
        const ClaSchedule *other = rounds->schedules->pdata[i];

        if (other != schedule && other->repeats->len > 0 &&
            g_str_equal(other->context->hardware, schedule->context->hardware))
            return TRUE;
    }
    return FALSE;
}

static int count_second_looks(const ClaRounds *rounds, const ClaSchedule *schedule)
{
    const ClaPlan *plan = rounds->loop->config->plan;

    if (plan->repeat > 0 || cla_sweep_rounds(plan) > 1)
        return 0;
    if (schedule->repeats->len >= ENOUGH_FIGURES)
        return 1;
    return has_rival(rounds, schedule) ? 2 : 0;
}

/* As plan_round(), for a preset of one round. */
static guint plan_second_look(const ClaRounds *rounds, ClaTurns *turns)
{
    guint count = 0;

    for (guint i = 0; i < rounds->schedules->len; i++) {
        ClaSchedule *schedule = rounds->schedules->pdata[i];
        double spent = 0;

        if (rounds->last_pass - CLA_PASS_REST >= count_second_looks(rounds, schedule))
            continue;
        for (guint j = 0; j < schedule->repeats->len; j++) {
            ClaRepeat *repeat = schedule->repeats->pdata[j];

            /* The first round may also have compiled the kernel. */
            repeat->seconds =
                MIN(repeat->seconds,
                    guess_cost(repeat) + repeat->first->samples->len * first_time(repeat));
            spent += repeat->seconds;
        }

        double allowance = MAX(SECOND_LOOK_SHARE * spent, LEAST_SECOND_LOOK_SECONDS);

        g_ptr_array_sort(schedule->repeats, compare_seconds);
        for (guint j = 0; j < schedule->repeats->len; j++) {
            ClaRepeat *repeat = schedule->repeats->pdata[j];

            if (repeat->dropped || repeat->seconds > allowance)
                continue;
            allowance -= repeat->seconds;
            rounds->loop->cost_left += guess_cost(repeat);
            cla_turns_add(turns, repeat->sweep, repeat->first->job->size, repeat);
            count++;
        }
    }
    return count;
}

void cla_rounds_run(ClaRounds *rounds)
{
    g_autoptr(ClaTurns) turns = cla_turns_new(rounds->loop);

    find_far_slower(rounds);
    while (!cla_job_loop_is_stopped(rounds->loop)) {
        if (plan_round(rounds, turns) == 0 && plan_extra_round(rounds, turns) == 0 &&
            plan_second_look(rounds, turns) == 0)
            return;
        rounds->loop->pass = ++rounds->last_pass;
        cla_turns_run(turns, run_repeat);
    }
}
