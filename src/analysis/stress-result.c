#include "analysis/stress-result.h"

#include "base/text.h"
#include "model/stress-plan.h"
#include "model/stretches.h"

#include <math.h>

/* Shares of the full speed. A long stretch below the first counts as slowed, as do a short one
 * below the second and a single point below the third. Slowing begins at the last. */
#define SLOWED 0.9
#define DIPPED (2.0 / 3)
#define HALVED 0.5
#define SLOWING 0.97

/* A device lowers its clock in each rest, so pulses may stay far below their best speed. */
#define LEAST_PULSED 0.25

#define LEAST_STALL_SECONDS 1
#define MOST_TAKEN (1.0 / 3)

/* Of the memory that was asked for. A device that shares the host's never gets all of that, so
 * there some bytes are enough. */
#define LEAST_MEMORY_SHARE 0.5
#define ENOUGH_HOST_BYTES (256 << 20)

/* For the rounding of a sum of seconds. */
#define WHOLE 0.999

static void free_result(gpointer data)
{
    ClaStressResult *result = data;

    cla_record_unref(result->series);
    cla_record_unref(result->whole);
    cla_record_unref(result->load);
    g_clear_pointer(&result->counters, cla_record_unref);
    g_clear_pointer(&result->early, cla_record_unref);
    g_clear_pointer(&result->slowest, cla_record_unref);
    g_free(result);
}

/* The median of the fastest short stretch. */
static const ClaPoint *find_best(const GPtrArray *points)
{
    guint count = MIN(CLA_STRETCH_SHORT, points->len);
    const ClaPoint *best = cla_stretch_median(points, 0, count);

    for (guint first = 1; first + count <= points->len; first++)
        if (cla_point_rate(cla_stretch_median(points, first, count)) > cla_point_rate(best))
            best = cla_stretch_median(points, first, count);
    return best;
}

static double find_beginning(const ClaPoint *point)
{
    return point->time - point->seconds - point->rest;
}

/* When the slowing began that @slow is part of. */
static double find_onset(const GPtrArray *loaded, const ClaPoint *slow, double rate)
{
    double onset = find_beginning(slow);

    for (guint i = loaded->len; i-- > 0;) {
        const ClaPoint *point = loaded->pdata[i];

        if (point->time >= slow->time)
            continue;
        if (cla_point_rate(point) >= SLOWING * rate)
            break;
        onset = find_beginning(point);
    }
    return onset;
}

/* Returns whether @stretch is below that @share of the speed of @full. */
static gboolean note_slowing(ClaStressResult *result, const GPtrArray *loaded,
                             const GPtrArray *stretch, const ClaPoint *full, double share)
{
    const ClaPoint *slow = stretch->len > 0 ? cla_stretch_median(stretch, 0, stretch->len) : NULL;

    if (!slow || cla_point_rate(slow) >= share * cla_point_rate(full))
        return FALSE;
    result->early = cla_record_ref(full);
    result->slowest = cla_record_copy(slow);
    for (guint i = 0; i < stretch->len; i++)
        result->slowest->limits |= ((const ClaPoint *) stretch->pdata[i])->limits;
    result->onset = MAX(find_onset(loaded, slow, cla_point_rate(full)) - result->start, 0);
    return TRUE;
}

/* A lasting loss is held against the opening, since a card is at its fastest only while it is cool.
 */
static void look_for_slowing(ClaStressResult *result, const GPtrArray *loaded, const ClaPoint *best)
{
    const ClaSeries *series = result->series;
    gboolean is_long = loaded->len >= 2 * CLA_STRETCH_LONG;
    guint count = is_long ? CLA_STRETCH_LONG : CLA_STRETCH_SHORT;

    if (loaded->len >= 2 * count && series->opening->len >= count &&
        note_slowing(result, loaded, is_long ? series->worst_long : series->worst_short,
                     cla_stretch_median(series->opening, 0, count), SLOWED))
        return;
    if (!note_slowing(result, loaded, series->worst_short, best, DIPPED) && !result->stall)
        note_slowing(result, loaded, series->worst_second, best, HALVED);
}

/* A point's seconds take in all the time since the one before it, and so any stall. */
static void look_for_stall(ClaStressResult *result, double rate)
{
    const GPtrArray *worst = result->series->worst_second;

    if (worst->len == 0)
        return;

    const ClaPoint *point = worst->pdata[0];
    double share = cla_point_rate(point) / rate;
    if (share > HALVED || point->seconds * (1 - share) < LEAST_STALL_SECONDS)
        return;
    result->stall = point->seconds * (1 - share);
    result->stall_onset = MAX(find_beginning(point) - result->start, 0);
}

