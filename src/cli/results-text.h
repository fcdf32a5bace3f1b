/* A run's results as text for people. */
#pragma once

#include "analysis/analysis.h"

/* A table for each piece of hardware, the sparse formats' ranking, the reasons for missing figures
 * and the verdict. The caller frees the result. */
char *cla_figures_format(const ClaOutcome *outcome);

/* Appends the details of @rows: first the remarks, and then each misbehaviour. */
void cla_figures_add_reasons(GString *text, const GPtrArray *rows);

/* A line for each row, with its figure and its detail. The caller frees the result. */
char *cla_figures_format_lines(const ClaOutcome *outcome);
