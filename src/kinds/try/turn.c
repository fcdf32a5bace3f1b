#include "kinds/try/turn.h"

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"
#include "engine/scratch.h"
#include "kinds/try/result-files.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define MAX_KEPT_BYTES (64 << 10)
#define MAX_LAST_WORDS 200

/* Its end is noticed within this share of its time, and within these bounds. */
#define PAUSE_SHARE 0.002
#define LEAST_PAUSE_MICROSECONDS 500
#define MOST_PAUSE_MICROSECONDS 50000

/* A process that is stuck in a kernel driver outlives even SIGKILL. */
#define REAP_TRIES 500

enum {
    METER,
    OUTPUT,
    ERRORS,
    FILES
};

static const char *const file_names[FILES] = {"meter", "output", "errors"};

typedef struct {
    char *paths[FILES];
    int fds[FILES];
} Files;

static void close_files(Files *files)
{
    for (int i = 0; i < FILES && files->paths[i]; i++) {
        if (files->fds[i] >= 0)
            close(files->fds[i]);
        g_free(files->paths[i]);
    }
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Files, close_files)

static ClaMeterFile *open_files(Files *files, const char *folder)
{
    for (int i = 0; i < FILES; i++) {
        files->paths[i] = g_build_filename(folder, file_names[i], NULL);
        files->fds[i] = open(files->paths[i], O_RDWR | O_CREAT | O_CLOEXEC, 0600);
        if (files->fds[i] < 0)
            return NULL;
    }
    /* On a full disk, a file with holes would crash the program. */
    errno = posix_fallocate(files->fds[METER], 0, sizeof(ClaMeterFile));

    void *meter = errno ? MAP_FAILED
                        : mmap(NULL, sizeof(ClaMeterFile), PROT_READ | PROT_WRITE, MAP_SHARED,
                               files->fds[METER], 0);
    return meter == MAP_FAILED ? NULL : meter;
}

/* Runs between fork and exec. */
static void set_up_child(G_GNUC_UNUSED gpointer unused)
{
    sigset_t none;

    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGPIPE, SIG_DFL);
    signal(SIGXFSZ, SIG_DFL);
    sigemptyset(&none);
    sigprocmask(SIG_SETMASK, &none, NULL);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
}

/* Our standard input anew, since the shell may go on from its place in that file; or -1. */
static int open_input(void)
{
    struct stat status;
    int input = fstat(STDIN_FILENO, &status) == 0 && S_ISREG(status.st_mode)
                    ? open("/proc/self/fd/0", O_RDONLY | O_CLOEXEC)
                    : -1;

    if (input >= 0)
        lseek(input, lseek(STDIN_FILENO, 0, SEEK_CUR), SEEK_SET);
    return input;
}

static gboolean spawn(const ClaTurnSetup *setup, const Files *files, GPid *pid, GError **error)
{
    g_auto(GStrv) environment = g_environ_setenv(g_strdupv(setup->environment), CLA_METER_VARIABLE,
                                                 files->paths[METER], TRUE);
    int input = setup->reads ? open_input() : -1;
    gboolean started = g_spawn_async_with_fds(
        NULL, setup->words, environment, G_SPAWN_DO_NOT_REAP_CHILD | G_SPAWN_SEARCH_PATH,
        set_up_child, NULL, pid, input, files->fds[OUTPUT], files->fds[ERRORS], error);

    if (input >= 0)
        close(input);
    return started;
}

static gboolean is_flooded(const Files *files)
{
    struct stat status;

    for (int i = OUTPUT; i <= ERRORS; i++)
        if (fstat(files->fds[i], &status) == 0 && status.st_size >> 20 >= CLA_TURN_MOST_PRINTED_MIB)
            return TRUE;
    return FALSE;
}

