/* Trying a program. The contexts take turns: a first one that fills the caches, the timed rounds,
 * and a last one in which the layer waits for each command, to see where the time goes. */
#pragma once

#include "engine/job-loop.h"

void cla_try(ClaJobLoop *loop);
