/* What to run, and on what. It emits "changed" when that, or whether it can be run, changes. */
#pragma once

#include "app/setup/check-choices.h"
#include "app/setup/context-list.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaSidebar, cla_sidebar, CLA, SIDEBAR, AdwBin)

ClaContextList *cla_sidebar_get_contexts(ClaSidebar *self);
ClaCheckChoices *cla_sidebar_get_check_choices(ClaSidebar *self);

void cla_sidebar_show_choices(ClaSidebar *self, ClaRunKind kind);

/* As cla_context_list_set_system(), and offers the system's benchmarks. */
void cla_sidebar_set_system(ClaSidebar *self, const ClaSystem *system, char *const *pending);

void cla_sidebar_set_locked(ClaSidebar *self, gboolean locked);

ClaPreset cla_sidebar_get_preset(void);

/* Also ticks the preset's precisions. */
void cla_sidebar_set_preset(ClaSidebar *self, ClaPreset preset);

void cla_sidebar_add_matrix(ClaSidebar *self, const char *path);

/* Puts the choices for @plan's kind into it, apart from kernel files, and the ClaMatrix items that
 * it lists, unreferenced, into @matrices. Returns what the user must do before it can be run, or
 * NULL. */
const char *cla_sidebar_fill_plan(ClaSidebar *self, ClaPlan *plan, GPtrArray *matrices);
