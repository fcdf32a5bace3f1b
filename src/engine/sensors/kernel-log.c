/* What drivers write to the kernel's log about a card. Many systems keep that log for root, but let
 * an administrator read the journal's copy. */
#include "base/sysfs.h"
#include "engine/sensors/sensor.h"

#include <fcntl.h>
#include <gio/gio.h>
#include <signal.h>
#include <sys/prctl.h>
#include <unistd.h>

/* The kernel hands over a whole record or nothing. */
#define RECORD_BYTES 8192

/* The words of amdgpu, of i915 and of xe. */
#define RESET                                                                                      \
    "GPU reset begin|Starting \\S+ ring reset|GPU HANG|Resetting \\S+ for|Engine reset|reset "     \
    "started"

typedef struct {
    GSubprocess *journal; /* NULL for the kernel's own */
    int fd;
    GString *unfinished;
} Log;

static void close_log(gpointer data)
{
    Log *log = data;

    if (log->journal)
        g_subprocess_force_exit(log->journal);
    if (log->fd >= 0)
        close(log->fd);
    g_clear_object(&log->journal);
    g_string_free(log->unfinished, TRUE);
    g_free(log);
}

static gboolean open_kernels(Log *log)
{
    g_autofree char *path = cla_sysfs_path("../dev/kmsg");

    log->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    return log->fd >= 0 && lseek(log->fd, 0, SEEK_END) >= 0;
}

static void die_with_thread(G_GNUC_UNUSED gpointer data)
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* To a user who may not read it, the journal seems to have no line of the kernel's. */
static gboolean may_read_journal(void)
{
    g_autoptr(GSubprocess) query =
        g_subprocess_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_SILENCE, NULL,
                         "journalctl", "--dmesg", "--quiet", "--lines=1", NULL);
    g_autoptr(GBytes) last = NULL;

    return query && g_subprocess_communicate(query, NULL, NULL, &last, NULL, NULL) &&
           g_bytes_get_size(last) > 0;
}

static gboolean open_journals(Log *log)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDERR_SILENCE);
    int ends[2];

    if (!may_read_journal() || pipe2(ends, O_CLOEXEC) != 0)
        return FALSE;
    log->fd = ends[0];
    fcntl(log->fd, F_SETFL, O_NONBLOCK);
    g_subprocess_launcher_take_stdout_fd(launcher, ends[1]);
    g_subprocess_launcher_set_child_setup(launcher, die_with_thread, NULL, NULL);
    log->journal = g_subprocess_launcher_spawn(launcher, NULL, "journalctl", "--dmesg", "--quiet",
                                               "--lines=0", "--follow", "--output=cat", NULL);
    return log->journal != NULL;
}

/* The whole lines that have come since the last call, or NULL if the log cannot be read. */
static char *take_lines(ClaSensorState *state)
{
    Log *log = state->source;
    char record[RECORD_BYTES];
    gssize size = 0;

    if (!log) {
        log = state->source = g_memdup2(&(Log){.unfinished = g_string_new(NULL)}, sizeof(Log));
        state->close = close_log;
        if (!open_kernels(log) && !open_journals(log))
            return NULL;
    }
    while ((size = read(log->fd, record, sizeof record)) > 0)
        g_string_append_len(log->unfinished, record, size);
    if (log->journal && size == 0)
        return NULL;

    const char *end = strrchr(log->unfinished->str, '\n');
    gssize length = end ? end + 1 - log->unfinished->str : 0;
    char *lines = g_utf8_make_valid(log->unfinished->str, length);

    g_string_erase(log->unfinished, 0, length);
    return lines;
}

/* Drivers tell of one reset in several lines, so those that come together count as one. */
gboolean cla_sensor_count_logged_resets(ClaSensorState *state, ClaCounters *counters)
{
    g_autofree char *lines = take_lines(state);
    g_autofree char *pattern =
        g_strdup_printf("(amdgpu|i915|xe) %s: .*(" RESET ")", state->address);

    if (lines)
        counters->counts[CLA_COUNTER_RESETS] = g_regex_match_simple(pattern, lines, 0, 0);
    return lines != NULL;
}

/* "NVRM: Xid (PCI:0000:01:00): 79, …" has no function in its address. */
gboolean cla_sensor_count_logged_xids(ClaSensorState *state, ClaCounters *counters)
{
    g_autofree char *lines = take_lines(state);
    g_autofree char *start = g_strdup_printf(
        "NVRM: Xid (PCI:%.*s): ", (int) strcspn(state->address, "."), state->address);

    if (!lines)
        return FALSE;
    counters->counts[CLA_COUNTER_XIDS] = 0;
    for (const char *place = lines; (place = strstr(place, start)); place++) {
        counters->counts[CLA_COUNTER_XIDS]++;
        cla_counters_note_xid(counters, (double) g_ascii_strtoull(place + strlen(start), NULL, 10));
    }
    return TRUE;
}
