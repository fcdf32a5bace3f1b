/* Profiles choose each benchmark's kernels and their parameters. They are the files of
 * data/profiles, and are matched on the hardware, never on the SDK. */
#pragma once

#include "core/attempt.h"
#include "core/system.h"

/* Fails, listing the valid names, unless @name is a profile's. */
gboolean cla_profile_check(const char *name, GError **error);

/* The profiles to try on @context until one fits: the first is @forced, unless that is empty. The
 * caller frees the result. */
GStrv cla_profile_chain(const ClaContext *context, const char *forced);

/* Whether the profile @name is one of last resort. */
gboolean cla_profile_is_fallback(const char *name);

/* Sets @job's profile, variant and parameters from the profile @name. */
void cla_profile_apply(const char *name, ClaJob *job);