double cla_stress_result_bytes(const ClaStressResult *result)
{
    /* A pass reads and writes each byte. */
    return CLAMP(result->load->work / MAX(result->load->checks, 1) / 2, 0, 1e18);
}

static guint find_lacks(const ClaStressResult *result, const ClaPlan *plan)
{
    const ClaPoint *load = result->load;
    double needed = LEAST_MEMORY_SHARE * plan->memory_share * result->context->memory_bytes;
    double least =
        g_str_equal(result->benchmark->name, CLA_BENCHMARK_STRESS_PULSE) ? LEAST_PULSED : HALVED;
    guint lacks = 0;

    if (cla_context_shares_memory(result->context))
        needed = MIN(needed, ENOUGH_HOST_BYTES);
    if (result->whole->limits & CLA_LIMIT_OTHERS)
        lacks |= CLA_LACK_DEVICE;
    if (load->taken > MOST_TAKEN * load->seconds)
        lacks |= CLA_LACK_PROCESSOR;
    else if (cla_point_rate(load) < least * load->fastest && !result->stall)
        lacks |= CLA_LACK_WORK;
    if (g_str_equal(result->benchmark->name, CLA_BENCHMARK_STRESS_MEMORY) &&
        cla_stress_result_bytes(result) < needed)
        lacks |= CLA_LACK_MEMORY;
    return lacks;
}

static void assess_load(ClaStressResult *result, const ClaPlan *plan)
{
    const ClaSeries *series = result->series;
    g_autoptr(ClaSeries) loaded = cla_series_new();

    for (guint i = 0; i < series->points->len; i++)
        if (cla_point_rate(cla_series_point(series, i)) > 0)
            g_ptr_array_add(loaded->points, cla_record_ref(cla_series_point(series, i)));
    if (loaded->points->len == 0) {
        if (isnan(result->start) && series->points->len > 0)
            result->start = cla_series_point(series, 0)->time;
        result->load = cla_point_new();
        return;
    }

    const ClaPoint *best = find_best(loaded->points);
    if (isnan(result->start))
        result->start = find_beginning(cla_series_point(loaded, 0));
    result->load = cla_series_sum(loaded, 0, loaded->points->len);
    result->load->fastest = MAX(result->load->fastest, cla_point_rate(best));
    look_for_stall(result, result->load->fastest);
    look_for_slowing(result, loaded->points, best);
    result->lacks = find_lacks(result, plan);
}

/* A host that has done its part answers for no other that was lost. */
static gboolean has_finished(const ClaRun *run, const ClaContext *context)
{
    return run->ending == CLA_ENDING_FINISHED ||
           (run->ending == CLA_ENDING_STOPPED && run->system->remotes->len > 0 &&
            (!*context->host || cla_text_listed(run->finished_hosts, context->host)));
}

static ClaOutcome judge(const ClaStressResult *result, const ClaRun *run)
{
    gboolean going = run->ending == CLA_ENDING_NONE;

    if (result->whole->errors > 0)
        return CLA_OUTCOME_WRONG;
    if (result->whole->limits & CLA_LIMIT_CRITICAL)
        return CLA_OUTCOME_OVERHEATED;
    if (result->whole->failures > 0)
        return CLA_OUTCOME_FAILED;
    if (result->faulty)
        return CLA_OUTCOME_COUNTED;
    if (result->whole->limits & CLA_LIMIT_BRAKE)
        return CLA_OUTCOME_BRAKED;
    if (result->stall > 0 || result->whole->standstill > 0)
        return CLA_OUTCOME_STALLED;
    if (result->interrupted || result->whole->unwatched > 0 || result->whole->unread > 0)
        return CLA_OUTCOME_UNTESTED;
    if (!going && (result->cut_short || !has_finished(run, result->context)))
        return CLA_OUTCOME_UNTESTED;
    if (result->lacks)
        return CLA_OUTCOME_STARVED;
    if (result->slowest)
        return CLA_OUTCOME_SLOWED;
    return going ? CLA_OUTCOME_GOING : CLA_OUTCOME_HELD;
}

/* A device with matrix units gets whichever load draws more power. Where the points do not
 * say which, as in older files, the attempt at the end of a test does. */
