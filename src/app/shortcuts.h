/* The keys of the window's actions, and the dialog that lists them. */
#pragma once

#include <adwaita.h>

void cla_shortcuts_install(GtkApplication *application);

void cla_shortcuts_show(GtkWindow *window);
