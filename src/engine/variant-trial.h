/* Finds out whether an SDK does better with the kernels of a profile's rival than with its own. */
#pragma once

#include "engine/job-loop.h"

/* Has @fallback start with its rival if that is clearly faster for @sweep, or with that one's
 * rival likewise. The answers are remembered for the SDK and its driver. Returns the ClaAttempt
 * items of a side that misbehaved, if any, for cla_variant_trial_conclude(). The caller unrefs the
 * array. */
GPtrArray *cla_variant_trial_run(ClaJobLoop *loop, const ClaSweep *sweep,
                                 ClaProfileFallback *fallback);

/* Records those @failures, unless the sweep's @first attempt shows a misbehaviour itself. */
void cla_variant_trial_conclude(ClaJobLoop *loop, const GPtrArray *failures,
                                const ClaAttempt *first);
