/* The names of contexts, benchmarks and cases in a plan, as the user typed them. */
#pragma once

#include "model/plan.h"

/* The names of those on offer, and of their families. The caller frees the result. */
GStrv cla_plan_list_valid_benchmarks(const ClaPlan *plan, const ClaSystem *system);

/* Turns the contexts, benchmarks and cases of @plan, as they were typed, into @system's names. */
void cla_plan_settle_names(ClaPlan *plan, const ClaSystem *system);

/* Fails, listing the valid names, if @plan names a context, benchmark or case that @system lacks.
 */
gboolean cla_plan_check(const ClaPlan *plan, const ClaSystem *system, GError **error);
