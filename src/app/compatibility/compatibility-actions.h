/* The actions that start a hunt, and that try a program. */
#pragma once

#include "app/window.h"

void cla_compatibility_actions_attach(ClaWindow *window);
