/* Each piece of hardware in the few facts that a buyer would read, with its SDKs. */
#pragma once

#include "model/system.h"

#include <gtk/gtk.h>

/* Replaces what @list holds. */
void cla_hardware_list_show(GtkBox *list, const ClaSystem *system);
