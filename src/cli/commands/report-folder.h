/* Saving a bug report from the command line. */
#pragma once

#include "analysis/causes.h"
#include "engine/diagnose/replay.h"

/* Writes the report of @cause, a cause in @run, under @parent, and prints its folder. It says what
 * came of the reproducer, which with no @replay is not tried, and where to send the report. */
gboolean cla_report_folder_save(const ClaRun *run, const ClaCause *cause, const char *parent,
                                ClaReproducerOptions *replay, GError **error);
