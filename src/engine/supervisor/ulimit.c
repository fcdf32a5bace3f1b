#include "engine/supervisor/ulimit.h"

#include "base/host-cores.h"

#include <malloc.h>
#include <pthread.h>
#include <string.h>
#include <sys/resource.h>

/* A refused request leaves no trace in a process's size, so a limit counts as reached within one
 * request of it: a compiler's library, or the 128 MiB that glibc maps for a new thread's heap. */
#define MEMORY_MARGIN (160 << 20)

/* The last is pthread_create()'s way of saying that it got no stack. */
#define MEMORY_WORDS                                                                               \
    "bad_alloc|out.of.(host.)?memory|cannot allocate memory|failed to allocate|"                   \
    "failed to map segment|resource temporarily unavailable"

#define PROBE_STACK_BYTES (256 << 10)

typedef struct {
    int resource;
    gboolean in_bytes;
    const char *what;
    const char *usage; /* the key of a process's own, in KiB; NULL if the kernel does not tell */
    guint64 margin;
    const char *words; /* with which programs say that they ran into it, or NULL */
} Kind;

static const Kind kinds[] = {
    {RLIMIT_AS, TRUE, "of virtual memory (ulimit -v)", "VmPeak:", MEMORY_MARGIN, MEMORY_WORDS},
    {RLIMIT_DATA, TRUE, "of data (ulimit -d)", "VmData:", MEMORY_MARGIN, MEMORY_WORDS},
    {RLIMIT_NOFILE, FALSE, "open files (ulimit -n)", NULL, 32, "too many open files"},
    {RLIMIT_STACK, TRUE, "of stack (ulimit -s)", NULL, 1 << 20, NULL},
};

guint64 cla_ulimit_read_status(const char *status, const char *key)
{
    const char *line = strstr(status, key);

    return line ? g_ascii_strtoull(line + strlen(key), NULL, 10) : 0;
}

static rlim_t read_limit(int resource)
{
    struct rlimit limit = {RLIM_INFINITY, RLIM_INFINITY};

    getrlimit(resource, &limit);
    /* A worker's stack is set anew, within the hard limit. */
    return resource == RLIMIT_STACK ? limit.rlim_max : limit.rlim_cur;
}

static char *name_limit(const Kind *kind)
{
    guint64 limit = read_limit(kind->resource);

    if (kind->in_bytes)
        return g_strdup_printf("of %" G_GUINT64_FORMAT " KiB %s", limit / 1024, kind->what);
    return g_strdup_printf("of %" G_GUINT64_FORMAT " %s", limit, kind->what);
}

gboolean cla_ulimit_bounds_memory(void)
{
    return read_limit(RLIMIT_AS) != RLIM_INFINITY || read_limit(RLIMIT_DATA) != RLIM_INFINITY;
}

void cla_ulimit_save_address_space(void)
{
    if (read_limit(RLIMIT_AS) != RLIM_INFINITY)
        mallopt(M_ARENA_MAX, 1);
}

char *cla_ulimit_name_address_space(void)
{
    return read_limit(RLIMIT_AS) == RLIM_INFINITY ? NULL : name_limit(&kinds[0]);
}

static gboolean is_reached(const Kind *kind, const char *status, const char *said)
{
    rlim_t limit = read_limit(kind->resource);
    guint64 used = kind->usage ? 1024 * cla_ulimit_read_status(status, kind->usage) : 0;

    if (limit == RLIM_INFINITY)
        return FALSE;
    if (used + kind->margin > limit)
        return TRUE;
    return kind->words && g_regex_match_simple(kind->words, said, G_REGEX_CASELESS, 0);
}

static gpointer pass_gate(gpointer gate)
{
    pthread_mutex_lock(gate);
    pthread_mutex_unlock(gate);
    return NULL;
}

/* The user's other processes and a cgroup's limit count too, so only trying tells. */
static gboolean can_start_threads(guint count)
{
    g_autofree pthread_t *threads = g_new(pthread_t, count);
    pthread_mutex_t gate = PTHREAD_MUTEX_INITIALIZER;
    pthread_attr_t attributes;
    guint started = 0;

    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, PROBE_STACK_BYTES);
    pthread_mutex_lock(&gate);
    while (started < count && pthread_create(&threads[started], &attributes, pass_gate, &gate) == 0)
        started++;
    pthread_mutex_unlock(&gate);
    for (guint i = 0; i < started; i++)
        pthread_join(threads[i], NULL);
    pthread_attr_destroy(&attributes);
    return started == count;
}

ClaUlimit cla_ulimit_find_reached(const char *status, const char *said)
{
    for (guint i = 0; i < G_N_ELEMENTS(kinds); i++)
        if (is_reached(&kinds[i], status, said))
            return (ClaUlimit){name_limit(&kinds[i]), kinds[i].usage != NULL};

    /* An SDK starts a thread for each core, and a few more to compile and link. */
    if (!can_start_threads(cla_host_cores_count() + 4))
        return (ClaUlimit){g_strdup("on processes and threads (ulimit -u, or a cgroup’s)"), FALSE};
    return (ClaUlimit){0};
}
