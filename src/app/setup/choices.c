#include "app/setup/choices.h"

#include "app/settings.h"
#include "engine/sweep.h"
#include "model/stress-plan.h"

/* Choices are stored by exception, so that a new context or benchmark starts out chosen. A
 * precision is stored if the user's choice is the opposite of the preset's. */
#define PRESET "preset"
#define CONTEXTS_OFF "contexts-off"
#define STRESSED_ON "stressed-on"
#define STRESSED_OFF "stressed-off"
#define FAMILIES_OFF "families-off"
#define BENCHMARKS_ON "benchmarks-on"
#define BENCHMARKS_OFF "benchmarks-off"
#define PRECISIONS_TOGGLED "precisions-toggled"

gboolean cla_choices_have_key(const char *key)
{
    static const char *const keys[] = {PRESET,
                                       CONTEXTS_OFF,
                                       FAMILIES_OFF,
                                       BENCHMARKS_ON,
                                       BENCHMARKS_OFF,
                                       PRECISIONS_TOGGLED,
                                       CLA_CHOICE_SIZES,
                                       CLA_CHOICE_SHAPES,
                                       CLA_CHOICE_CASES,
                                       CLA_CHOICE_ROUNDS,
                                       CLA_CHOICE_BUILD_OPTIONS,
                                       CLA_VARIABLES_SETTING,
                                       CLA_CHOICE_PROFILE,
                                       CLA_CHOICE_TIMEOUT,
                                       CLA_CHOICE_TOLERANCE,
                                       CLA_CHOICE_OUTPUT_FOLDER,
                                       CLA_CHOICE_SAME_KERNELS,
                                       CLA_CHOICE_NO_CACHE,
                                       CLA_CHOICE_NO_TUNING,
                                       CLA_CHOICE_TIME_KERNELS,
                                       CLA_CHOICE_MATRICES,
                                       CLA_CHOICE_KERNELS,
                                       NULL};

    return g_strv_contains(keys, key) || g_str_has_suffix(key, "-from") ||
           g_str_has_suffix(key, "-to");
}

ClaPreset cla_choices_get_preset(void)
{
    g_autofree char *name = cla_settings_get(PRESET);
    int preset = cla_name_lookup(cla_preset_names, name);

    return preset < 0 ? CLA_PRESET_QUICK : (ClaPreset) preset;
}

void cla_choices_set_preset(ClaPreset preset)
{
    if (preset == cla_choices_get_preset())
        return;
    cla_settings_begin();
    cla_settings_set(PRESET, cla_preset_names[preset]);
    cla_settings_set(PRECISIONS_TOGGLED, "");
    cla_settings_end();
}

gboolean cla_choices_have_context(const ClaContext *context)
{
    return !cla_settings_has(CONTEXTS_OFF, context->id);
}

void cla_choices_set_context(const ClaContext *context, gboolean chosen)
{
    cla_settings_include(CONTEXTS_OFF, context->id, !chosen);
}

static gboolean is_stressed_unasked(const ClaSystem *system, const ClaContext *context)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(ClaSystem) ticked = cla_system_new();

    for (guint i = 0; i < system->contexts->len; i++)
        if (cla_choices_have_context(system->contexts->pdata[i]))
            g_ptr_array_add(ticked->contexts, cla_record_ref(system->contexts->pdata[i]));

    g_autoptr(GPtrArray) usual = cla_stress_plan_contexts(plan, ticked);
    return g_ptr_array_find(usual, context, NULL);
}

gboolean cla_choices_stress_context(const ClaSystem *system, const ClaContext *context)
{
    if (cla_settings_has(STRESSED_ON, context->id))
        return TRUE;
    return !cla_settings_has(STRESSED_OFF, context->id) && is_stressed_unasked(system, context);
}

void cla_choices_set_stressed(const ClaSystem *system, const ClaContext *context, gboolean chosen)
{
    if (chosen == cla_choices_stress_context(system, context))
        return;

    gboolean usual = is_stressed_unasked(system, context);

    cla_settings_begin();
    cla_settings_include(STRESSED_ON, context->id, chosen && !usual);
    cla_settings_include(STRESSED_OFF, context->id, !chosen && usual);
    cla_settings_end();
}

