/* Taking an operation's samples, and taking them again if other programs got in the way. */
#pragma once

#include "worker/timing.h"

/* Warms up @operation, which has run once, and gives the task's attempt its samples and their
 * disturbance. Returns the size of the batches. */
guint cla_sampling_run(const ClaOperation *operation);
