/* The page of Set Up with the user's matrices and kernels. */
#pragma once

#include "app/setup/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaFilesPage, cla_files_page, CLA, FILES_PAGE, AdwPreferencesPage)

GtkWidget *cla_files_page_new(ClaSetup *setup);
