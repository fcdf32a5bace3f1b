/* The job generator of a hunt: generated kernels for the plan's duration, which its contexts share.
 *
 * Each cause gets a row whose case names its features, and whose job has the shrunk kernel. The
 * kernels that passed get one row, whose size is their number. */
#pragma once

#include "engine/job-loop.h"

/* The case of that row. The job in a report of progress has it too, with their number so far. */
#define CLA_HUNT_PASSED "passed"

/* The case of a like row, for the kernels that failed only once. */
#define CLA_HUNT_UNCONFIRMED "unconfirmed"

/* Makes @plan a hunt of the usual duration and timeout, with a new seed. */
void cla_hunt_prepare_plan(ClaPlan *plan);

void cla_hunt(ClaJobLoop *loop);
