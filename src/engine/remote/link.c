#include "engine/remote/link.h"

#include <sys/prctl.h>
#include <unistd.h>

#define PATIENCE_MILLISECONDS 3000

struct ClaLink {
    const ClaLinkListener *listener;
    gpointer data;
    gboolean terminal;
    GSubprocess *process;
    ClaWire *wire;
    GSource *remarks;
    GSource *timer;  /* for the next step towards its end */
    int signal;      /* that this step sends; 0 until it is closed */
    gboolean silent; /* its output has ended */
    gboolean exited;
};

/* Runs between fork and exec. ssh leaves a signal ignored that it finds so. */
static void set_up_child(gpointer terminal)
{
    if (terminal)
        signal(SIGINT, SIG_IGN);
    else
        setsid();
    prctl(PR_SET_PDEATHSIG, SIGTERM);
}

static void schedule(ClaLink *link, guint milliseconds, GSourceFunc step)
{
    cla_watch_clear(&link->timer);
    link->timer = cla_watch_start(g_timeout_source_new(milliseconds), step, link);
}

static gboolean finish(gpointer data)
{
    ClaLink *link = data;

    link->listener->ended(link->data);
    cla_watch_clear(&link->timer);
    cla_watch_clear(&link->remarks);
    cla_wire_free(link->wire);
    g_object_unref(link->process);
    g_free(link);
    return G_SOURCE_REMOVE;
}

/* A master connection that ssh leaves behind keeps its standard error open. So that is not waited
 * for, but read once more. */
static void finish_if_over(ClaLink *link)
{
    if (link->exited && (link->silent || link->signal))
        schedule(link, 0, finish);
}

static void on_exited(GObject *process, GAsyncResult *result, gpointer data)
{
    ClaLink *link = data;

    link->exited = g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
    finish_if_over(link);
}

static void on_frame(const ClaFrame *frame, gpointer data)
{
    ClaLink *link = data;

    if (frame) {
        link->listener->frame(frame, link->data);
        return;
    }
    link->silent = TRUE;
    finish_if_over(link);
}

ClaLink *cla_link_open(char *const *arguments, gboolean terminal, const ClaLinkListener *listener,
                       gpointer data, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);

    g_subprocess_launcher_set_child_setup(launcher, set_up_child, GINT_TO_POINTER(terminal), NULL);

    GSubprocess *process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *) arguments, error);
    if (!process)
        return NULL;

    ClaLink *link = g_new(ClaLink, 1);
    *link = (ClaLink){listener, data, terminal, .process = process};
    link->wire = cla_wire_new(g_subprocess_get_stdout_pipe(process),
                              g_subprocess_get_stdin_pipe(process), on_frame, link);
    link->remarks = cla_watch_lines(g_subprocess_get_stderr_pipe(process), listener->remark, data);
    g_subprocess_wait_async(process, NULL, on_exited, link);
    return link;
}

ClaWire *cla_link_get_wire(const ClaLink *link)
{
    return link->wire;
}

/* On SIGTERM srun cancels its job, be that running or still in the queue. */
static gboolean send_signal(gpointer data)
{
    ClaLink *link = data;
    const char *id = g_subprocess_get_identifier(link->process);
    GPid pid = id ? (GPid) g_ascii_strtoll(id, NULL, 10) : 0;

    if (pid > 0)
        kill(link->terminal ? pid : -pid, link->signal);
    link->signal = SIGKILL;
    schedule(link, PATIENCE_MILLISECONDS, send_signal);
    return G_SOURCE_REMOVE;
}

void cla_link_close(ClaLink *link, gboolean patient)
{
    cla_wire_hang_up(link->wire);
    link->signal = SIGTERM;
    schedule(link, patient ? PATIENCE_MILLISECONDS : 0, send_signal);
    finish_if_over(link);
}
