/* Asking the user for a file. */
#pragma once

#include <gtk/gtk.h>

/* Called with the window and the path, unless the user cancels or the window has gone. */
typedef void (*ClaChosen)(GtkWindow *window, const char *path);
typedef void (*ClaAllChosen)(GtkWindow *window, char **paths);

/* The path of a chosen or dropped file, or for messages its address if it has none. The caller
 * frees the result. */
char *cla_file_chooser_path(GFile *file);

void cla_file_chooser_open_matrix(GtkWindow *window, ClaChosen chosen);
void cla_file_chooser_open_runs(GtkWindow *window, ClaAllChosen chosen);
void cla_file_chooser_open_sdk(GtkWindow *window, ClaChosen chosen);
void cla_file_chooser_save(GtkWindow *window, const char *title, const char *name,
                           ClaChosen chosen);
void cla_file_chooser_open_kernel(GtkWindow *window, ClaChosen chosen);
void cla_file_chooser_select_folder(GtkWindow *window, const char *title, ClaChosen chosen);
