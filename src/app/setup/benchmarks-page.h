/* The page of Set Up that chooses benchmarks, sizes and cases. */
#pragma once

#include "app/setup/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaBenchmarksPage, cla_benchmarks_page, CLA, BENCHMARKS_PAGE,
                     AdwPreferencesPage)

GtkWidget *cla_benchmarks_page_new(ClaSetup *setup);
