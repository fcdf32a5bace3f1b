/* Which profile applies to each context and why, and the user's tuning. */
#pragma once

#include "analysis/analysis.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaTuningView, cla_tuning_view, CLA, TUNING_VIEW, AdwBin)

/* Shows the tuning as it is stored now, and what @search found, unless that is NULL. */
void cla_tuning_view_show(ClaTuningView *self, const ClaSystem *system, const ClaAnalysis *search);

/* Adds the time to search for and, unless the user has put it aside for runs, the stored tuning. */
gboolean cla_tuning_view_fill_plan(ClaTuningView *self, ClaPlan *plan, GError **error);
