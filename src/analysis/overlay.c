#include "analysis/overlay.h"

#include "base/text.h"
#include "model/device-name.h"
#include "model/remote.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_NAMED_HOSTS 3

typedef struct {
    ClaRun *overlay;
    const ClaSelection *selection;
    GHashTable *hosts; /* by name: in how many runs each is */
    const ClaRun *run; /* that is being added, */
    char *number;      /* and its number, as a suffix */
    GHashTable *added; /* those of its SDKs and contexts that are shown, by id */
} Merge;

static GHashTable *count_runs_by_host(const GPtrArray *runs)
{
    GHashTable *hosts = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < runs->len; i++) {
        g_auto(GStrv) names = cla_remote_list_hosts(runs->pdata[i]);

        for (char **name = names; *name; name++)
            g_hash_table_insert(
                hosts, g_strdup(*name),
                GUINT_TO_POINTER(GPOINTER_TO_UINT(g_hash_table_lookup(hosts, *name)) + 1));
    }
    return hosts;
}

guint cla_overlay_count_hosts(const GPtrArray *runs)
{
    g_autoptr(GHashTable) hosts = count_runs_by_host(runs);

    return g_hash_table_size(hosts);
}

char *cla_overlay_name_hosts(const ClaRun *run)
{
    g_auto(GStrv) names = cla_remote_list_hosts(run);
    guint count = g_strv_length(names);

    return count > MAX_NAMED_HOSTS ? g_strdup_printf(ngettext("%u host", "%u hosts", count), count)
                                   : g_strjoinv(", ", names);
}

char *cla_overlay_name_run(const GPtrArray *runs, guint index)
{
    g_autofree char *title = cla_run_title(runs->pdata[index]);
    g_autofree char *hosts = cla_overlay_name_hosts(runs->pdata[index]);
    g_autofree char *place = g_strdup_printf(_("%s on %s"), title, hosts);

    return runs->len > 1 ? g_strdup_printf("(%u) %s", index + 1, place) : g_steal_pointer(&place);
}

guint cla_overlay_find_run(const ClaContext *context)
{
    return (guint) g_ascii_strtoull(strrchr(context->id, '(') + 1, NULL, 10) - 1;
}

const ClaContext *cla_overlay_find_original(const GPtrArray *runs, const ClaContext *context,
                                            guint *index)
{
    g_autofree char *id = g_strndup(context->id, strrchr(context->id, ' ') - context->id);

    *index = cla_overlay_find_run(context);
    return cla_system_context(((const ClaRun *) runs->pdata[*index])->system, id);
}

gboolean cla_overlay_is_same_model(const ClaContext *whole_a, const ClaContext *whole_b)
{
    g_autoptr(ClaContext) a = cla_remote_own_context(whole_a);
    g_autoptr(ClaContext) b = cla_remote_own_context(whole_b);

    return cla_device_names_match(a->hardware_name, b->hardware_name) ||
           (g_str_equal(a->board, b->board) &&
            cla_context_has_names(a, b->hardware_name, b->device));
}

gboolean cla_overlay_spans_hardware(const GPtrArray *folds)
{
    g_autoptr(GPtrArray) first = cla_rows_list_contexts(folds->pdata[0]);

    for (guint i = 1; first->len > 0 && i < folds->len; i++) {
        g_autoptr(GPtrArray) later = cla_rows_list_contexts(folds->pdata[i]);
        gboolean foreign = later->len > 0;

        for (guint j = 0; foreign && j < later->len; j++)
            foreign = !g_ptr_array_find_with_equal_func(
                first, later->pdata[j], (GEqualFunc) cla_overlay_is_same_model, NULL);
        if (foreign)
            return TRUE;
    }
    return FALSE;
}

static void extend(char **field, const char *suffix)
{
    cla_text_take(field, g_strconcat(*field, suffix, NULL));
}

static const char *find_label_suffix(const Merge *merge, const char *host)
{
    const char *name = cla_remote_host_name(merge->run->system, host);

    return GPOINTER_TO_UINT(g_hash_table_lookup(merge->hosts, name)) > 1 ? merge->number : "";
}

