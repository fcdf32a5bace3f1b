#include "base/host-cores.h"

#include <sched.h>

/* Room for 16,384 cores. */
#define SETS 16

guint cla_host_cores_count(void)
{
    cpu_set_t sets[SETS];

    return sched_getaffinity(0, sizeof sets, sets) == 0 ? (guint) CPU_COUNT_S(sizeof sets, sets)
                                                        : g_get_num_processors();
}

gboolean cla_host_cores_include(guint core)
{
    cpu_set_t sets[SETS];

    return sched_getaffinity(0, sizeof sets, sets) != 0 || CPU_ISSET_S(core, sizeof sets, sets);
}
