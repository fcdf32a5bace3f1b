/* Exporting from the window, without blocking it. */
#pragma once

#include "core/run.h"

#include <adwaita.h>

/* Writes @run as it is now to @path, and says in @toasts or in a dialog how that went. */
void cla_saving_export_csv(AdwToastOverlay *toasts, ClaRun *run, const char *path);
