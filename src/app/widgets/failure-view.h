/* What went wrong in a row, with all that is on record of it. */
#pragma once

#include "analysis/cause-list.h"

#include <gtk/gtk.h>

/* For a misbehaviour it has buttons, which activate the window's actions with the row's key. Only
 * the row of @item has to be set. It keeps nothing of that. */
GtkWidget *cla_failure_view_new(const ClaListedCause *item);
