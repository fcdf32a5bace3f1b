/* The roofline of one piece of hardware and precision at a time, as a chart or a table. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaRooflineView, cla_roofline_view, CLA, ROOFLINE_VIEW, GtkBox)

void cla_roofline_view_set_analysis(ClaRooflineView *self, ClaAnalysis *analysis);
