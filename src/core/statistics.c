#include "core/statistics.h"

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

double cla_statistics_spread(const GArray *samples)
{
    double median = cla_statistics_median(samples);

    return median > 0 ? (quantile(samples, 0.75) - quantile(samples, 0.25)) / median : 0;
}
