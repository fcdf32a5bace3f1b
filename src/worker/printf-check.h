/* What kernels print. */
#pragma once

#include "worker/task.h"

/* Runs the steps, and fails the task unless they print exactly @expected. */
void cla_printf_check(ClaTask *task, const char *expected);
