/* The results page: a notice while there are none, then the verdict over the cards, the roofline or
 * the comparison. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaResults, cla_results, CLA, RESULTS, GtkBox)

/* Replaces all results. @text is plain. */
void cla_results_show_notice(ClaResults *self, const char *icon, const char *title,
                             const char *text);

/* Shows a later moment of the same run, or the first one after a notice. */
void cla_results_show_outcome(ClaResults *self, ClaOutcome *outcome);

/* That of the selected card, or NULL. */
const char *cla_results_get_benchmark(ClaResults *self);
