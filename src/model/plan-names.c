#include "model/plan-names.h"

#include "base/error.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "model/plan-scope.h"
#include "model/remote.h"

#define MAX_LISTED 100

/* All of @valid, or if they are many, those that begin as @name does for the longest. */
static char *list_nearest(GStrv valid, const char *name)
{
    g_auto(GStrv) nearest = g_strdupv(valid);

    for (gsize length = 1; g_strv_length(nearest) > MAX_LISTED && name[length - 1]; length++) {
        g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

        for (char **other = nearest; *other; other++)
            if (strncmp(*other, name, length) == 0)
                g_strv_builder_add(builder, *other);

        g_auto(GStrv) fewer = g_strv_builder_end(builder);
        if (!*fewer)
            break;
        g_strfreev(nearest);
        nearest = g_steal_pointer(&fewer);
    }
    if (g_strv_length(nearest) < g_strv_length(valid))
        cla_text_append(&nearest, "…");
    return g_strjoinv(", ", nearest);
}

static gboolean check_names(char *const *names, const char *kind, GStrv valid, GError **error)
{
    for (; *names; names++) {
        if (!cla_text_listed(valid, *names)) {
            g_autofree char *list = list_nearest(valid, *names);

            return cla_fail(error, CLA_ERROR_INPUT, _("%s “%s”. Valid here: %s"), kind, *names,
                            *list ? list : _("none"));
        }
    }
    return TRUE;
}

/* With @own, each is as its host knows it. */
static GStrv list_ids(const ClaSystem *system, gboolean own)
{
    GStrv names = g_new0(char *, 1);

    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        cla_text_append_once(&names, cla_remote_own_name(own ? context->host : "", context->id));
    }
    for (guint i = 0; i < system->sdks->len; i++) {
        const ClaSdk *sdk = system->sdks->pdata[i];

        cla_text_append_once(&names, cla_remote_own_name(own ? sdk->host : "", sdk->id));
    }
    return names;
}

/* A cluster's ids are too many to list with their hosts' names. */
static gboolean check_contexts(const ClaPlan *plan, const ClaSystem *system, GError **error)
{
    for (char **id = plan->contexts; *id; id++) {
        if (cla_system_context(system, *id) || cla_system_sdk(system, *id))
            continue;

        g_auto(GStrv) valid = list_ids(system, plan->remote_only);
        return check_names((char *[]){*id, NULL}, _("Unknown context"), valid, error);
    }
    return TRUE;
}

/* Where this machine is left out, an id with no host's name stands for those of every host. */
static void spread_contexts(ClaPlan *plan, const ClaSystem *system, char *const *valid)
{
    g_auto(GStrv) typed = g_steal_pointer(&plan->contexts);

    plan->contexts = g_new0(char *, 1);
    for (char **id = typed; *id; id++) {
        gboolean spread = FALSE;

        for (guint i = 0; i < system->remotes->len; i++) {
            g_autofree char *whole = g_strdup(*id);

            cla_remote_qualify(((const ClaRemote *) system->remotes->pdata[i])->name, &whole);
            if (!cla_text_listed(valid, whole))
                continue;
            cla_text_append_once(&plan->contexts, whole);
            spread = TRUE;
        }
        if (!spread)
            cla_text_append_once(&plan->contexts, *id);
    }
}

static void settle_contexts(ClaPlan *plan, const ClaSystem *system)
{
    g_auto(GStrv) whole = list_ids(system, FALSE);
    g_auto(GStrv) own = list_ids(system, TRUE);

    cla_typed_settle_names(&plan->contexts, whole);
    if (!plan->remote_only)
        return;
    cla_typed_settle_names(&plan->contexts, own);
    spread_contexts(plan, system, whole);
}

GStrv cla_plan_list_valid_benchmarks(const ClaPlan *plan, const ClaSystem *system)
{
    g_return_val_if_fail(plan != NULL && system != NULL, NULL);

    g_autoptr(GPtrArray) offer = cla_plan_list_offer(plan, system);
    GStrv names = g_new0(char *, 1);

    for (guint i = 0; i < offer->len; i++) {
        const ClaBenchmarkInfo *benchmark = offer->pdata[i];

        cla_text_append_once(&names, benchmark->family);
        cla_text_append_once(&names, benchmark->name);
    }
    return names;
}

static GStrv list_valid_families(const ClaSystem *system)
{
    GStrv names = g_new0(char *, 1);

    for (guint i = 0; i < system->benchmarks->len; i++)
        cla_text_append_once(&names, ((ClaBenchmarkInfo *) system->benchmarks->pdata[i])->family);
    return names;
}

static void add_case_names(GStrvBuilder *names, GHashTable *seen, const ClaPlan *plan,
                           const ClaCase *own)
{
    g_auto(GStrv) all = cla_plan_list_case_names(plan, own);

    for (char **name = all; *name; name++)
        if (**name && g_hash_table_add(seen, g_strdup(*name)))
            g_strv_builder_add(names, *name);
}

static GStrv list_valid_cases(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GPtrArray) offer = cla_plan_list_offer(plan, system);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();

    for (guint i = 0; *plan->cases && i < offer->len; i++) {
        if (*plan->benchmarks && !cla_plan_names_benchmark(plan, offer->pdata[i]))
            continue;

        g_autoptr(GArray) cases = cla_plan_list_cases(plan, offer->pdata[i]);
        for (guint j = 0; j < cases->len; j++)
            add_case_names(names, seen, plan, &g_array_index(cases, ClaCase, j));
    }
    return g_strv_builder_end(names);
}

void cla_plan_settle_names(ClaPlan *plan, const ClaSystem *system)
{
    g_return_if_fail(plan != NULL && system != NULL);

    g_auto(GStrv) benchmarks = cla_plan_list_valid_benchmarks(plan, system);
    g_auto(GStrv) families = list_valid_families(system);

    if (*plan->contexts)
        settle_contexts(plan, system);
    cla_typed_settle_names(&plan->families, families);
    cla_typed_settle_names(&plan->benchmarks, benchmarks);

    g_auto(GStrv) cases = list_valid_cases(plan, system);
    cla_typed_settle_names(&plan->cases, cases);
}

gboolean cla_plan_check(const ClaPlan *plan, const ClaSystem *system, GError **error)
{
    g_return_val_if_fail(plan != NULL && system != NULL, FALSE);

    g_auto(GStrv) benchmarks = cla_plan_list_valid_benchmarks(plan, system);
    g_auto(GStrv) cases = list_valid_cases(plan, system);
    g_auto(GStrv) families = list_valid_families(system);
    g_auto(GStrv) named = g_strdupv(plan->families);

    for (guint i = 0; i < plan->ranges->len; i++)
        cla_text_append(&named, ((ClaSizeRange *) plan->ranges->pdata[i])->family);
    return check_names(plan->benchmarks, _("Unknown benchmark"), benchmarks, error) &&
           check_names(named, _("Unknown family"), families, error) &&
           check_names(plan->cases, _("Unknown case"), cases, error) &&
           check_contexts(plan, system, error);
}
