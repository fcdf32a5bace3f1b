/* The user's choices as a command of clarena-cli. */
#pragma once

#include "app/setup/setup.h"

/* The command that does what a run or a check would now, which must be possible. The caller frees
 * the result. */
char *cla_command_line_format(ClaSetup *setup, ClaView view);
