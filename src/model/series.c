#include "model/series.h"

#include <math.h>

static const ClaField cla_point_fields[] = {
    CLA_FIELD(ClaPoint, context, LINE, NULL),
    CLA_FIELD(ClaPoint, benchmark, LINE, NULL),
    CLA_FIELD(ClaPoint, time, NUMBER, NULL),
    CLA_FIELD(ClaPoint, seconds, NUMBER, NULL),
    CLA_FIELD(ClaPoint, work, NUMBER, NULL),
    CLA_FIELD(ClaPoint, rest, NUMBER, NULL),
    CLA_FIELD(ClaPoint, taken, NUMBER, NULL),
    CLA_FIELD(ClaPoint, standstill, NUMBER, NULL),
    CLA_FIELD(ClaPoint, unwatched, NUMBER, NULL),
    CLA_FIELD(ClaPoint, unread, NUMBER, NULL),
    CLA_FIELD(ClaPoint, fastest, NUMBER, NULL),
    CLA_FIELD(ClaPoint, slowest, NUMBER, NULL),
    CLA_FIELD(ClaPoint, checks, INTEGER, NULL),
    CLA_FIELD(ClaPoint, errors, INTEGER, NULL),
    CLA_FIELD(ClaPoint, offset, INTEGER, NULL),
    CLA_FIELD(ClaPoint, bits, INTEGER, NULL),
    CLA_FIELD(ClaPoint, failures, INTEGER, NULL),
    CLA_FIELD(ClaPoint, temperature, READING, NULL),
    CLA_FIELD(ClaPoint, clock, READING, NULL),
    CLA_FIELD(ClaPoint, power, READING, NULL),
    CLA_FIELD(ClaPoint, limits, BITS, cla_limit_names),
    CLA_FIELD(ClaPoint, precision, ENUM, cla_precision_names),
    CLA_FIELD(ClaPoint, counters, RECORD, &cla_counters_type),
};
CLA_DEFINE_RECORD(ClaPoint, cla_point);

static const ClaField cla_points_fields[] = {
    CLA_FIELD(ClaPoints, points, RECORDS, &cla_point_type),
};
CLA_DEFINE_RECORD(ClaPoints, cla_points);

static const ClaField cla_series_fields[] = {
    CLA_FIELD(ClaSeries, points, RECORDS, &cla_point_type),
    CLA_FIELD(ClaSeries, span, INTEGER, NULL),
    CLA_FIELD(ClaSeries, filled, INTEGER, NULL),
    CLA_FIELD(ClaSeries, first_wrong, RECORD, &cla_point_type),
    CLA_FIELD(ClaSeries, first_counted, RECORD, &cla_point_type),
    CLA_FIELD(ClaSeries, opening, RECORDS, &cla_point_type),
    CLA_FIELD(ClaSeries, recent, RECORDS, &cla_point_type),
    CLA_FIELD(ClaSeries, worst_second, RECORDS, &cla_point_type),
    CLA_FIELD(ClaSeries, worst_short, RECORDS, &cla_point_type),
    CLA_FIELD(ClaSeries, worst_long, RECORDS, &cla_point_type),
};
CLA_DEFINE_RECORD(ClaSeries, cla_series);

static double blend(double earlier, double later, double weight)
{
    return earlier > 0 && later > 0 ? (weight * earlier + later) / (weight + 1)
                                    : fmax(earlier, later);
}

/* Counts come from files too. */
static gint64 add_counts(gint64 a, gint64 b)
{
    return MIN(a + b, G_MAXINT64 / 2);
}

double cla_point_slowest_rate(const ClaPoint *point)
{
    if (point->slowest > 0)
        return point->slowest;
    return point->seconds >= CLA_POINT_LEAST_SECONDS ? cla_point_rate(point) : 0;
}

void cla_point_add(ClaPoint *point, const ClaPoint *later, double weight)
{
    double own = cla_point_slowest_rate(point);
    double other = cla_point_slowest_rate(later);

    point->slowest = own > 0 && other > 0 ? MIN(own, other) : MAX(own, other);
    point->fastest = MAX(point->fastest, later->fastest);
    point->standstill = MAX(point->standstill, later->standstill);
    point->unwatched = MAX(point->unwatched, later->unwatched);
    point->unread = MAX(point->unread, later->unread);
    point->rest += later->rest;
    point->taken += later->taken;
    if (point->bits == 0)
        point->offset = later->offset;
    point->time = later->time;
    point->seconds += later->seconds;
    point->work += later->work;
    point->checks = add_counts(point->checks, later->checks);
    point->errors = add_counts(point->errors, later->errors);
    point->failures = add_counts(point->failures, later->failures);
    point->bits |= later->bits;
    point->temperature = fmax(point->temperature, later->temperature);
    point->clock = blend(point->clock, later->clock, weight);
    point->power = blend(point->power, later->power, weight);
    point->limits |= later->limits;
    point->precision = later->precision ? later->precision : point->precision;
    cla_counters_add(point->counters, later->counters);
}

ClaPoint *cla_series_sum(const ClaSeries *series, guint first, guint end)
{
    ClaPoint *sum = cla_record_copy(cla_series_point(series, first));

    for (guint i = first + 1; i < end; i++)
        cla_point_add(sum, cla_series_point(series, i), i - first);
    return sum;
}

static ClaSeries *find_or_begin(GPtrArray *all, const ClaPoint *point)
{
    for (guint i = all->len; i-- > 0;) {
        const ClaPoint *first = cla_series_point(all->pdata[i], 0);

        if (g_str_equal(first->context, point->context) &&
            g_str_equal(first->benchmark, point->benchmark))
            return all->pdata[i];
    }

    ClaSeries *series = cla_series_new();
    series->span = series->filled = 1;
    g_ptr_array_add(all, series);
    return series;
}

static void halve(ClaSeries *series)
{
    g_autoptr(GPtrArray) old = series->points;
    GPtrArray *joined = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; i < old->len; i += 2)
        g_ptr_array_add(joined, cla_series_sum(series, i, i + 2));
    series->points = joined;
    series->span = series->filled = 2 * series->span;
}

ClaSeries *cla_series_add(GPtrArray *all, const ClaPoint *point)
{
    g_return_val_if_fail(all != NULL && point != NULL, NULL);

    ClaSeries *series = find_or_begin(all, point);

    if (point->errors > 0 && series->first_wrong->errors == 0)
        cla_record_set(&series->first_wrong, point);
    if (cla_counters_rose(point->counters) && !cla_counters_rose(series->first_counted->counters))
        cla_record_set(&series->first_counted, point);
    if (series->filled < series->span) {
        /* Another thread may be looking at the old one. */
        g_autoptr(ClaPoint) last = series->points->pdata[series->points->len - 1];
        ClaPoint *longer = series->points->pdata[series->points->len - 1] = cla_record_copy(last);

        cla_point_add(longer, point, series->filled++);
        return series;
    }
    if (series->points->len == CLA_SERIES_MAX_POINTS)
        halve(series);
    g_ptr_array_add(series->points, cla_record_ref(point));
    series->filled = 1;
    return series;
}
