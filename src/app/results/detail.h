/* The selected result group at every size, as a chart or a table. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaDetail, cla_detail, CLA, DETAIL, GtkBox)

/* @group is one of @analysis's. */
void cla_detail_set_group(ClaDetail *self, ClaAnalysis *analysis, const ClaResultGroup *group);
