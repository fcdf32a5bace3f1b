/* The sheets that runs are exported as. */
#pragma once

#include "export/sheet.h"

/* A line for each row of each run in turn. */
void cla_csv_fill_rows(ClaSheet *sheet, const ClaAnalysis *analysis);

/* A line for each point of the runs' series. */
void cla_csv_fill_series(ClaSheet *sheet, const ClaAnalysis *analysis);

/* For a spreadsheet: a line for each result group at its headline size, and a column for each
 * context. */
void cla_csv_fill_summary(ClaSheet *sheet, const ClaAnalysis *analysis);

/* The CSV of whichever sheet the run's kind has. The caller frees the result. */
char *cla_csv_format(const ClaAnalysis *analysis);
