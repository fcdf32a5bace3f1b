/* Checks cases that share a program, because compiling is what they cost. A program that fails is
 * halved until one case is to blame. */
#pragma once

#include "engine/job-loop.h"

/* Runs the ClaSweep at @first in @sweeps, and those after it that share its program. Returns how
 * many those are in all; 0, having done nothing, if its benchmark's cases share none. */
guint cla_shared_program_run(ClaJobLoop *loop, const GPtrArray *sweeps, guint first);
