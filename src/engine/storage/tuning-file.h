/* The user's file of tunings, which several processes may change at once. */
#pragma once

#include "model/plan.h"

/* Appends the stored ClaTuning items to @tunings. A missing file has none. */
gboolean cla_tuning_load(GPtrArray *tunings, GError **error);

/* The file's text for @tunings. The caller frees the result. */
char *cla_tuning_format(const GPtrArray *tunings);

/* Replaces the one for the same context, benchmark, precision and forced profile. */
gboolean cla_tuning_save(const ClaTuning *tuning, GError **error);

/* Whether @tuning is among what @plan names; a list that is empty names everything. */
gboolean cla_tuning_is_named(const ClaTuning *tuning, const ClaPlan *plan);

/* Forgets those that @plan names, and counts them. A damaged file is moved aside. */
gboolean cla_tuning_reset(const ClaPlan *plan, guint *count, GError **error);
