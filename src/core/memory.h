/* How much memory the host can spare. */
#pragma once

#include <glib.h>

/* The bytes that this process can still take without swapping or breaking a limit of its cgroup or
 * address space. */
gsize cla_memory_available(void);
