/* Keeping a stress test's operation running. */
#pragma once

#include "worker/timing.h"

/* Runs @operation for its job's duration, or until the task fails, and sends points meanwhile. */
void cla_stress_loop_run(const ClaOperation *operation);
