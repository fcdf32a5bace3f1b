/* A run's failures, one view for each cause, the gravest first. */
#pragma once

#include "analysis/analysis.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaFailureList, cla_failure_list, CLA, FAILURE_LIST, AdwBin)

/* Keeps @analysis, which may be NULL. A view stays as the user left it unless its cause has
 * changed.
 */
void cla_failure_list_set(ClaFailureList *self, ClaAnalysis *analysis);

/* Puts @head above the failures, with which it scrolls. */
void cla_failure_list_set_head(ClaFailureList *self, GtkWidget *head);

/* Opens a dialog over @widget's window, with @row of @analysis, or with NULL all its causes. */
void cla_failure_dialog_show(gpointer widget, ClaAnalysis *analysis, const ClaRow *row);

/* The toast overlay of such a dialog, if one covers @widget's window; or else @widget. */
GtkWidget *cla_failure_dialog_find_front(gpointer widget);
