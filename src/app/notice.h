/* What a page shows until it has results: how the search for SDKs is going, and then the contexts
 * to tick, what a run would do, and the button that starts it. */
#pragma once

#include "app/setup/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaNotice, cla_notice, CLA, NOTICE, AdwBin)

void cla_notice_observe(ClaNotice *self, ClaSetup *setup, ClaView view);

/* Adds @widget below the button. It shows only while there is an SDK. */
void cla_notice_append(ClaNotice *self, GtkWidget *widget);
