/* The selected result group at its headline size and at every size, as charts or a table. */
#pragma once

#include "analysis/analysis.h"
#include "app/results/group-list.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaDetail, cla_detail, CLA, DETAIL, GtkBox)

/* @group is one of @analysis's. */
void cla_detail_set_group(ClaDetail *self, ClaAnalysis *analysis, const ClaResultGroup *group);

/* Gives it the controls of the @list that chooses for it, which is in @flap. */
void cla_detail_attach(ClaDetail *self, ClaGroupList *list, AdwFlap *flap);
