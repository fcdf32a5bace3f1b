/* Loading the one SDK that a worker sees. */
#pragma once

#include "model/attempt.h"
#include "worker/device.h"

/* The ClaDevice items of the vendor library @library, which the ICD loader must be set up to find.
 * If there are none, @outcome says why. The caller unrefs the array. */
GPtrArray *cla_sdk_enumerate(const char *library, ClaAttempt *outcome);
