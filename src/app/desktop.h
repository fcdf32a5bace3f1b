/* Getting on with the desktop: the window's size, closing it, suspending, and notifications. */
#pragma once

#include "app/window.h"

void cla_desktop_attach(ClaWindow *window);
