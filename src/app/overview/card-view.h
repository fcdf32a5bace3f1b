/* A card's tiles or its bars, each line of which is a button. It emits "show-figure" (row). */
#pragma once

#include "present/chart/card-drawing.h"
#include "present/document/document.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaCardView, cla_card_view, CLA, CARD_VIEW, GtkWidget)

/* It keeps @document, which @card is of. It hides if that is NULL, or has no such @part. */
void cla_card_view_set(ClaCardView *self, ClaDocument *document, const ClaCard *card,
                       ClaCardPart part);
