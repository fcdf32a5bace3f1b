#include "model/remote.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_DESTINATION 255
#define SCHEME "ssh://"

gboolean cla_remote_check_destination(const char *destination, GError **error)
{
    if (g_utf8_validate(destination, -1, NULL) && strlen(destination) <= MAX_DESTINATION &&
        g_regex_match_simple("^(" SCHEME ")?(\\w[\\w.@+-]*@)?[\\w[:][\\w.:%+[\\]-]*/?\\z",
                             destination, 0, 0))
        return TRUE;

    g_autofree char *shown = cla_text_flat(destination);
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("“%s” is not a host. Write it as for ssh: node1, me@node1 or "
                      "ssh://me@node1:2222. Options belong in ssh’s configuration."),
                    shown);
}

/* Without the user, unless another host would have that name too. */
static char *name_destination(const char *destination, char *const *taken)
{
    const char *start = destination + (g_str_has_prefix(destination, SCHEME) ? strlen(SCHEME) : 0);
    g_autofree char *whole = g_strndup(start, strcspn(start, "/"));
    const char *host = strrchr(whole, '@') ? strrchr(whole, '@') + 1 : whole;

    return cla_text_unique(taken, cla_text_listed(taken, host) ? whole : host);
}

GPtrArray *cla_remotes_new(const ClaPlan *plan)
{
    GPtrArray *remotes = g_ptr_array_new_with_free_func(cla_record_unref);
    g_auto(GStrv) taken = g_new0(char *, 1);

    if (!plan->remote_only)
        cla_text_append(&taken, g_get_host_name());
    for (char **destination = plan->hosts; *destination; destination++) {
        ClaRemote *remote = cla_remote_new();

        cla_text_set(&remote->destination, *destination);
        cla_text_take(&remote->name, name_destination(*destination, taken));
        cla_text_append(&taken, remote->name);
        g_ptr_array_add(remotes, remote);
    }
    return remotes;
}

const char *cla_remote_own_name(const char *host, const char *text)
{
    gsize length = strlen(host);

    if (length == 0 || strncmp(text, host, length) != 0 || text[length] != ':')
        return text;
    return text + length + 1 + (text[length + 1] == ' ');
}

/* One host's name may be the start of another's, which has a port. */
gboolean cla_remote_has_id(const char *host, const char *id)
{
    const char *own = cla_remote_own_name(host, id);

    return (own != id || !*host) && own[strcspn(own, ":/")] != ':';
}

void cla_remote_qualify(const char *host, char **id)
{
    cla_text_take(id, g_strconcat(host, ":", *id, NULL));
}

static void unqualify(const char *host, char **text)
{
    cla_text_take(text, g_strdup(cla_remote_own_name(host, *text)));
}

ClaSdk *cla_remote_own_sdk(const ClaSdk *sdk)
{
    ClaSdk *own = cla_record_share(sdk);

    unqualify(sdk->host, &own->id);
    return own;
}

ClaContext *cla_remote_own_context(const ClaContext *context)
{
    ClaContext *own = cla_record_share(context);

    unqualify(context->host, &own->id);
    unqualify(context->host, &own->sdk);
    unqualify(context->host, &own->hardware);
    unqualify(context->host, &own->hardware_name);
    return own;
}

void cla_remote_join(ClaSystem *all, ClaRemote *remote, const ClaSystem *own)
{
    const char *host = remote->name;

    g_ptr_array_add(all->remotes, cla_record_ref(remote));
    if (!own)
        return;
    cla_record_set(&remote->host, own->host);
    g_ptr_array_extend_and_steal(remote->unserved, cla_records_keep(own->unserved));
    for (guint i = 0; i < own->sdks->len; i++) {
        ClaSdk *sdk = cla_record_share(own->sdks->pdata[i]);

        cla_text_set(&sdk->host, host);
        cla_remote_qualify(host, &sdk->id);
        g_ptr_array_add(all->sdks, sdk);
    }
    for (guint i = 0; i < own->contexts->len; i++) {
        ClaContext *context = cla_record_share(own->contexts->pdata[i]);

        cla_text_set(&context->host, host);
        cla_remote_qualify(host, &context->id);
        cla_remote_qualify(host, &context->sdk);
        cla_remote_qualify(host, &context->hardware);
        cla_text_take(&context->hardware_name,
                      g_strconcat(host, ": ", context->hardware_name, NULL));
        g_ptr_array_add(all->contexts, context);
    }
}

