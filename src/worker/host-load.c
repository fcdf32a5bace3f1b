#include "worker/host-load.h"

#include "base/host-cores.h"
#include "worker/clock.h"

#include <math.h>
#include <stdio.h>
#include <sys/resource.h>
#include <unistd.h>

static double to_seconds(struct timeval time)
{
    return (double) time.tv_sec + (double) time.tv_usec / G_USEC_PER_SEC;
}

static gboolean has_all_cores(void)
{
    return cla_host_cores_count() == sysconf(_SC_NPROCESSORS_ONLN);
}

/* Each line is rounded down to a tick, so the one for all cores is the most exact. */
static double read_idle_ticks(void)
{
    FILE *file = fopen("/proc/stat", "re");
    gboolean all = has_all_cores();
    char line[256];
    double ticks = 0;

    while (file && fgets(line, sizeof line, file) && g_str_has_prefix(line, "cpu")) {
        gboolean is_total = line[3] == ' ';
        char *rest = line + 3;
        guint core = is_total ? 0 : g_ascii_strtoull(rest, &rest, 10);
        guint64 columns[5]; /* user, nice, system, idle, and idle while waiting for a disk */

        for (guint i = 0; i < G_N_ELEMENTS(columns); i++)
            columns[i] = g_ascii_strtoull(rest, &rest, 10);
        if (is_total ? all : !all && cla_host_cores_include(core))
            ticks += columns[3] + columns[4];
    }
    if (file)
        fclose(file);
    return ticks;
}

ClaHostLoad cla_host_load_now(void)
{
    struct rusage children;
    struct timespec own;
    double idle = read_idle_ticks() / sysconf(_SC_CLK_TCK);

    getrusage(RUSAGE_CHILDREN, &children);
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &own);
    return (ClaHostLoad){cla_clock_now(), idle,
                         own.tv_sec + own.tv_nsec / 1e9 + to_seconds(children.ru_utime) +
                             to_seconds(children.ru_stime)};
}

double cla_host_load_since(ClaHostLoad start)
{
    ClaHostLoad end = cla_host_load_now();
    guint cores = cla_host_cores_count();
    double offered = cores * (end.now - start.now);
    double others = offered - (end.idle - start.idle) - (end.own - start.own);
    double rounding = (has_all_cores() ? 1 : sqrt(cores)) / sysconf(_SC_CLK_TCK);

    return end.idle > 0 ? MAX(others - rounding, 0) / offered : 0;
}
