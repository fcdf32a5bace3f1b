/* The selected topic at every size, as a chart or a table. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaDetail, cla_detail, CLA, DETAIL, GtkBox)

/* @topic is one of @outcome's. */
void cla_detail_set_topic(ClaDetail *self, ClaOutcome *outcome, const ClaTopic *topic);
