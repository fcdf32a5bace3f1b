#include "app/setup/chosen-plan.h"

#include "app/settings.h"
#include "app/setup/choices.h"
#include "base/error.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "engine/profiles/profile.h"
#include "engine/sweep.h"
#include "engine/typed-plan.h"
#include "model/plan-names.h"

#include <glib/gi18n.h>

typedef gboolean (*Setter)(ClaPlan *plan, const char *field, const char *text, GError **error);

/* A field that is empty leaves @plan as it is. */
static gboolean apply(ClaPlan *plan, const char *key, const char *title, Setter set, GError **error)
{
    g_autofree char *text = cla_settings_get(key);
    g_autofree char *field = g_strdup_printf(_("“%s”"), title);

    return !*g_strstrip(text) || set(plan, field, text, error);
}

static gboolean add_variables(ClaPlan *plan, const char *field, const char *text, GError **error)
{
    g_auto(GStrv) settings = NULL;

    if (!g_shell_parse_argv(text, NULL, &settings, NULL))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("%s takes NAME=VALUE, with spaces between several and quotes in pairs"),
                        field);
    for (char **setting = settings; *setting; setting++)
        if (!cla_typed_plan_add_variable(plan, *setting, error))
            return FALSE;
    return TRUE;
}

static gboolean set_timeout(ClaPlan *plan, const char *field, const char *text, GError **error)
{
    return cla_typed_seconds(field, text, &plan->timeout, error);
}

static gboolean set_profile(ClaPlan *plan, G_GNUC_UNUSED const char *field, const char *text,
                            GError **error)
{
    cla_text_set(&plan->profile, text);
    return cla_profile_check(text, error);
}

static gboolean add_cases(ClaPlan *plan, G_GNUC_UNUSED const char *field, const char *text,
                          G_GNUC_UNUSED GError **error)
{
    g_autofree char *names = cla_text_line(text);

    cla_text_append(&plan->cases, names);
    return TRUE;
}

gboolean cla_chosen_plan_fill_discovery(ClaPlan *plan, GError **error)
{
    return apply(plan, CLA_VARIABLES_SETTING, _("Variables"), add_variables, error) &&
           apply(plan, CLA_CHOICE_TIMEOUT, _("Timeout"), set_timeout, error);
}

gboolean cla_chosen_plan_takes_kernels(ClaView view)
{
    if (!cla_settings_is_set(CLA_CHOICE_KERNELS))
        return FALSE;
    return cla_views[view].takes_kernels ||
           (cla_views[view].takes_preset && cla_settings_is_set(CLA_CHOICE_TIME_KERNELS));
}

void cla_chosen_plan_settle_hosts(ClaPlan *plan, const ClaSystem *system)
{
    cla_text_clear(&plan->hosts);
    plan->remote_only = TRUE;
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];
        const ClaRemote *remote = cla_system_remote(system, context->host);

        if (!cla_plan_has_context(plan, context))
            continue;
        if (remote)
            cla_text_append_once(&plan->hosts, remote->destination);
        else
            plan->remote_only = FALSE;
    }
}

static gboolean is_chosen(ClaView view, const ClaSystem *system, const ClaContext *context,
                          gboolean local)
{
    if (local && *context->host)
        return FALSE;
    if (cla_views[view].takes_duration)
        return cla_choices_stress_context(system, context);
    return cla_choices_have_context(context);
}

gboolean cla_chosen_plan_fill_contexts(ClaPlan *plan, const ClaSystem *system, gboolean local,
                                       GError **error)
{
    g_autoptr(GPtrArray) unasked = cla_plan_list_contexts(plan, system);

    for (guint i = 0; i < system->contexts->len; i++)
        if (is_chosen(cla_view_of_plan(plan), system, system->contexts->pdata[i], local))
            cla_text_append(&plan->contexts, ((ClaContext *) system->contexts->pdata[i])->id);
    if (!*plan->contexts)
        return cla_fail(error, CLA_ERROR_INPUT, "%s", _("Choose at least one SDK"));
    /* If it would take them all anyway, the plan names none, as a command line would. */
    if (g_strv_length(plan->contexts) == system->contexts->len &&
        unasked->len == system->contexts->len)
        cla_text_clear(&plan->contexts);
    cla_chosen_plan_settle_hosts(plan, system);
    return cla_chosen_plan_fill_discovery(plan, error);
}

static gboolean add_benchmarks(ClaPlan *plan, const ClaSystem *system, GError **error)
{
    g_auto(GStrv) names = g_new0(char *, 1);
    g_auto(GStrv) families = g_new0(char *, 1);
    gboolean singly = FALSE;
    gboolean narrowed = FALSE;

    for (guint i = 0; i < system->benchmarks->len; i++) {
        const ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];

        singly |= cla_choices_single_out(benchmark);
        if (!cla_choices_have_benchmark(benchmark)) {
            narrowed |= cla_plan_has_benchmark(plan, benchmark);
            continue;
        }
        cla_text_append(&names, benchmark->name);
        cla_text_append_once(&families, benchmark->family);
    }
    for (char **name = singly ? names : families; (singly || narrowed) && *name; name++)
        cla_text_append(singly ? &plan->benchmarks : &plan->families, *name);
    return *names || cla_fail(error, CLA_ERROR_INPUT, "%s", _("Choose at least one benchmark"));
}

