/* What went wrong in a row, with all that is on record of it. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

/* For a misbehaviour it has buttons, which activate win.diagnose and win.save-report with the row's
 * key. It keeps nothing of @row. */
GtkWidget *cla_failure_view_new(const ClaRow *row);

/* Each opens a dialog over @widget's window. */
void cla_failure_dialog_show(gpointer widget, const ClaRow *row);
void cla_failure_dialog_show_all(gpointer widget, ClaAnalysis *analysis);
