/* What changed from the baseline to one of the later runs, or how several hosts stand. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaChangesView, cla_changes_view, CLA, CHANGES_VIEW, GtkBox)

/* @analysis is of several runs. */
void cla_changes_view_set_analysis(ClaChangesView *self, ClaAnalysis *analysis);
