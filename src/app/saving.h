/* Writing files without holding up the window. Each says on @toasts that it is done, or in a dialog
 * why not. */
#pragma once

#include "app/outcome.h"

#include <adwaita.h>

/* Takes @contents. */
void cla_saving_export(AdwToastOverlay *toasts, const char *path, char *contents);

/* The bug report of @row, which is of @outcome, goes into a new folder under @parent. */
void cla_saving_save_report(AdwToastOverlay *toasts, ClaOutcome *outcome, const ClaRow *row,
                            const char *parent);

void cla_saving_clear_caches(AdwToastOverlay *toasts);
