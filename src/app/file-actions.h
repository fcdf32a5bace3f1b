/* The window's actions that take in the user's files, chosen or dropped. */
#pragma once

#include "app/window.h"

void cla_file_actions_attach(ClaWindow *window);
