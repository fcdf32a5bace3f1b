/* One context's stress tests, in sentences and over time. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaTimelineView, cla_timeline_view, CLA, TIMELINE_VIEW, GtkBox)

/* It keeps @analysis, which has an result of @context. */
void cla_timeline_view_set(ClaTimelineView *self, ClaAnalysis *analysis, const ClaContext *context);
