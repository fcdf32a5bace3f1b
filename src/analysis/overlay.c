#include "analysis/overlay.h"

#include "base/text.h"

#include <glib/gi18n.h>

static const char *host_of(const GPtrArray *runs, guint index)
{
    return ((const ClaRun *) runs->pdata[index])->system->host->name;
}

guint cla_overlay_count_hosts(const GPtrArray *runs)
{
    g_autoptr(GHashTable) hosts = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < runs->len; i++)
        g_hash_table_add(hosts, (gpointer) host_of(runs, i));
    return g_hash_table_size(hosts);
}

char *cla_overlay_name_run(const GPtrArray *runs, guint index)
{
    g_autofree char *title = cla_run_title(runs->pdata[index]);
    g_autofree char *place = g_strdup_printf(_("%s on %s"), title, host_of(runs, index));

    return runs->len > 1 ? g_strdup_printf("(%u) %s", index + 1, place) : g_steal_pointer(&place);
}

static gboolean shares_host(const GPtrArray *runs, guint index)
{
    for (guint i = 0; i < runs->len; i++)
        if (i != index && g_str_equal(host_of(runs, i), host_of(runs, index)))
            return TRUE;
    return FALSE;
}

static void extend(char **field, const char *suffix)
{
    cla_text_take(field, g_strconcat(*field, suffix, NULL));
}

static void add_system(ClaSystem *all, const ClaSystem *system, const char *id_suffix,
                       const char *label_suffix, const char *hardware_suffix)
{
    all->host->cores = MAX(all->host->cores, system->host->cores);
    for (guint i = 0; i < system->benchmarks->len; i++)
        if (!cla_system_benchmark(all, ((ClaBenchmarkInfo *) system->benchmarks->pdata[i])->name))
            g_ptr_array_add(all->benchmarks, cla_record_ref(system->benchmarks->pdata[i]));
    for (guint i = 0; i < system->sdks->len; i++) {
        ClaSdk *sdk = cla_record_share(system->sdks->pdata[i]);

        extend(&sdk->id, id_suffix);
        extend(&sdk->label, *label_suffix ? label_suffix : hardware_suffix);
        g_ptr_array_add(all->sdks, sdk);
    }
    for (guint i = 0; i < system->contexts->len; i++) {
        ClaContext *context = cla_record_share(system->contexts->pdata[i]);

        extend(&context->id, id_suffix);
        extend(&context->sdk, id_suffix);
        extend(&context->label, label_suffix);
        extend(&context->hardware, hardware_suffix);
        extend(&context->hardware_name, hardware_suffix);
        g_ptr_array_add(all->contexts, context);
    }
}

static void add_run(ClaRun *overlay, const GPtrArray *runs, guint index, gboolean several_hosts)
{
    const ClaRun *run = runs->pdata[index];
    g_autofree char *number = g_strdup_printf(" (%u)", index + 1);
    g_autofree char *host = g_strconcat(" · ", host_of(runs, index), NULL);

    add_system(overlay->system, run->system, number, shares_host(runs, index) ? number : "",
               several_hosts ? host : "");
    for (guint i = 0; i < run->attempts->len; i++) {
        ClaAttempt *attempt = cla_record_share(run->attempts->pdata[i]);

        extend(&attempt->context, number);
        g_ptr_array_add(overlay->attempts, attempt);
    }
}

ClaRun *cla_overlay_new(const GPtrArray *runs)
{
    ClaRun *overlay = cla_run_new();
    gboolean several_hosts = cla_overlay_count_hosts(runs) > 1;

    for (guint i = 0; i < runs->len; i++)
        if (cla_plan_kind(((ClaRun *) runs->pdata[i])->plan)->timed)
            add_run(overlay, runs, i, several_hosts);
    g_ptr_array_sort(overlay->system->contexts, cla_context_compare);
    return overlay;
}