/* The hardware of a remote host has that host's name already. */
static char *make_host_suffix(const Merge *merge, const char *host)
{
    if (*host || g_hash_table_size(merge->hosts) < 2)
        return g_strdup("");
    return g_strconcat(" · ", merge->run->system->host->name, NULL);
}

/* Two machines of one name may have different cards in the same slot. */
static gboolean is_slot_taken(const ClaSystem *system, const ClaContext *context)
{
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *other = system->contexts->pdata[i];

        if (g_str_equal(other->hardware, context->hardware))
            return !cla_overlay_is_same_model(other, context);
    }
    return FALSE;
}

static void add_context(const Merge *merge, const ClaContext *original)
{
    ClaContext *context = cla_record_share(original);
    g_autofree char *host = make_host_suffix(merge, context->host);

    g_hash_table_add(merge->added, original->id);
    g_hash_table_add(merge->added, original->sdk);
    extend(&context->id, merge->number);
    extend(&context->sdk, merge->number);
    extend(&context->label, find_label_suffix(merge, context->host));
    extend(&context->hardware, host);
    extend(&context->hardware_name, host);
    if (!*host && is_slot_taken(merge->overlay->system, context))
        extend(&context->hardware, merge->number);
    g_ptr_array_add(merge->overlay->system->contexts, context);
}

static void add_sdk(const Merge *merge, const ClaSdk *original)
{
    ClaSdk *sdk = cla_record_share(original);
    g_autofree char *host = make_host_suffix(merge, sdk->host);
    const char *number = find_label_suffix(merge, sdk->host);

    g_hash_table_add(merge->added, original->id);
    extend(&sdk->id, merge->number);
    extend(&sdk->label, *number ? number : host);
    g_ptr_array_add(merge->overlay->system->sdks, sdk);
}

static void add_system(const Merge *merge)
{
    ClaSystem *all = merge->overlay->system;
    const ClaSystem *system = merge->run->system;

    all->host->cores = MAX(all->host->cores, system->host->cores);
    g_ptr_array_extend_and_steal(all->remotes, cla_records_keep(system->remotes));
    for (guint i = 0; i < system->benchmarks->len; i++)
        if (!cla_system_benchmark(all, ((ClaBenchmarkInfo *) system->benchmarks->pdata[i])->name))
            g_ptr_array_add(all->benchmarks, cla_record_ref(system->benchmarks->pdata[i]));
    for (guint i = 0; i < system->contexts->len; i++)
        if (cla_selection_shows(merge->selection, merge->run, system->contexts->pdata[i]))
            add_context(merge, system->contexts->pdata[i]);
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        if (!merge->selection->shown || cla_sdk_has_failed(sdk) ||
            g_hash_table_contains(merge->added, sdk->id))
            add_sdk(merge, sdk);
    }
}

static void add_run(const Merge *merge)
{
    const GPtrArray *attempts = merge->run->attempts;

    add_system(merge);
    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *original = attempts->pdata[i];

        if (merge->selection->shown && !g_hash_table_contains(merge->added, original->context))
            continue;

        ClaAttempt *attempt = cla_record_share(original);
        extend(&attempt->context, merge->number);
        g_ptr_array_add(merge->overlay->attempts, attempt);
    }
}

ClaRun *cla_overlay_new(const GPtrArray *runs, const ClaSelection *selection)
{
    ClaRun *overlay = cla_run_new();
    g_autoptr(GHashTable) hosts = count_runs_by_host(runs);

    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *number = g_strdup_printf(" (%u)", i + 1);
        g_autoptr(GHashTable) added = g_hash_table_new(g_str_hash, g_str_equal);

        if (cla_plan_kind(((ClaRun *) runs->pdata[i])->plan)->timed)
            add_run(&(Merge){overlay, selection, hosts, runs->pdata[i], number, added});
    }
    g_ptr_array_sort(overlay->system->contexts, cla_context_compare);
    return overlay;
}
