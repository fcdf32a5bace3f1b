#include "base/host-memory.h"

#include "base/sysfs.h"

#include <math.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The second version of cgroups, and the first. */
static const struct {
    const char *mark; /* precedes the path in /proc/self/cgroup */
    const char *root;
    const char *limit;
    const char *usage;
    const char *reclaimable;
} hierarchies[] = {
    {"0::", "/sys/fs/cgroup", "memory.max", "memory.current", "inactive_file "},
    {":memory:", "/sys/fs/cgroup/memory", "memory.limit_in_bytes", "memory.usage_in_bytes",
     "total_inactive_file "},
};

/* The tightest limit on the way from this process's cgroup to the root; NAN if there is none. */
static double cgroup_room(guint version)
{
    const char *root = hierarchies[version].root;
    g_autofree char *mark = g_strconcat(hierarchies[version].mark, "/", NULL);
    g_autofree char *text = NULL;
    char *line =
        g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL) ? strstr(text, mark) : NULL;
    double least = NAN;

    if (!line)
        return least;
    line[strcspn(line, "\n")] = '\0';

    g_autofree char *folder = g_strconcat(root, strchr(line, '/'), NULL);

    for (; g_str_has_prefix(folder, root); *strrchr(folder, '/') = '\0') {
        double reclaimable =
            cla_sysfs_read_labelled(folder, "memory.stat", hierarchies[version].reclaimable);
        double used =
            cla_sysfs_read_number(folder, hierarchies[version].usage) - fmax(reclaimable, 0);

        least =
            fmin(least, cla_sysfs_read_number(folder, hierarchies[version].limit) - fmax(used, 0));
    }
    return least;
}

/* @usage is the key of what counts against @resource. */
static double ulimit_room(int resource, const char *usage)
{
    struct rlimit limit;

    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return NAN;
    return (double) limit.rlim_cur -
           fmax(cla_sysfs_read_labelled("/proc/self", "status", usage), 0) * 1024;
}

gsize cla_host_memory_available(void)
{
    double available = cla_sysfs_read_labelled("/proc", "meminfo", "MemAvailable:") * 1024;

    if (isnan(available))
        available = (double) sysconf(_SC_AVPHYS_PAGES) * (double) sysconf(_SC_PAGESIZE);
    available = fmin(available, fmin(cgroup_room(0), cgroup_room(1)));
    available = fmin(available,
                     fmin(ulimit_room(RLIMIT_AS, "VmSize:"), ulimit_room(RLIMIT_DATA, "VmData:")));
    return (gsize) fmax(available, 0);
}
