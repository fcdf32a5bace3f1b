/* `run --resume`. */
#pragma once

#include "cli/run/run-options.h"

/* Finishes the run at @path. */
ClaExit cla_command_resume(ClaRunOptions *options, const char *path);
