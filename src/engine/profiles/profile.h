/* Profiles choose each benchmark's kernels and their parameters. They are the files of
 * data/profiles. */
#pragma once

#include "model/attempt.h"

#define CLA_PROFILE_HEADER "profile"

/* In alphabetical order. The caller frees the result. */
GStrv cla_profile_list(void);

/* Fails, listing the valid names, unless @name is a profile's. */
gboolean cla_profile_check(const char *name, GError **error);

/* Reads the profile @name anew, for the other functions here too. The caller unrefs the result, and
 * does not change it. */
GKeyFile *cla_profile_reload(const char *name, GError **error);

/* The items of a @value that is a list. The caller frees the result. */
GStrv cla_profile_split(const char *value);

/* The value of @key in the header of the profile @name, or NULL. The caller frees the result. */
char *cla_profile_read(const char *name, const char *key);

/* Whether that value, a list, holds @item. */
gboolean cla_profile_has(const char *name, const char *key, const char *item);

/* @first, the profile that its @key names, and so on. The caller frees the result. */
GStrv cla_profile_chain(const char *first, const char *key);

/* Sets @job's profile, variant and parameters from the profile @name. */
void cla_profile_apply(const char *name, ClaJob *job);