static GPtrArray *renew(GPtrArray **records)
{
    g_ptr_array_unref(*records);
    return *records = g_ptr_array_new_with_free_func(cla_record_unref);
}

ClaSystem *cla_remote_own_system(const ClaSystem *all, const char *host)
{
    const ClaRemote *remote = cla_system_remote(all, host);
    ClaSystem *own = cla_record_share(all);

    renew(&own->remotes);
    renew(&own->sdks);
    renew(&own->contexts);
    if (remote) {
        cla_record_set(&own->host, remote->host);
        g_ptr_array_extend_and_steal(renew(&own->unserved), cla_records_keep(remote->unserved));
    }
    for (guint i = 0; i < all->sdks->len; i++) {
        ClaSdk *sdk = all->sdks->pdata[i];

        if (!g_str_equal(sdk->host, host))
            continue;
        g_ptr_array_add(own->sdks, sdk = cla_remote_own_sdk(sdk));
        cla_text_set(&sdk->host, "");
    }
    for (guint i = 0; i < all->contexts->len; i++) {
        ClaContext *context = all->contexts->pdata[i];

        if (!g_str_equal(context->host, host))
            continue;
        /* Front ends keep pointers to the contexts of this machine. */
        if (!*host) {
            g_ptr_array_add(own->contexts, cla_record_ref(context));
            continue;
        }
        g_ptr_array_add(own->contexts, context = cla_remote_own_context(context));
        cla_text_set(&context->host, "");
    }
    return own;
}

/* Keeps those of *@records whose name at @offset is in @names. */
static void keep_named(GPtrArray **records, gsize offset, GHashTable *names)
{
    g_autoptr(GPtrArray) all = g_ptr_array_ref(*records);

    renew(records);
    for (guint i = 0; i < all->len; i++)
        if (g_hash_table_contains(names, G_STRUCT_MEMBER(char *, all->pdata[i], offset)))
            g_ptr_array_add(*records, cla_record_ref(all->pdata[i]));
}

ClaSystem *cla_remote_narrow_system(const ClaSystem *all, const ClaPlan *plan)
{
    g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);
    ClaSystem *narrow = cla_record_share(all);

    if (!plan->remote_only)
        g_hash_table_add(hosts, "");
    for (guint i = 0; i < all->remotes->len; i++) {
        const ClaRemote *remote = all->remotes->pdata[i];

        if (*remote->destination ? cla_text_listed(plan->hosts, remote->destination) : plan->slurm)
            g_hash_table_add(hosts, remote->name);
    }
    keep_named(&narrow->remotes, offsetof(ClaRemote, name), hosts);
    keep_named(&narrow->sdks, offsetof(ClaSdk, host), hosts);
    keep_named(&narrow->contexts, offsetof(ClaContext, host), hosts);
    return narrow;
}

ClaPlan *cla_remote_own_plan(const ClaPlan *plan, const char *host)
{
    g_autoptr(ClaPlan) own = cla_record_share(plan);

    cla_text_clear(&own->contexts);
    cla_text_clear(&own->hosts);
    cla_text_clear(&own->copy_to);
    cla_text_clear(&own->slurm_options);
    own->slurm = own->remote_only = FALSE;
    cla_text_set(&own->output_folder, "");
    for (char **id = plan->contexts; *id; id++)
        if (cla_remote_has_id(host, *id) || (plan->remote_only && cla_remote_has_id("", *id)))
            cla_text_append(&own->contexts, cla_remote_own_name(host, *id));
    return *own->contexts || !*plan->contexts ? g_steal_pointer(&own) : NULL;
}

const char *cla_remote_host_name(const ClaSystem *system, const char *host)
{
    return *host ? host : system->host->name;
}

const ClaHost *cla_remote_first_host(const ClaRun *run)
{
    const GPtrArray *remotes = run->system->remotes;

    return run->plan->remote_only && remotes->len > 0 ? ((ClaRemote *) remotes->pdata[0])->host
                                                      : run->system->host;
}

GStrv cla_remote_list_hosts(const ClaRun *run)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    const GPtrArray *remotes = run->system->remotes;

    if (!run->plan->remote_only || remotes->len == 0)
        g_strv_builder_add(names, run->system->host->name);
    for (guint i = 0; i < remotes->len; i++)
        g_strv_builder_add(names, ((const ClaRemote *) remotes->pdata[i])->name);
    return g_strv_builder_end(names);
}
