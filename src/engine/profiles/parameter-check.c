#include "engine/profiles/parameter-check.h"

#include "base/error.h"
#include "model/variant.h"

#include <glib/gi18n.h>

/* The GPU's sparse kernels unroll a loop over a work-item's share of a tile, and a compiler that is
 * given much more would overrun its deadline. */
#define MAX_ENTRIES_EACH 128

typedef struct {
    const char *name;
    gint64 least;
    gint64 most;
    gboolean power_of_two;
    const char *variant;   /* that needs it; NULL for both */
    const char *needed[3]; /* by the benchmarks that match one of these patterns */
} Setting;

/* The upper limits keep unrolled loops, private arrays and a work-item's turns within reason. */
static const Setting settings[] = {
    {"GROUP", 1, 8192, TRUE, NULL, {"vector.*", "dense.*", "sparse.*"}},
    {"DIAGONAL_GROUP", 1, 8192, TRUE, NULL, {"dense.trsm"}},
    {"PEAK_GROUP", 1, 8192, TRUE, NULL, {"peak.fma", "peak.int"}},
    {"VECTOR_BYTES", 4, 128, TRUE, NULL, {"vector.*", "dense.*", "sparse.*"}},
    {"ITEMS", 1, 32768, FALSE, NULL, {"vector.*", "dense.trsm", "sparse.*"}},
    {"SUM_ITEMS", 1, 32768, FALSE, NULL, {"vector.dot", "sparse.cg"}},
    {"ROW_ITEMS", 1, 4096, FALSE, NULL, {"sparse.*ell", "sparse.hyb"}},
    {"STREAMING", 0, 2, FALSE, "cpu", {NULL}},
    {"IMAGES", 0, 1, FALSE, "lanes", {NULL}},
    {"OWN_VECTORS", 2, 4, TRUE, "cpu", {NULL}},
    {"BLOCK_M", 1, 4096, FALSE, "cpu", {"dense.gemm", "dense.trsm"}},
    {"BLOCK_N", 1, 4096, FALSE, "cpu", {"dense.gemm", "dense.trsm"}},
    {"BLOCK_K", 8, 4096, FALSE, "cpu", {"dense.gemm", "dense.trsm"}},
    {"SLAB", 8, 4096, TRUE, "lanes", {"dense.gemm", "dense.trsm"}},
    {"TILE_M", 1, 512, FALSE, "gpu", {"dense.gemm*", "dense.trsm"}},
    {"TILE_N", 1, 512, FALSE, "gpu", {"dense.gemm*", "dense.trsm"}},
    {"TILE_K", 2, 64, TRUE, "gpu", {"dense.gemm*", "dense.trsm"}},
    {"OWN_M", 1, 16, FALSE, "gpu", {"dense.gemm", "dense.trsm"}},
    {"OWN_N", 1, 16, FALSE, "gpu", {"dense.gemm", "dense.trsm"}},
    {"PATCH_N", 1, 512, FALSE, "gpu", {"dense.gemm", "dense.trsm"}},
    {"BAND", 1, 1024, FALSE, "gpu", {"dense.gemm*", "dense.trsm"}},
    {"TURN_SLABS", 1, 2, FALSE, "gpu", {NULL}},
    {"SERPENTINE", 0, 1, FALSE, "gpu", {NULL}},
    {"EARLY_FETCH", 0, 1, FALSE, "gpu", {NULL}},
    {"ALWAYS_PACK", 0, 1, FALSE, NULL, {NULL}},
    {"SLABS", 2, 8, FALSE, "gpu", {NULL}},
    {"WGMMA", 0, 1, FALSE, "gpu", {NULL}},
    {"WARP_M", 16, 64, TRUE, "gpu", {"dense.gemm-tensor"}},
    {"WARP_N", 16, 64, TRUE, "gpu", {"dense.gemm-tensor"}},
    {"REGISTERS", 16, 255, FALSE, "gpu", {NULL}},
    {"DIAGONAL", 1, 64, FALSE, NULL, {"dense.trsm"}},
    {"TILE", 16, 32768, FALSE, NULL, {"sparse.c*", "sparse.hyb"}},
    {"LONG_ROW", 1, 32768, FALSE, NULL, {"sparse.csr", "sparse.cg"}},
    {"NARROW", 0, 1 << 30, FALSE, NULL, {NULL}},
    {"PANEL_KIB", 0, 1 << 20, FALSE, NULL, {NULL}},
    {"SLICE", 1, 1024, FALSE, NULL, {"sparse.*ell", "sparse.hyb"}},
};

static const struct {
    const char *whole;
    const char *part;
} multiples[] = {
    {"TILE_M", "OWN_M"},
    {"TILE_N", "OWN_N"},
    {"TILE", "GROUP"},
};

static const Setting *find_setting(const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
        if (g_str_equal(settings[i].name, name))
            return &settings[i];
    return NULL;
}

static gboolean check_number(const Setting *setting, const char *value, GError **error)
{
    gint64 number = 0;
    gboolean in_range =
        g_ascii_string_to_signed(value, 10, setting->least, setting->most, &number, NULL);

    if (setting->power_of_two && (!in_range || (number & (number - 1)) != 0))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("%s takes a power of two from %d to %d, not “%s”"), setting->name,
                        (int) setting->least, (int) setting->most, value);
    if (!in_range)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("%s takes a whole number from %d to %d, not “%s”"), setting->name,
                        (int) setting->least, (int) setting->most, value);
    return TRUE;
}

