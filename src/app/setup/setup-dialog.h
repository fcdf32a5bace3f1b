/* The Set Up dialog, in which everything about a run is chosen. */
#pragma once

#include "app/setup/setup.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaSetupDialog, cla_setup_dialog, CLA, SETUP_DIALOG, AdwWindow)

/* It only hides when it is closed. */
ClaSetupDialog *cla_setup_dialog_new(ClaSetup *setup);

/* Has it tell what a run from @view would do, and turns to @page unless that is NULL: "contexts",
 * "benchmarks", "files" or "options". */
void cla_setup_dialog_prepare(ClaSetupDialog *self, ClaView view, const char *page);
