/* Carrying out a plan to tune. It records one attempt for each benchmark, precision and context: a
 * measurement of the settings that then apply, whose detail says what was found. */
#pragma once

#include "engine/job-loop.h"

/* Blocks until the plan is done or cancelled. Each winner is stored as soon as it is sure. */
void cla_tune(ClaJobLoop *loop);
