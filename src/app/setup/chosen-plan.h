/* The user's choices as a plan. An error says what they must change. */
#pragma once

#include "app/views.h"

/* Adds the variables and the timeout, which is all that discovery needs. */
gboolean cla_chosen_plan_fill_discovery(ClaPlan *plan, GError **error);

/* Whether the user's kernels replace what a run from @view would do. */
gboolean cla_chosen_plan_takes_kernels(ClaView view);

/* Adds all the choices for @plan's kind but the files and the tuning. It has its matrices already.
 */
gboolean cla_chosen_plan_fill(ClaPlan *plan, const ClaSystem *system, GError **error);

/* Adds only the contexts, with @local those of this machine alone, and what discovery needs. */
gboolean cla_chosen_plan_fill_contexts(ClaPlan *plan, const ClaSystem *system, gboolean local,
                                       GError **error);

/* Has @plan run on just those hosts of @system that have one of its contexts. */
void cla_chosen_plan_settle_hosts(ClaPlan *plan, const ClaSystem *system);
