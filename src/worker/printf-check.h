/* What kernels print. */
#pragma once

#include "worker/task.h"

/* Runs the steps, and fails the task unless they print exactly @expected. */
void cla_printed_check(ClaTask *task, const char *expected);
