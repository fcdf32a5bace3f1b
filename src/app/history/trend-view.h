/* A figure of the user's choice through the stored runs, as a chart or a table. It emits "changed"
 * when the trend on show may have. */
#pragma once

#include "present/text/trend.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaTrendView, cla_trend_view, CLA, TREND_VIEW, GtkBox)

/* Keeps @summaries, of ClaRunSummary with the oldest first. @missing runs have yet to be read. */
void cla_trend_view_set(ClaTrendView *self, GPtrArray *summaries, guint missing);

/* NULL unless one is in view. It lasts until the next signal. */
const ClaTrend *cla_trend_view_get_trend(ClaTrendView *self);
