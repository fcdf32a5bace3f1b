/* One topic's headline figures, in the flow box of results. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaCard, cla_card, CLA, CARD, GtkFlowBoxChild)

/* @topic is one of @outcome's. */
void cla_card_set_topic(ClaCard *self, ClaOutcome *outcome, const ClaTopic *topic);

const ClaTopic *cla_card_get_topic(ClaCard *self);