static gboolean check_variant(const char *name, GError **error)
{
    g_autofree char *valid = cla_variants_list();

    return cla_variant_find(name) ||
           cla_fail(error, CLA_ERROR_INPUT, _("variant takes one of %s, not “%s”"), valid, name);
}

gboolean cla_parameter_check(const char *key, const char *value, GError **error)
{
    const Setting *setting = find_setting(key);

    if (setting)
        return check_number(setting, value, error);
    if (g_str_equal(key, "variant"))
        return check_variant(value, error);

    g_autoptr(GString) names = g_string_new("variant");

    for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
        g_string_append_printf(names, ", %s", settings[i].name);
    return cla_fail(error, CLA_ERROR_INPUT, _("Unknown key “%s”. Valid here: %s"), key, names->str);
}

static gboolean is_needed(const Setting *setting, const ClaJob *job)
{
    if (setting->variant && !g_str_equal(setting->variant, job->variant))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(setting->needed) && setting->needed[i]; i++)
        if (g_pattern_match_simple(setting->needed[i], job->benchmark))
            return TRUE;
    return FALSE;
}

/* 0 if the job does not need it. */
static int find_value(const ClaJob *job, const char *name)
{
    return is_needed(find_setting(name), job) ? (int) cla_job_parameter(job, name) : 0;
}

/* The CPU's kernels share nothing within a group, so only those that may be tuned to larger groups
 * can have one. */
static gboolean takes_groups(const ClaBenchmarkInfo *benchmark, const char *variant)
{
    for (guint i = 0; i < benchmark->parameters->len; i++) {
        const ClaParameter *parameter = benchmark->parameters->pdata[i];

        if (g_str_equal(parameter->variant, variant) && g_str_equal(parameter->name, "GROUP"))
            return TRUE;
    }
    return FALSE;
}

static gboolean is_in_lanes(const char *benchmark)
{
    return g_regex_match_simple("^(vector\\.|dense\\.(gem[mv]|trsm)$|sparse\\.(csr|s?ell)$)",
                                benchmark, 0, 0);
}

static gboolean check_group(const ClaJob *job, const ClaBenchmarkInfo *benchmark, GError **error)
{
    const ClaVariant *variant = cla_variant_find(job->variant);
    gboolean cooperative = variant->cooperative;
    int group = find_value(job, "GROUP");
    int tile = find_value(job, "TILE");

    if (variant->in_lanes && !is_in_lanes(job->benchmark))
        return cla_fail(error, CLA_ERROR_INPUT, _("there are no kernels for variant=%s"),
                        job->variant);
    if (!cooperative && !variant->in_lanes && group > 1 && !takes_groups(benchmark, job->variant))
        return cla_fail(error, CLA_ERROR_INPUT, _("with variant=%s, GROUP must be 1, not %d"),
                        job->variant, group);
    if (cooperative && tile > MAX_ENTRIES_EACH * group)
        return cla_fail(error, CLA_ERROR_INPUT, _("TILE=%d is more than %d times GROUP=%d"), tile,
                        MAX_ENTRIES_EACH, group);
    return TRUE;
}

gboolean cla_parameters_check_job(const ClaJob *job, const ClaBenchmarkInfo *benchmark,
                                  GError **error)
{
    if (!cla_variant_find(job->variant))
        return cla_fail(error, CLA_ERROR_INPUT, _("%s is not set"), "variant");
    for (guint i = 0; i < G_N_ELEMENTS(settings); i++)
        if (is_needed(&settings[i], job) && cla_job_parameter(job, settings[i].name) == 0)
            return cla_fail(error, CLA_ERROR_INPUT, _("%s is not set"), settings[i].name);
    if (!check_group(job, benchmark, error))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(multiples); i++) {
        int whole = find_value(job, multiples[i].whole);
        int part = find_value(job, multiples[i].part);

        if (part > 0 && whole % part != 0)
            return cla_fail(error, CLA_ERROR_INPUT, _("%s=%d is no multiple of %s=%d"),
                            multiples[i].whole, whole, multiples[i].part, part);
    }
    return TRUE;
}

gboolean cla_parameters_set_lone_items(ClaJob *job)
{
    const struct {
        const char *name;
        int most;
    } limits[] = {{"GROUP", 1},
                  {"DIAGONAL_GROUP", 1},
                  {"PEAK_GROUP", 1},
                  {"PATCH_N", 1},
                  {"TILE_M", find_value(job, "OWN_M")},
                  {"TILE_N", find_value(job, "OWN_N")},
                  {"TILE", MAX_ENTRIES_EACH}};
    gboolean changed = FALSE;

    for (guint i = 0; i < G_N_ELEMENTS(limits) && !job->on_matrix_units; i++) {
        if (find_value(job, limits[i].name) > limits[i].most) {
            cla_job_set_parameter(job, limits[i].name, limits[i].most);
            changed = TRUE;
        }
    }
    return changed;
}
