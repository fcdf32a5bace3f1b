/* One result group's headline figures, in the flow box of results. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaCard, cla_card, CLA, CARD, GtkFlowBoxChild)

/* @group is one of @analysis's. */
void cla_card_set_group(ClaCard *self, ClaAnalysis *analysis, const ClaResultGroup *group);

const ClaResultGroup *cla_card_get_group(ClaCard *self);
