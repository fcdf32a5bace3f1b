/* The actions that record another program's kernels. */
#pragma once

#include "app/window.h"

void cla_capture_actions_attach(ClaWindow *window);
