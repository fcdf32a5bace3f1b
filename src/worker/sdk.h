/* Loading the one SDK that a worker sees. */
#pragma once

#include "model/attempt.h"
#include "worker/device.h"

/* The ClaDevice items of the vendor library @library, which the ICD loader must be set up to find.
 * If there are none, @outcome says why. The caller unrefs the array. */
GPtrArray *cla_sdk_enumerate(const char *library, ClaAttempt *outcome);

/* Likewise for all that the loader offers, in its order; to have none is no failure. @library may
 * be empty. Each device gets the properties CL_PLATFORM_VENDOR, platform_index, device_index and
 * is_default. */
GPtrArray *cla_sdk_survey(const char *library, ClaAttempt *outcome);
