/* Robust summaries of timing samples, which are GArrays of double. Each gives 0 for no samples. */
#pragma once

#include <glib.h>

double cla_statistics_median(const GArray *samples);
double cla_statistics_least(const GArray *samples);

/* The largest but for @aside of them, which is 0 or less than their number. */
double cla_statistics_most(const GArray *samples, guint aside);

/* The interquartile range, as a share of the median. */
double cla_statistics_spread(const GArray *samples);

typedef struct {
    double centre;  /* a geometric mean */
    double scatter; /* the variance of its logarithm, times the number of samples */
} ClaEstimate;

/* The mean of @times without the slowest @share of them. Those still count in the scatter, as if
 * they were the slowest that is kept, which is Tukey and McLaughlin's way for a trimmed mean. */
ClaEstimate cla_statistics_trim(const GArray *times, double share);
