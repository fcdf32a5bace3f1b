/* Taking an operation's samples, and taking them again if other programs got in the way. */
#pragma once

#include "worker/timing.h"

/* Warms @operation up, whose first run took @first_seconds, and gives the task's attempt its
 * samples and their disturbance. The outputs are then those that timed batches wrote. Returns the
 * size of the batches. */
guint cla_sampling_run(const ClaOperation *operation, double first_seconds);
