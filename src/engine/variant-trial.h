/* Finds out whether an SDK does better with the kernels of a profile's rival than with its own. */
#pragma once

#include "engine/job-loop.h"

/* Has @fallback start with its rival if that is clearly faster for @sweep. The answer is remembered
 * for the SDK and its driver. If either side misbehaves, the sweep's jobs get a remark on that. */
void cla_variant_trial_run(ClaJobLoop *loop, const ClaSweep *sweep, ClaProfileFallback *fallback);
