/* The page that opens: the answers for each piece of hardware, or a notice while there are none. It
 * emits "show-figure" (row) when the user wants to see more of a row, and with NULL for all
 * results. */
#pragma once

#include "app/examination.h"
#include "app/setup/setup.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaOverviewPage, cla_overview_page, CLA, OVERVIEW_PAGE, GtkBox)

void cla_overview_page_observe(ClaOverviewPage *self, ClaSetup *setup, ClaExamination *examination);
