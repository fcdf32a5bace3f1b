#include "engine/remote/tunnel.h"

#include <sys/prctl.h>
#include <unistd.h>

#define PATIENCE_MILLISECONDS 3000

struct ClaTunnel {
    const ClaTunnelListener *listener;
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

static void schedule(ClaTunnel *tunnel, guint milliseconds, GSourceFunc step)
{
    cla_watch_clear(&tunnel->timer);
    tunnel->timer = cla_watch_start(g_timeout_source_new(milliseconds), step, tunnel);
}

static gboolean finish(gpointer data)
{
    ClaTunnel *tunnel = data;

    tunnel->listener->ended(tunnel->data);
    cla_watch_clear(&tunnel->timer);
    cla_watch_clear(&tunnel->remarks);
    cla_wire_free(tunnel->wire);
    g_object_unref(tunnel->process);
    g_free(tunnel);
    return G_SOURCE_REMOVE;
}

/* A master connection that ssh leaves behind keeps its standard error open. So that is not waited
 * for, but read once more. */
static void finish_if_over(ClaTunnel *tunnel)
{
    if (tunnel->exited && (tunnel->silent || tunnel->signal))
        schedule(tunnel, 0, finish);
}

static void on_exited(GObject *process, GAsyncResult *result, gpointer data)
{
    ClaTunnel *tunnel = data;

    tunnel->exited = g_subprocess_wait_finish(G_SUBPROCESS(process), result, NULL);
    finish_if_over(tunnel);
}

static void on_frame(const ClaFrame *frame, gpointer data)
{
    ClaTunnel *tunnel = data;

    if (frame) {
        tunnel->listener->frame(frame, tunnel->data);
        return;
    }
    tunnel->silent = TRUE;
    finish_if_over(tunnel);
}

ClaTunnel *cla_tunnel_open(char *const *arguments, gboolean terminal,
                           const ClaTunnelListener *listener, gpointer data, GError **error)
{
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE |
                                  G_SUBPROCESS_FLAGS_STDERR_PIPE);

    g_subprocess_launcher_set_child_setup(launcher, set_up_child, GINT_TO_POINTER(terminal), NULL);

    GSubprocess *process =
        g_subprocess_launcher_spawnv(launcher, (const char *const *) arguments, error);
    if (!process)
        return NULL;

    ClaTunnel *tunnel = g_new(ClaTunnel, 1);
    *tunnel = (ClaTunnel){listener, data, terminal, .process = process};
    tunnel->wire = cla_wire_new(g_subprocess_get_stdout_pipe(process),
                                g_subprocess_get_stdin_pipe(process), on_frame, tunnel);
    tunnel->remarks =
        cla_watch_lines(g_subprocess_get_stderr_pipe(process), listener->remark, data);
    g_subprocess_wait_async(process, NULL, on_exited, tunnel);
    return tunnel;
}

ClaWire *cla_tunnel_get_wire(const ClaTunnel *tunnel)
{
    return tunnel->wire;
}

/* On SIGTERM srun cancels its job, be that running or still in the queue. */
static gboolean send_signal(gpointer data)
{
    ClaTunnel *tunnel = data;
    const char *id = g_subprocess_get_identifier(tunnel->process);
    GPid pid = id ? (GPid) g_ascii_strtoll(id, NULL, 10) : 0;

    if (pid > 0)
        kill(tunnel->terminal ? pid : -pid, tunnel->signal);
    tunnel->signal = SIGKILL;
    schedule(tunnel, PATIENCE_MILLISECONDS, send_signal);
    return G_SOURCE_REMOVE;
}

void cla_tunnel_close(ClaTunnel *tunnel, gboolean patient)
{
    cla_wire_hang_up(tunnel->wire);
    tunnel->signal = SIGTERM;
    schedule(tunnel, patient ? PATIENCE_MILLISECONDS : 0, send_signal);
    finish_if_over(tunnel);
}
