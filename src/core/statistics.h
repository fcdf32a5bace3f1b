/* Robust summaries of timing samples, which are GArrays of double. Each gives 0 for no samples. */
#pragma once

#include <glib.h>

double cla_statistics_median(const GArray *samples);

/* The interquartile range, as a share of the median. */
double cla_statistics_spread(const GArray *samples);
