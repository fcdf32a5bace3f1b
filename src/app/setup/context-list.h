/* The contexts to choose from, grouped by hardware, and the SDKs that give none. It emits "changed"
 * when the user's choice does. */
#pragma once

#include "analysis/analysis.h"

#include <gtk/gtk.h>

G_DECLARE_FINAL_TYPE(ClaContextList, cla_context_list, CLA, CONTEXT_LIST, GtkBox)

/* @pending, which may be NULL, lists the SDKs that have yet to answer. */
void cla_context_list_set_system(ClaContextList *self, const ClaSystem *system,
                                 char *const *pending);

/* Marks how each context has fared in @analysis, and that @busy, which may be NULL, is at work. */
void cla_context_list_show_states(ClaContextList *self, const ClaAnalysis *analysis,
                                  const ClaContext *busy);

void cla_context_list_set_locked(ClaContextList *self, gboolean locked);

/* Appends the ids of the chosen contexts to @plan. */
void cla_context_list_fill_plan(ClaContextList *self, ClaPlan *plan);
