/* The roofs over a figure: what its hardware was measured to do at best, and could do at all. */
#pragma once

#include "model/row.h"

/* Gives each of @rows, which are of a run on @system, its intensity, peaks and share, and flags
 * those that are implausible. */
void cla_roofs_assess(const GPtrArray *rows);

/* The GFLOP/s of @row, which has an intensity. */
double cla_roof_flops(const ClaRow *row);

/* Whether the benchmark of @row, which has one, is what a roof is measured with. */
gboolean cla_roof_is_set_by(const ClaRow *row);
