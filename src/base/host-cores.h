/* The cores that this process may run on. */
#pragma once

#include <glib.h>

guint cla_cores_count(void);
gboolean cla_cores_include(guint core);
