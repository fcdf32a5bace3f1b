/* The window's actions that make something of a failure: a report, a replay of its reproducer, or a
 * smaller kernel. Each takes the key of its row. */
#pragma once

#include "app/window.h"

void cla_failure_actions_attach(ClaWindow *window);
