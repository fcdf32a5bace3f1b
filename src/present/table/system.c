#include "present/table/system.h"

#include "base/text.h"
#include "model/remote.h"

#include <glib/gi18n.h>

static const struct {
    const char *name;
    gsize offset;
} members[] = {
    {N_("Id"), offsetof(ClaContext, id)},
    {N_("Hardware"), offsetof(ClaContext, hardware_name)},
    {"CL_PLATFORM_NAME", offsetof(ClaContext, platform)},
    {"CL_PLATFORM_VERSION", offsetof(ClaContext, platform_version)},
    {"CL_DEVICE_NAME", offsetof(ClaContext, device)},
    {"CL_DEVICE_VENDOR", offsetof(ClaContext, vendor)},
    {"CL_DEVICE_VERSION", offsetof(ClaContext, device_version)},
    {"CL_DRIVER_VERSION", offsetof(ClaContext, driver)},
};

/* @values ends with NULL. */
static void add_line(ClaTable *table, const char *name, const char *const *values)
{
    gboolean differ = FALSE;

    for (guint i = 0; values[i]; i++)
        differ |= !g_str_equal(values[i], values[0]);
    cla_table_take(table, CLA_STYLE_PLAIN, g_strconcat(differ ? "≠ " : "", name, NULL));
    for (guint i = 0; values[i]; i++)
        cla_table_add(table, g_str_equal(values[i], values[0]) ? CLA_STYLE_PLAIN : CLA_STYLE_MARKED,
                      values[i]);
}

static GStrv list_extensions(const GPtrArray *contexts)
{
    g_autoptr(GHashTable) set = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < contexts->len; i++)
        for (char **name = ((ClaContext *) contexts->pdata[i])->extensions; *name; name++)
            g_hash_table_add(set, *name);

    g_autofree char **names = (char **) g_hash_table_get_keys_as_array(set, NULL);

    cla_text_sort(names);
    return g_strdupv(names);
}

ClaTable *cla_table_of_properties(const ClaSystem *system, const GPtrArray *contexts)
{
    ClaTable *table = cla_table_new();
    ClaContext *const *each = (ClaContext *const *) contexts->pdata;
    g_autofree const char **values = g_new0(const char *, contexts->len + 1);
    g_auto(GStrv) extensions = list_extensions(contexts);

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Property"));
    if (contexts->len == 0)
        return table;
    cla_table_add_context_columns(table, system, contexts);
    for (guint line = 0; line < G_N_ELEMENTS(members); line++) {
        for (guint i = 0; i < contexts->len; i++)
            values[i] = G_STRUCT_MEMBER(char *, each[i], members[line].offset);
        add_line(table, _(members[line].name), values);
    }
    for (guint line = 0; line < each[0]->properties->len; line++) {
        const char *name = ((ClaProperty *) each[0]->properties->pdata[line])->name;

        for (guint i = 0; i < contexts->len; i++)
            values[i] = cla_context_property(each[i], name);
        add_line(table, name, values);
    }
    for (char **name = extensions; *name; name++) {
        for (guint i = 0; i < contexts->len; i++)
            values[i] = cla_text_listed(each[i]->extensions, *name) ? _("yes") : "–";
        add_line(table, *name, values);
    }
    return table;
}

/* Takes @value. */
static void add_fact(ClaTable *table, const char *name, char *value)
{
    if (!*value) {
        g_free(value);
        return;
    }
    cla_table_add(table, CLA_STYLE_DIM, name);
    cla_table_take(table, CLA_STYLE_PLAIN, value);
}

ClaTable *cla_table_of_facts(const ClaRun *run, const char *remote)
{
    g_autoptr(ClaSystem) system = cla_remote_own_system(run->system, remote);
    const ClaHost *host = system->host;
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Run"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, run->id);
    add_fact(table, _("Time"), g_strdup(run->time));
    add_fact(table, _("Plan"), g_strdup(cla_plan_label(run->plan)));
    add_fact(table, _("Host"), g_strdup(cla_remote_host_name(system, remote)));
    add_fact(table, _("System"), g_strdup(host->os));
    add_fact(table, "CPU", g_strdup(host->cpu));
    add_fact(table, _("Cores"), g_strdup_printf("%" G_GINT64_FORMAT, host->cores));
    add_fact(table, _("Memory"), g_format_size_full(host->memory_bytes, G_FORMAT_SIZE_IEC_UNITS));
    add_fact(table, "Clarena", g_strdup(run->version));
    add_fact(table, _("Build options"), g_strdup(run->plan->build_options));
    add_fact(table, _("Profile"), g_strdup(run->plan->profile));
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];
        g_autofree char *environment = g_strjoinv(" ", sdk->environment);
        /* The path may name the user, and a report is for others. */
        g_autofree char *library = g_path_get_basename(sdk->library);
        g_autofree char *text = g_strjoin(" ", library, environment, NULL);

        add_fact(table, sdk->id,
                 sdk->status == CLA_STATUS_OK ? cla_text_line(text)
                                              : g_strdup(cla_text_translate(sdk->detail)));
    }
    return table;
}