/* Leaves it unreaped, so that its group's number is still its own. */
static ClaTurnEnd watch(ClaTurn *turn, const ClaTurnSetup *setup, const Files *files, GPid pid)
{
    g_autoptr(GTimer) timer = g_timer_new();
    guint64 calls = 0;
    double last_call = 0;

    for (;;) {
        siginfo_t end = {0};

        waitid(P_PID, pid, &end, WEXITED | WNOHANG | WNOWAIT);
        turn->seconds = g_timer_elapsed(timer, NULL);
        turn->code = end.si_status;
        if (g_cancellable_is_cancelled(setup->cancellable))
            return CLA_TURN_CANCELLED;
        if (end.si_pid)
            return end.si_code == CLD_EXITED ? CLA_TURN_EXITED : CLA_TURN_SIGNALLED;
        if (turn->meter->calls != calls)
            last_call = turn->seconds;
        calls = turn->meter->calls;
        if (turn->seconds - last_call > setup->deadline)
            return CLA_TURN_HUNG;
        if (is_flooded(files))
            return CLA_TURN_FLOODED;
        g_usleep(CLAMP((gulong) (turn->seconds * PAUSE_SHARE * G_USEC_PER_SEC),
                       LEAST_PAUSE_MICROSECONDS, MOST_PAUSE_MICROSECONDS));
    }
}

static void end_group(GPid pid)
{
    kill(-pid, SIGKILL);
    kill(pid, SIGKILL);
    for (int i = 0; i < REAP_TRIES && waitpid(pid, NULL, WNOHANG) == 0; i++)
        g_usleep(G_TIME_SPAN_MILLISECOND);
}

static char *read_end(GBytes *stream)
{
    gsize size = stream ? g_bytes_get_size(stream) : 0;
    gsize kept = MIN(size, MAX_KEPT_BYTES);
    g_autofree char *end =
        kept ? g_strndup((const char *) g_bytes_get_data(stream, NULL) + size - kept, kept)
             : g_strdup("");

    g_autofree char *scrubbed = cla_secrets_scrub(end, NULL);

    return cla_text_clean(scrubbed);
}

static void collect(ClaTurn *turn, const ClaTurnSetup *setup, const Files *files)
{
    GBytes *output = cla_result_file_take(files->paths[OUTPUT]);
    g_autoptr(GBytes) errors = cla_result_file_take(files->paths[ERRORS]);
    g_autofree char *said = read_end(output);
    g_autofree char *complained = read_end(errors);
    const char *last = strrchr(g_strchomp(complained), '\n');

    turn->printed = g_strconcat(said, complained, NULL);
    turn->last_words = cla_text_shorten(last ? last + 1 : complained, MAX_LAST_WORDS);
    g_ptr_array_add(turn->outputs, output ? output : g_bytes_new(NULL, 0));
    for (char **path = setup->results; *path; path++)
        g_ptr_array_add(turn->outputs, cla_result_file_take(*path));
}

ClaTurn *cla_turn_take(const ClaTurnSetup *setup, GError **error)
{
    g_autoptr(ClaScratch) scratch = cla_scratch_new(error);
    g_autoptr(ClaTurn) turn = g_new0(ClaTurn, 1);
    g_auto(Files) files = {0};
    GPid pid = 0;

    turn->outputs = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    if (!scratch)
        return NULL;
    turn->meter = open_files(&files, scratch->path);
    if (!turn->meter) {
        cla_fail(error, CLA_ERROR_FAULT, _("Cannot write into the folder %s: %s"), scratch->path,
                 g_strerror(errno));
        return NULL;
    }
    turn->meter->waits = setup->waits;
    if (!spawn(setup, &files, &pid, error))
        return NULL;
    turn->end = watch(turn, setup, &files, pid);
    end_group(pid);
    collect(turn, setup, &files);
    return g_steal_pointer(&turn);
}

void cla_turn_free(ClaTurn *turn)
{
    if (turn->meter)
        munmap(turn->meter, sizeof *turn->meter);
    g_ptr_array_unref(turn->outputs);
    g_free(turn->printed);
    g_free(turn->last_words);
    g_free(turn);
}
