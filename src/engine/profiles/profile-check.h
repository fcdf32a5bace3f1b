/* What a profile may say. A value that the kernels are not written for would make them fail to
 * build or compute wrongly, which would look like a fault of the SDK. */
#pragma once

#include "model/system.h"

/* Reads every profile anew. Fails, naming the profile and the key, unless each suits all of
 * @system's benchmarks. */
gboolean cla_profiles_check(const ClaSystem *system, GError **error);
