/* The line at the foot of the window: what is going on, or which run is on show, with the buttons
 * that go on from there. */
#pragma once

#include "app/setup/setup.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaFooter, cla_footer, CLA, FOOTER, GtkBox)

/* Tells what is going on; or else of the run in @model; or if that is NULL, of @preview. */
void cla_footer_show(ClaFooter *self, const ClaRunState *state, const ClaViewModel *model,
                     const ClaPreview *preview);
