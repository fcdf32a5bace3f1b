/* Carrying out a plan to check: everything once, untimed, and then the diagnosis of what failed. */
#pragma once

#include "engine/job-loop.h"

/* Blocks until the plan is done or cancelled. */
void cla_check(ClaJobLoop *loop);
