/* What ssh or srun prints while hosts are asked for their SDKs: frames, and the messages in them.
 */
#include "base/text.h"
#include "engine/remote/remote-discovery.h"
#include "fuzz.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>

static GBytes *input;

/* In place of a program, this tunnel prints the input and ends. */
struct ClaTunnel {
    const ClaTunnelListener *listener;
    gpointer data;
    ClaWire *wire;
    GSource *ending;
};

static void take_notice(const char *text, G_GNUC_UNUSED gpointer data)
{
    fuzz_assert_harmless(text);
}

static gboolean finish(gpointer data)
{
    ClaTunnel *tunnel = data;

    tunnel->listener->ended(tunnel->data);
    cla_watch_clear(&tunnel->ending);
    cla_wire_free(tunnel->wire);
    g_free(tunnel);
    return G_SOURCE_REMOVE;
}

static void on_frame(const ClaFrame *frame, gpointer data)
{
    ClaTunnel *tunnel = data;

    if (!frame) {
        tunnel->ending = cla_watch_start(g_idle_source_new(), finish, tunnel);
        return;
    }
    tunnel->listener->remark(frame->text, FALSE, tunnel->data);
    tunnel->listener->frame(frame, tunnel->data);
}

ClaTunnel *cla_tunnel_open(G_GNUC_UNUSED char *const *arguments, G_GNUC_UNUSED gboolean terminal,
                           const ClaTunnelListener *listener, gpointer data,
                           G_GNUC_UNUSED GError **error)
{
    g_autoptr(GInputStream) in = g_memory_input_stream_new_from_bytes(input);
    g_autoptr(GOutputStream) out = g_unix_output_stream_new(open("/dev/null", O_WRONLY), TRUE);
    ClaTunnel *tunnel = g_new(ClaTunnel, 1);

    *tunnel = (ClaTunnel){listener, data, .wire = cla_wire_new(in, out, on_frame, tunnel)};
    return tunnel;
}

ClaWire *cla_tunnel_get_wire(const ClaTunnel *tunnel)
{
    return tunnel->wire;
}

void cla_tunnel_close(ClaTunnel *tunnel, G_GNUC_UNUSED gboolean patient)
{
    cla_wire_hang_up(tunnel->wire);
}

int LLVMFuzzerTestOneInput(const guint8 *data, gsize size)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(ClaSystem) system = cla_system_new();
    ClaHosts *hosts = cla_hosts_new(FALSE);

    input = g_bytes_new(data, size);
    plan->slurm = TRUE;
    cla_text_append(&plan->hosts, "nowhere.invalid");
    cla_remote_discover(hosts, &(ClaDiscovery){.plan = plan}, take_notice, system);
    cla_hosts_free(hosts);
    g_bytes_unref(input);

    g_assert_cmpuint(system->remotes->len, >=, 2);
    for (guint i = 0; i < system->remotes->len; i++) {
        const ClaRemote *remote = system->remotes->pdata[i];

        fuzz_assert_harmless(remote->name);
        fuzz_assert_harmless(remote->problem);
    }
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        fuzz_assert_harmless(context->id);
        g_assert_cmpstr(cla_system_remote(system, context->host)->problem, ==, "");
        g_assert_true(g_str_has_prefix(context->id, context->host));
    }
    return 0;
}
