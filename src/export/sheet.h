/* Lines of named cells for scripts, as CSV or as JSON. The CSV is that of RFC 4180, in UTF-8 and
 * with a decimal point in every locale. */
#pragma once

#include "analysis/analysis.h"

typedef struct ClaSheet ClaSheet;

/* Adds the columns and ends that line, and then adds the other lines. */
typedef void (*ClaSheetFunc)(ClaSheet *sheet, const ClaAnalysis *analysis);

/* It is for cla_sheet_put(), which frees it. */
typedef struct {
    char *text; /* NULL for a number */
    gboolean whole;
    gint64 count;
    double number;
} ClaCell;

ClaCell cla_cell_text(const char *text);
ClaCell cla_cell_count(gint64 count);

/* NAN is an empty cell, or null. */
ClaCell cla_cell_number(double number);

void cla_sheet_add_column(ClaSheet *sheet, const char *name);
void cla_sheet_put(ClaSheet *sheet, ClaCell cell);
void cla_sheet_end_line(ClaSheet *sheet);

/* The caller frees the result. */
char *cla_sheet_format_csv(ClaSheetFunc fill, const ClaAnalysis *analysis);

/* Adds an object for each line to @lines. */
void cla_sheet_add_json(ClaSheetFunc fill, const ClaAnalysis *analysis, JsonArray *lines);
