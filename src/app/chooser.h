/* Asking the user for a file. */
#pragma once

#include <gtk/gtk.h>

/* Called with the window and the path, unless the user cancels or the window has gone. */
typedef void (*ClaChosen)(GtkWindow *window, const char *path);

void cla_chooser_open_matrix(GtkWindow *window, ClaChosen chosen);
void cla_chooser_save_csv(GtkWindow *window, const char *name, ClaChosen chosen);
