/* The page of Set Up with the options of a run. */
#pragma once

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaOptionsPage, cla_options_page, CLA, OPTIONS_PAGE, AdwPreferencesPage)

/* The options that a stress test ignores are visible when @leader is. */
GtkWidget *cla_options_page_new(GtkWidget *leader);
