/* What went wrong in a row, with all that is on record of it. */
#pragma once

#include "core/row.h"

#include <gtk/gtk.h>

/* For a misbehaviour it has buttons, which activate win.diagnose and win.save-report with the row's
 * key. It keeps nothing of @row. */
GtkWidget *cla_failure_view_new(const ClaRow *row);

/* Opens a dialog over @widget's window that lists @rows. */
void cla_failures_show(gpointer widget, const ClaRow *const *rows, guint count);