static gboolean preset_has_precision(ClaPrecision precision)
{
    return (cla_sweep_precisions(cla_choices_get_preset()) & CLA_PRECISION_BIT(precision)) != 0;
}

gboolean cla_choices_have_precision(ClaPrecision precision)
{
    return preset_has_precision(precision) !=
           cla_settings_has(PRECISIONS_TOGGLED, cla_precision_names[precision]);
}

void cla_choices_set_precision(ClaPrecision precision, gboolean chosen)
{
    cla_settings_include(PRECISIONS_TOGGLED, cla_precision_names[precision],
                         chosen != preset_has_precision(precision));
}

static gboolean comes_with_family(const ClaBenchmarkInfo *benchmark)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();

    plan->preset = cla_choices_get_preset();
    if (cla_settings_is_set(CLA_CHOICE_MATRICES))
        g_ptr_array_add(plan->matrices, cla_matrix_info_new());
    return !cla_settings_has(FAMILIES_OFF, benchmark->family) &&
           cla_plan_has_benchmark(plan, benchmark);
}

gboolean cla_choices_have_benchmark(const ClaBenchmarkInfo *benchmark)
{
    if (cla_settings_has(BENCHMARKS_ON, benchmark->name))
        return TRUE;
    return !cla_settings_has(BENCHMARKS_OFF, benchmark->name) && comes_with_family(benchmark);
}

gboolean cla_choices_single_out(const ClaBenchmarkInfo *benchmark)
{
    return cla_choices_have_benchmark(benchmark) != comes_with_family(benchmark);
}

void cla_choices_set_benchmark(const ClaBenchmarkInfo *benchmark, gboolean chosen)
{
    gboolean usual = comes_with_family(benchmark);

    cla_settings_begin();
    cla_settings_include(BENCHMARKS_ON, benchmark->name, chosen && !usual);
    cla_settings_include(BENCHMARKS_OFF, benchmark->name, !chosen && usual);
    cla_settings_end();
}

void cla_choices_set_family(const ClaSystem *system, const char *family, gboolean chosen)
{
    g_autoptr(GPtrArray) members = g_ptr_array_new();
    gboolean any = FALSE;

    cla_settings_begin();
    for (guint i = 0; i < system->benchmarks->len; i++) {
        ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];

        if (family && !g_str_equal(benchmark->family, family))
            continue;
        cla_settings_include(FAMILIES_OFF, benchmark->family, !chosen);
        cla_choices_set_benchmark(benchmark, comes_with_family(benchmark));
        any |= comes_with_family(benchmark);
        g_ptr_array_add(members, benchmark);
    }
    for (guint i = 0; chosen && !any && i < members->len; i++)
        cla_choices_set_benchmark(members->pdata[i], TRUE);
    cla_settings_end();
}

void cla_choices_use_matrices(void)
{
    cla_settings_include(FAMILIES_OFF, "sparse", FALSE);
}

static char *name_end(const char *family, gboolean largest)
{
    return g_strconcat(family, largest ? "-to" : "-from", NULL);
}

gint64 cla_choices_get_end(const char *family, gboolean largest)
{
    g_autofree char *key = name_end(family, largest);
    g_autofree char *text = cla_settings_get(key);
    gint64 size = 0;

    g_ascii_string_to_signed(text, 10, 0, G_MAXINT64, &size, NULL);
    return size;
}

static void store_end(const char *family, gboolean largest, gint64 size)
{
    g_autofree char *key = name_end(family, largest);
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, size);

    cla_settings_set(key, text);
}

void cla_choices_set_end(const char *family, gboolean largest, gint64 size)
{
    cla_settings_begin();
    store_end(family, largest, size);

    gint64 to = cla_choices_get_end(family, TRUE);
    if (to > 0 && cla_choices_get_end(family, FALSE) > to)
        store_end(family, !largest, size);
    cla_settings_end();
}