static gboolean add_precisions(ClaPlan *plan, GError **error)
{
    guint chosen = 0;

    for (ClaPrecision each = CLA_FIRST_PRECISION; cla_precision_names[each]; each++)
        chosen |= cla_choices_have_precision(each) ? CLA_PRECISION_BIT(each) : 0;
    plan->precisions = chosen == cla_sweep_precisions(plan->preset) ? 0 : chosen;
    return chosen || cla_fail(error, CLA_ERROR_INPUT, "%s", _("Choose at least one precision"));
}

static void add_ranges(ClaPlan *plan, const ClaSystem *system)
{
    const char *family = "";

    for (guint i = 0; i < system->benchmarks->len; i++) {
        const ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];

        if (g_str_equal(benchmark->family, family) || !cla_plan_has_benchmark(plan, benchmark))
            continue;
        family = benchmark->family;

        g_autoptr(ClaSizeRange) range = cla_size_range_new();

        cla_text_set(&range->family, family);
        range->from = cla_choices_get_end(family, FALSE);
        range->to = cla_choices_get_end(family, TRUE);
        if (range->to > 0)
            range->from = MIN(range->from, range->to);
        if (range->from > 0 || range->to > 0)
            g_ptr_array_add(plan->ranges, g_steal_pointer(&range));
    }
}

static gboolean add_sizes(ClaPlan *plan, const ClaSystem *system, GError **error)
{
    g_autofree char *text = cla_settings_get(CLA_CHOICE_SIZES);
    g_autofree char *sizes = g_strdup_printf(_("“%s”"), _("Sizes"));
    g_autofree char *shapes = g_strdup_printf(_("“%s”"), _("Shapes"));
    gboolean in_bytes = FALSE;

    if (*g_strstrip(text) && !cla_typed_plan_add_sizes(plan, sizes, text, &in_bytes, error))
        return FALSE;
    if (!apply(plan, CLA_CHOICE_SHAPES, _("Shapes"), cla_typed_plan_add_shapes, error) ||
        !cla_typed_plan_check_shapes(plan, system, shapes, error))
        return FALSE;
    add_ranges(plan, system);
    return !in_bytes || cla_typed_plan_check_bytes(plan, system, sizes, error);
}

static gboolean fill_benchmarks(ClaPlan *plan, const ClaSystem *system, GError **error)
{
    if (!add_benchmarks(plan, system, error) || !add_precisions(plan, error) ||
        !apply(plan, CLA_CHOICE_CASES, _("Cases"), add_cases, error))
        return FALSE;
    cla_plan_settle_names(plan, system);
    if (!cla_plan_check(plan, system, error) || !add_sizes(plan, system, error))
        return FALSE;

    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, system);
    return sweeps->len > 0 || cla_fail(error, CLA_ERROR_INPUT, "%s",
                                       _("None of these benchmarks exists in that precision."));
}

static gboolean fill_stress(ClaPlan *plan, GError **error)
{
    plan->duration = CLA_STRESS_SECONDS;
    plan->memory_share = CLA_STRESS_MEMORY_SHARE;
    return apply(plan, CLA_CHOICE_DURATION, _("Duration"), cla_typed_plan_set_duration, error) &&
           apply(plan, CLA_CHOICE_MEMORY_SHARE, _("Memory"), cla_typed_plan_set_memory_share,
                 error);
}

static gboolean fill_builds(ClaPlan *plan, GError **error)
{
    plan->no_cache = cla_settings_is_set(CLA_CHOICE_NO_CACHE);
    plan->same_kernels = cla_settings_is_set(CLA_CHOICE_SAME_KERNELS);
    return apply(plan, CLA_CHOICE_ROUNDS, _("Rounds"), cla_typed_plan_set_repeat, error) &&
           apply(plan, CLA_CHOICE_PROFILE, _("Profile"), set_profile, error) &&
           apply(plan, CLA_CHOICE_BUILD_OPTIONS, _("Build options"),
                 cla_typed_plan_set_build_options, error);
}

gboolean cla_chosen_plan_fill(ClaPlan *plan, const ClaSystem *system, GError **error)
{
    ClaView view = cla_view_of_plan(plan);

    if (!cla_chosen_plan_fill_contexts(plan, system, cla_views[view].tunes, error))
        return FALSE;
    if (cla_views[view].takes_duration)
        return fill_stress(plan, error);
    if (!cla_views[view].takes_options)
        return TRUE;
    if (cla_views[view].takes_preset)
        plan->preset = cla_choices_get_preset();
    if (!fill_builds(plan, error))
        return FALSE;
    if (cla_chosen_plan_takes_kernels(view))
        return apply(plan, CLA_CHOICE_TOLERANCE, _("Tolerance"), cla_typed_plan_set_tolerance,
                     error);
    return !cla_views[view].takes_preset || fill_benchmarks(plan, system, error);
}
