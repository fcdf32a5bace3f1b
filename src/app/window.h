/* The main window, which ties the sidebar and the results to the backend. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaWindow, cla_window, CLA, WINDOW, AdwApplicationWindow)

/* Starts looking for SDKs, those at @icd_paths too, which may be NULL. */
GtkWindow *cla_window_new(GtkApplication *application, char *const *icd_paths);

/* Shows the runs in the files at @paths together, and adds them to the history. */
void cla_window_open(ClaWindow *self, char **paths);
