/* What ssh or srun prints while hosts are asked for their SDKs: frames, and the messages in them.
 */
#include "base/text.h"
#include "engine/remote/remote-discovery.h"
#include "fuzz.h"

#include <fcntl.h>
#include <gio/gunixoutputstream.h>

static GBytes *input;

/* In place of a program, this link prints the input and ends. */
struct ClaLink {
    const ClaLinkListener *listener;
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
    ClaLink *link = data;

    link->listener->ended(link->data);
    cla_watch_clear(&link->ending);
    cla_wire_free(link->wire);
    g_free(link);
    return G_SOURCE_REMOVE;
}

static void on_frame(const ClaFrame *frame, gpointer data)
{
    ClaLink *link = data;

    if (!frame) {
        link->ending = cla_watch_start(g_idle_source_new(), finish, link);
        return;
    }
    link->listener->remark(frame->text, FALSE, link->data);
    link->listener->frame(frame, link->data);
}

ClaLink *cla_link_open(G_GNUC_UNUSED char *const *arguments, G_GNUC_UNUSED gboolean terminal,
                       const ClaLinkListener *listener, gpointer data, G_GNUC_UNUSED GError **error)
{
    g_autoptr(GInputStream) in = g_memory_input_stream_new_from_bytes(input);
    g_autoptr(GOutputStream) out = g_unix_output_stream_new(open("/dev/null", O_WRONLY), TRUE);
    ClaLink *link = g_new(ClaLink, 1);

    *link = (ClaLink){listener, data, .wire = cla_wire_new(in, out, on_frame, link)};
    return link;
}

ClaWire *cla_link_get_wire(const ClaLink *link)
{
    return link->wire;
}

void cla_link_close(ClaLink *link, G_GNUC_UNUSED gboolean patient)
{
    cla_wire_hang_up(link->wire);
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
