/* The line at the foot of the window: what is going on or would be run, with the buttons that go
 * on from there. */
#pragma once

#include "app/setup/setup.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaFooter, cla_footer, CLA, FOOTER, GtkBox)

/* @preview is that of the page in view. */
void cla_footer_show(ClaFooter *self, const ClaRunState *state, const ClaPreview *preview);
