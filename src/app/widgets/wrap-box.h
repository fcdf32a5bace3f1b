/* Puts its children side by side, and begins another line where the next has no room. Those that
 * expand share what is left of their line. Give them to it with gtk_widget_set_parent(). */
#pragma once

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaWrapBox, cla_wrap_box, CLA, WRAP_BOX, GtkWidget)
