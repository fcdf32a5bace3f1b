/* The roofs over a figure: what its hardware was measured to do at best, and could do at all. */
#pragma once

#include "model/row.h"

/* Gives each of @rows, which are of a run on @system, its intensity, peaks and share, and flags
 * those that are implausible. */
void cla_roofs_assess(const ClaSystem *system, const GPtrArray *rows);

/* The GFLOP/s of @row, which has an intensity. */
double cla_roof_flops(const ClaRow *row);

/* What a share of @row is a share of: "of peak" or "of bandwidth". */
const char *cla_roof_label(const ClaRow *row);

/* "87%", or "" if @row has no share. The caller frees the result. */
char *cla_roof_share(const ClaRow *row);
