/* Profiles choose each benchmark's kernels and their parameters. They are the files of
 * data/profiles. */
#pragma once

#include "core/attempt.h"

/* In alphabetical order. The caller frees the result. */
GStrv cla_profile_list(void);

/* Fails, listing the valid names, unless @name is a profile's. */
gboolean cla_profile_check(const char *name, GError **error);

/* The value of @key in the header of the profile @name, or NULL. The caller frees the result. */
char *cla_profile_read(const char *name, const char *key);

/* Whether that value, a list, holds @item. */
gboolean cla_profile_has(const char *name, const char *key, const char *item);

/* The profiles to try, from @first on, until one fits. The caller frees the result. */
GStrv cla_profile_chain(const char *first);

/* Sets @job's profile, variant and parameters from the profile @name. */
void cla_profile_apply(const char *name, ClaJob *job);
