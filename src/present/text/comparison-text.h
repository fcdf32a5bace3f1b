/* Ratios, and what changed between two runs, in words. */
#pragma once

#include "analysis/comparison.h"

/* "0.85×", with enough decimals never to be 0. The caller frees the result. */
char *cla_ratio_format(double ratio);

/* "1.12× (1.05 to 1.20)", or "too noisy to tell". The caller frees the result. */
char *cla_ratio_describe(ClaRatio ratio);

/* "faster", "slower" or "too close to call". */
const char *cla_speed_change_label(ClaSpeedChange change);

const char *cla_change_label(ClaChangeKind kind);

/* Its label, or for another change of status what that is. The caller frees the result. */
char *cla_change_describe(const ClaChange *change);

/* "pocl/cpu, driver: 3.1 → 7.1". The caller frees each result. */
char *cla_difference_describe(const ClaDifference *difference);

/* All of it in a few sentences. */
char *cla_verdict_of_comparison(const ClaComparison *comparison);
