/* The window's actions that save what the page in view shows. */
#pragma once

#include "app/window.h"

void cla_export_actions_attach(ClaWindow *window);
