/* A ClaTable, with its notes below it. A failure in it is a button that opens its details. */
#pragma once

#include "analysis/analysis.h"
#include "present/table/table.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaTableView, cla_table_view, CLA, TABLE_VIEW, GtkBox)

/* Takes @table, and keeps @analysis, unless it is NULL, for the table to point into. */
void cla_table_view_set(ClaTableView *self, ClaTable *table, ClaAnalysis *analysis);