static ClaPrecision find_precision(const ClaRun *run, const ClaContext *context,
                                   const ClaBenchmarkInfo *test, const ClaPoint *whole)
{
    if (whole->precision || g_str_equal(test->name, CLA_BENCHMARK_STRESS_MEMORY))
        return whole->precision;
    for (guint i = 0; context->matrix_precisions && i < run->attempts->len; i++) {
        const ClaAttempt *attempt = run->attempts->pdata[i];

        if (attempt->status == CLA_STATUS_OK && attempt->job->precision &&
            g_str_equal(attempt->context, context->id))
            return attempt->job->precision;
    }
    return context->matrix_precisions ? CLA_PRECISION_NONE : CLA_PRECISION_FP32;
}

/* @series may be NULL. @start is NAN unless an earlier test of the context began. */
static ClaStressResult *assess(const ClaRun *run, const ClaContext *context,
                               const ClaBenchmarkInfo *test, const ClaSeries *series, double start)
{
    ClaStressResult result = {
        .series = series ? cla_record_ref(series) : cla_series_new(),
        .context = context,
        .benchmark = test,
        .planned = cla_stress_plan_seconds(run->plan, run->system, test),
        .start = start,
        .whole = series ? cla_series_sum(series, 0, series->points->len) : cla_point_new(),
    };

    result.precision = find_precision(run, context, test, result.whole);
    assess_load(&result, run->plan);
    result.faulty =
        cla_counters_show_fault(result.whole->counters, result.load->seconds + result.load->rest);
    result.cut_short = run->ending != CLA_ENDING_NONE &&
                       (result.load->checks == 0 ||
                        result.load->seconds + result.load->rest < WHOLE * result.planned);
    return g_memdup2(&result, sizeof result);
}

static char *name_series(const char *context, const char *test)
{
    return g_strjoin("\n", context, test, NULL);
}

static void assess_context(GPtrArray *all, const ClaRun *run, const ClaContext *context,
                           GHashTable *series, gboolean interrupted)
{
    g_autoptr(GPtrArray) tests = cla_stress_plan_tests(run->plan, run->system);
    g_autoptr(ClaCounters) counters = cla_counters_new();
    ClaOutcome worst = CLA_OUTCOME_HELD;
    double start = NAN;

    for (guint i = 0; i < tests->len; i++) {
        const ClaBenchmarkInfo *test = tests->pdata[i];
        g_autofree char *name = name_series(context->id, test->name);
        ClaStressResult *result =
            assess(run, context, test, g_hash_table_lookup(series, name), start);

        start = result->start;
        result->interrupted = interrupted;
        worst = MIN(worst, judge(result, run));
        cla_counters_add(counters, result->whole->counters);
        if (!isnan(start) && i == tests->len - 1)
            result->counters = cla_record_ref(counters);
        g_ptr_array_add(all, result);
    }
    for (guint i = all->len - tests->len; i < all->len; i++)
        ((ClaStressResult *) all->pdata[i])->outcome = worst;
}

GPtrArray *cla_stress_result_assess(const ClaRun *run)
{
    g_return_val_if_fail(run != NULL, NULL);

    GPtrArray *all = g_ptr_array_new_with_free_func(free_result);

    g_autoptr(GPtrArray) tests = cla_stress_plan_tests(run->plan, run->system);
    if (tests->len == 0)
        return all;

    g_autoptr(GHashTable) series = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GHashTable) interrupted = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) contexts = cla_stress_plan_contexts(run->plan, run->system);

    for (guint i = 0; i < run->attempts->len; i++) {
        const ClaAttempt *attempt = run->attempts->pdata[i];

        if (attempt->ours)
            g_hash_table_add(interrupted, attempt->context);
    }
    for (guint i = 0; i < run->series->len; i++) {
        const ClaPoint *first = cla_series_point(run->series->pdata[i], 0);

        g_hash_table_insert(series, name_series(first->context, first->benchmark),
                            run->series->pdata[i]);
    }
    g_ptr_array_sort(contexts, cla_context_compare);
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        assess_context(all, run, context, series, g_hash_table_contains(interrupted, context->id));
    }
    return all;
}

ClaOutcome cla_stress_result_worst(const GPtrArray *all)
{
    ClaOutcome worst = CLA_OUTCOME_HELD;

    for (guint i = 0; i < all->len; i++)
        worst = MIN(worst, ((const ClaStressResult *) all->pdata[i])->outcome);
    return worst;
}
