/* `run --resume`. */
#pragma once

#include "cli/run/run-options.h"

/* Finishes the run at @path. @own_option is one of `run`'s own that would change the plan, or NULL.
 */
ClaExit cla_command_resume(ClaRunOptions *options, const char *path, const char *own_option);
