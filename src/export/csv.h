/* Runs as CSV: RFC 4180, UTF-8, a decimal point in every locale, one row per measurement. */
#pragma once

#include "core/row.h"

/* The header, then the rows of each ClaRun in @runs. If @benchmarks lists names of benchmarks or
 * families, other rows are left out; it may be NULL. The caller frees the result. */
char *cla_csv_format(const GPtrArray *runs, char *const *benchmarks);
