/* The results page: a notice while there are none, then the verdict over the cards, the roofline or
 * the comparison. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaResultsPage, cla_results_page, CLA, RESULTS_PAGE, GtkBox)

/* Replaces all results. @text is plain. */
void cla_results_page_show_notice(ClaResultsPage *self, const char *icon, const char *title,
                                  const char *text);

/* Shows a later moment of the same run, or the first one after a notice. */
void cla_results_page_show_outcome(ClaResultsPage *self, ClaAnalysis *analysis);

/* That of the selected card, or NULL. */
const char *cla_results_page_get_benchmark(ClaResultsPage *self);
