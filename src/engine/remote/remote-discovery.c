#include "engine/remote/remote-discovery.h"

#include "base/error.h"
#include "base/text.h"
#include "engine/remote/messages.h"
#include "engine/storage/run-reader.h"
#include "model/remote.h"

#include <glib/gi18n.h>
#include <string.h>

typedef struct {
    const ClaDiscovery *discovery;
    void (*notice)(const char *text, gpointer data);
    ClaSystem *system;
} Inquiry;

static void ask(ClaConnection *connection, gpointer data)
{
    const ClaDiscovery *discovery = ((Inquiry *) data)->discovery;
    g_autoptr(ClaRequest) request = cla_request_new();
    g_autoptr(ClaPlan) plan = cla_remote_own_plan(discovery->plan, connection->remote->name);
    ClaPlan *asked = request->run->plan;

    /* With none of its contexts named, it is still asked, so that a slip can be pointed out. */
    for (char **id = plan ? plan->contexts : NULL; id && *id; id++)
        cla_text_append(&asked->contexts, *id);
    for (char **setting = discovery->plan->environment; *setting; setting++)
        cla_text_append(&asked->environment, *setting);
    for (char **path = discovery->icd_paths; discovery->plan->remote_only && path && *path; path++)
        cla_text_append(&request->icd_paths, *path);
    asked->timeout = discovery->plan->timeout;
    cla_connection_send(connection, "discover", request);
}

/* No id may pass for another host's, or stand for two things. */
static gboolean check_system(const ClaSystem *system, GError **error)
{
    gboolean sound = MAX(system->sdks->len, system->contexts->len) <= CLA_RUN_READER_MAX_MEMBERS;

    for (guint i = 0; sound && i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        sound = *sdk->id && *sdk->id != ' ' && !strpbrk(sdk->id, ":/") &&
                cla_system_sdk(system, sdk->id) == sdk;
    }
    for (guint i = 0; sound && i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        sound = cla_system_sdk(system, context->sdk) &&
                g_str_has_prefix(context->id, context->sdk) &&
                context->id[strlen(context->sdk)] == '/' &&
                cla_system_context(system, context->id) == context;
    }
    return sound ||
           cla_fail(error, CLA_ERROR_INPUT, _("the ids of its SDKs and devices cannot be used"));
}

static void join(const Inquiry *inquiry, ClaConnection *connection, const ClaSystem *own,
                 const char *problem)
{
    g_autoptr(ClaRemote) remote = cla_record_copy(connection->remote);

    cla_text_set(&remote->problem, problem);
    cla_remote_join(inquiry->system, remote, own);
    connection->done = TRUE;
}

static gboolean take_system(const Inquiry *inquiry, ClaConnection *connection, JsonObject *object,
                            GError **error)
{
    g_autoptr(ClaSystem) own = cla_record_from_json(&cla_system_type, object, error);

    if (!own || !check_system(own, error))
        return FALSE;
    join(inquiry, connection, own, "");
    return TRUE;
}

static gboolean take_message(ClaConnection *connection, const char *type, JsonObject *object,
                             gpointer data, GError **error)
{
    if (g_str_equal(type, "system"))
        return take_system(data, connection, object, error);
    if (!g_str_equal(type, "ended"))
        return TRUE;

    g_autoptr(ClaUpdate) update = cla_record_from_json(&cla_update_type, object, error);
    if (update)
        join(data, connection, NULL,
             *update->fault ? update->fault : _("The SDKs could not be listed."));
    return update != NULL;
}

static void note_failure(ClaConnection *connection, gpointer data)
{
    join(data, connection, NULL, connection->remote->problem);
}

static void pass_on(const char *text, gpointer data)
{
    const Inquiry *inquiry = data;

    inquiry->notice(text, inquiry->discovery->data);
}

static int compare_remotes(gconstpointer a, gconstpointer b)
{
    return strverscmp((*(ClaRemote *const *) a)->name, (*(ClaRemote *const *) b)->name);
}

static int compare_sdks(gconstpointer a, gconstpointer b)
{
    return strverscmp((*(ClaSdk *const *) a)->host, (*(ClaSdk *const *) b)->host);
}

void cla_remote_discover(ClaHosts *hosts, const ClaDiscovery *discovery,
                         void (*notice)(const char *text, gpointer data), ClaSystem *system)
{
    g_autoptr(GPtrArray) remotes = cla_remotes_new(discovery->plan);
    Inquiry inquiry = {discovery, notice, system};
    const ClaHostsHandler handler = {ask, take_message, note_failure, pass_on, &inquiry};

    cla_hosts_talk(hosts, discovery->plan, remotes, &handler, discovery->cancellable);
    g_ptr_array_sort(system->remotes, compare_remotes);
    g_ptr_array_sort(system->sdks, compare_sdks);
    if (system->remotes->len > 0)
        g_ptr_array_sort(system->contexts, cla_context_compare);
}
