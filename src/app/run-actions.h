/* The window's actions that start, stop and steer runs. */
#pragma once

#include "app/window.h"

void cla_run_actions_attach(ClaWindow *window);
