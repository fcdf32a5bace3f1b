/* The contexts to tick, grouped by hardware, and the SDKs that give none. */
#pragma once

#include "app/run-controller.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaContextList, cla_context_list, CLA, CONTEXT_LIST, GtkBox)

void cla_context_list_observe(ClaContextList *self, ClaRunController *controller);

/* Has it show the ticks that count in @view. */
void cla_context_list_set_view(ClaContextList *self, ClaView view);
