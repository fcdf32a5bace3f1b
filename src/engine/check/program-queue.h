/* Deals the programs that cases share out to workers. On a CPU several compile side by side. */
#pragma once

#include "engine/job-loop.h"

/* Runs those @sweeps whose benchmark's cases share programs, a context at a time. Each has the
 * guessed @cost. */
void cla_program_queue_run(ClaJobLoop *loop, const GPtrArray *sweeps, double cost);
