/* The cores that this process may run on. */
#pragma once

#include <glib.h>

guint cla_host_cores_count(void);
gboolean cla_host_cores_include(guint core);
