#include "analysis/statistics.h"

#include <math.h>

static int compare_doubles(gconstpointer pa, gconstpointer pb)
{
    double a = *(const double *) pa;
    double b = *(const double *) pb;

    return (a > b) - (a < b);
}

static double quantile(const GArray *samples, double share)
{
    if (samples->len == 0)
        return 0;

    g_autoptr(GArray) sorted = g_array_copy((GArray *) samples);
    double position = share * (samples->len - 1);
    guint below = (guint) position;

    g_array_sort(sorted, compare_doubles);
    double low = g_array_index(sorted, double, below);
    double high = g_array_index(sorted, double, MIN(below + 1, samples->len - 1));
    return low + (position - below) * (high - low);
}

double cla_statistics_median(const GArray *samples)
{
    return quantile(samples, 0.5);
}

double cla_statistics_least(const GArray *samples)
{
    return quantile(samples, 0);
}

double cla_statistics_most(const GArray *samples, guint aside)
{
    return quantile(samples, aside ? 1 - (double) aside / (samples->len - 1) : 1);
}

double cla_statistics_spread(const GArray *samples)
{
    double median = cla_statistics_median(samples);

    return median > 0 ? (quantile(samples, 0.75) - quantile(samples, 0.25)) / median : 0;
}

ClaEstimate cla_statistics_trim(const GArray *times, double share)
{
    g_autoptr(GArray) sorted = g_array_copy((GArray *) times);
    guint count = times->len;
    guint kept = count - (guint) (share * count + 1e-9);
    double kept_sum = 0;
    double sum = 0;
    double squares = 0;

    g_array_sort(sorted, compare_doubles);

    double fastest = count ? g_array_index(sorted, double, 0) : 0;

    if (!(fastest > 0))
        return (ClaEstimate){0};
    for (guint i = 0; i < count; i++) {
        double excess = log(g_array_index(sorted, double, MIN(i, kept - 1)) / fastest);

        kept_sum += i < kept ? excess : 0;
        sum += excess;
        squares += excess * excess;
    }
    return (ClaEstimate){fastest * exp(kept_sum / kept),
                         kept > 1 ? MAX(squares - sum * sum / count, 0) * count / kept / (kept - 1)
                                  : 0};
}
