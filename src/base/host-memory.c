#include "base/host-memory.h"

#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

/* The number after @key in a file of the kernel's, or @otherwise if there is none. */
static guint64 read_number(const char *folder, const char *name, const char *key, guint64 otherwise)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    g_autofree char *text = NULL;
    const char *start = g_file_get_contents(path, &text, NULL, NULL) ? strstr(text, key) : NULL;
    char *end = NULL;

    if (!start)
        return otherwise;
    start += strlen(key);
    guint64 number = g_ascii_strtoull(start, &end, 10);
    return end > start ? number : otherwise;
}

static guint64 room(guint64 limit, guint64 used)
{
    return limit > used ? limit - used : 0;
}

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

/* The tightest limit on the way from this process's cgroup to the root. */
static guint64 cgroup_room(guint version)
{
    const char *root = hierarchies[version].root;
    g_autofree char *mark = g_strconcat(hierarchies[version].mark, "/", NULL);
    g_autofree char *text = NULL;
    char *line =
        g_file_get_contents("/proc/self/cgroup", &text, NULL, NULL) ? strstr(text, mark) : NULL;
    guint64 least = G_MAXUINT64;

    if (!line)
        return least;
    line[strcspn(line, "\n")] = '\0';

    g_autofree char *folder = g_strconcat(root, strchr(line, '/'), NULL);

    for (; g_str_has_prefix(folder, root); *strrchr(folder, '/') = '\0') {
        guint64 used =
            room(read_number(folder, hierarchies[version].usage, "", 0),
                 read_number(folder, "memory.stat", hierarchies[version].reclaimable, 0));
        guint64 left = room(read_number(folder, hierarchies[version].limit, "", G_MAXUINT64), used);

        least = MIN(least, left);
    }
    return least;
}

/* @usage is the key of what counts against @resource. */
static guint64 ulimit_room(int resource, const char *usage)
{
    struct rlimit limit;

    if (getrlimit(resource, &limit) != 0 || limit.rlim_cur == RLIM_INFINITY)
        return G_MAXUINT64;
    return room(limit.rlim_cur, read_number("/proc/self", "status", usage, 0) * 1024);
}

gsize cla_host_memory_available(void)
{
    guint64 free_kib = (guint64) sysconf(_SC_AVPHYS_PAGES) * (guint64) sysconf(_SC_PAGESIZE) / 1024;
    guint64 available = read_number("/proc", "meminfo", "MemAvailable:", free_kib) * 1024;
    guint64 limited = MIN(cgroup_room(0), cgroup_room(1));

    available = MIN(available, limited);
    limited = MIN(ulimit_room(RLIMIT_AS, "VmSize:"), ulimit_room(RLIMIT_DATA, "VmData:"));
    return MIN(available, limited);
}
