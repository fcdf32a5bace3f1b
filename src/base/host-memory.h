/* How much memory the host can spare. */
#pragma once

#include <glib.h>

/* The bytes that this process can still take without swapping or breaking a limit of its cgroup,
 * address space or data. */
gsize cla_host_memory_available(void);
