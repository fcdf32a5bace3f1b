/* Large figures side by side, each with what it is of. */
#pragma once

#include <gtk/gtk.h>

/* Fills the tile at @index of @box, a ClaWrapBox, and adds it if it is the next. */
void cla_read_outs_set(GtkWidget *box, guint index, const char *title, const char *value,
                       gboolean alarms);

/* Removes the tiles from the one at @first on. */
void cla_read_outs_truncate(GtkWidget *box, guint first);
