#include "model/plan.h"

#include "base/error.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "model/attempt.h"

#include <glib/gi18n.h>

static const ClaField cla_size_range_fields[] = {
    CLA_FIELD(ClaSizeRange, family, LINE, NULL),
    CLA_FIELD(ClaSizeRange, from, INTEGER, NULL),
    CLA_FIELD(ClaSizeRange, to, INTEGER, NULL),
};
CLA_DEFINE_RECORD(ClaSizeRange, cla_size_range);

static const ClaField cla_matrix_info_fields[] = {
    CLA_FIELD(ClaMatrixInfo, name, LINE, NULL),
    CLA_FIELD(ClaMatrixInfo, rows, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, cols, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, nnz, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, shortest_row, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, median_row, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, longest_row, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, empty_rows, INTEGER, NULL),
    CLA_FIELD(ClaMatrixInfo, sum, NUMBER, NULL),
    CLA_FIELD(ClaMatrixInfo, frobenius, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaMatrixInfo, cla_matrix_info);

static const ClaField cla_kernel_file_fields[] = {
    CLA_FIELD(ClaKernelFile, name, LINE, NULL),
    CLA_FIELD(ClaKernelFile, source, BYTES, NULL),
    CLA_FIELD(ClaKernelFile, tests, LINES, NULL),
};
CLA_DEFINE_RECORD(ClaKernelFile, cla_kernel_file);

static const char *const kind_names[] = {"measure", "check", "tune", NULL};

static const ClaField cla_plan_fields[] = {
    {"aim", CLA_FIELD_ENUM, offsetof(ClaPlan, kind), kind_names},
    CLA_FIELD(ClaPlan, preset, ENUM, cla_preset_names),
    CLA_FIELD(ClaPlan, contexts, LINES, NULL),
    CLA_FIELD(ClaPlan, families, LINES, NULL),
    CLA_FIELD(ClaPlan, benchmarks, LINES, NULL),
    CLA_FIELD(ClaPlan, cases, LINES, NULL),
    CLA_FIELD(ClaPlan, precisions, BITS, cla_precision_names),
    CLA_FIELD(ClaPlan, sizes, INTEGERS, NULL),
    CLA_FIELD(ClaPlan, ranges, RECORDS, &cla_size_range_type),
    CLA_FIELD(ClaPlan, matrices, RECORDS, &cla_matrix_info_type),
    CLA_FIELD(ClaPlan, profile, LINE, NULL),
    CLA_FIELD(ClaPlan, timeout, NUMBER, NULL),
    CLA_FIELD(ClaPlan, kernel_files, RECORDS, &cla_kernel_file_type),
    CLA_FIELD(ClaPlan, repeat, INTEGER, NULL),
    CLA_FIELD(ClaPlan, build_options, LINE, NULL),
    CLA_FIELD(ClaPlan, environment, LINES, NULL),
    CLA_FIELD(ClaPlan, no_cache, BOOLEAN, NULL),
    CLA_FIELD(ClaPlan, tunings, RECORDS, &cla_tuning_type),
    CLA_FIELD(ClaPlan, budget, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaPlan, cla_plan);

const char *cla_plan_label(const ClaPlan *plan)
{
    const char *presets[] = {_("Quick preset"), _("Standard preset"), _("Thorough preset")};

    return (const char *[]){presets[plan->preset], _("Compatibility check"),
                            _("Tuning")}[plan->kind];
}

void cla_plan_add_size(ClaPlan *plan, gint64 size)
{
    guint place = 0;

    while (place < plan->sizes->len && g_array_index(plan->sizes, gint64, place) < size)
        place++;
    if (place == plan->sizes->len || g_array_index(plan->sizes, gint64, place) != size)
        g_array_insert_val(plan->sizes, place, size);
}

static void add_named(GPtrArray *records, gconstpointer record, gsize name_offset)
{
    gpointer copy = cla_record_copy(record);
    char **name = G_STRUCT_MEMBER_P(copy, name_offset);
    g_auto(GStrv) taken = g_new0(char *, records->len + 1);

    for (guint i = 0; i < records->len; i++)
        taken[i] = g_strdup(G_STRUCT_MEMBER(char *, records->pdata[i], name_offset));
    cla_text_take(name, cla_text_unique(taken, *name));
    g_ptr_array_add(records, copy);
}

void cla_plan_add_matrix(ClaPlan *plan, const ClaMatrixInfo *matrix)
{
    add_named(plan->matrices, matrix, offsetof(ClaMatrixInfo, name));
}

void cla_plan_add_kernel_file(ClaPlan *plan, const ClaKernelFile *file)
{
    add_named(plan->kernel_files, file, offsetof(ClaKernelFile, name));
}

GPtrArray *cla_plan_list_offer(const ClaPlan *plan, const ClaSystem *system)
{
    GPtrArray *offer = g_ptr_array_new();

    g_ptr_array_extend(offer, system->benchmarks, NULL, NULL);
    for (guint i = 0; plan->kind == CLA_RUN_CHECK && i < system->probes->len; i++)
        if (!g_str_equal(((ClaBenchmarkInfo *) system->probes->pdata[i])->name,
                         CLA_BENCHMARK_KERNEL))
            g_ptr_array_add(offer, system->probes->pdata[i]);
    return offer;
}

gboolean cla_plan_has_context(const ClaPlan *plan, const ClaContext *context)
{
    return !*plan->contexts || cla_text_listed(plan->contexts, context->id) ||
           cla_text_listed(plan->contexts, context->sdk);
}

gboolean cla_plan_names_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return cla_text_listed(plan->benchmarks, benchmark->name) ||
           cla_text_listed(plan->benchmarks, benchmark->family);
}

/* The cases of @benchmark under @plan, whose matrices replace the generated ones. */
static GStrv list_cases(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    GStrv cases = NULL;

    for (guint i = 0; benchmark->takes_matrix && i < plan->matrices->len; i++)
        cla_text_append(&cases, ((ClaMatrixInfo *) plan->matrices->pdata[i])->name);
    return cases ? cases : g_strdupv(benchmark->cases);
}

gboolean cla_plan_names_case(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    g_auto(GStrv) cases = list_cases(plan, benchmark);

    for (char **name = cases; *name; name++)
        if (cla_text_listed(plan->cases, *name))
            return TRUE;
    return FALSE;
}

gboolean cla_plan_has_benchmark(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    if (plan->kind == CLA_RUN_TUNE && benchmark->parameters->len == 0)
        return FALSE;
    if (*plan->benchmarks)
        return cla_plan_names_benchmark(plan, benchmark);
    if (*plan->families && !cla_text_listed(plan->families, benchmark->family))
        return FALSE;
    if (*plan->cases)
        return cla_plan_names_case(plan, benchmark);
    if (plan->kind == CLA_RUN_TUNE)
        return benchmark->rank == CLA_RANK_HEADLINE;
    if (plan->kind == CLA_RUN_CHECK)
        return *benchmark->unit || benchmark->rank != CLA_RANK_STANDARD;
    /* People bring a matrix to learn which format suits it, so all formats run. */
    return plan->preset != CLA_PRESET_QUICK || benchmark->rank != CLA_RANK_STANDARD ||
           (benchmark->takes_matrix && plan->matrices->len > 0);
}

static gboolean check_names(char *const *names, const char *kind, GStrv valid, GError **error)
{
    for (; *names; names++) {
        if (!cla_text_listed(valid, *names)) {
            g_autofree char *list = g_strjoinv(", ", valid);

            return cla_fail(error, CLA_ERROR_INPUT, _("%s “%s”. Valid here: %s"), kind, *names,
                            *list ? list : _("none"));
        }
    }
    return TRUE;
}

static GStrv list_valid_contexts(const ClaSystem *system)
{
    GStrv names = g_new0(char *, 1);

    for (guint i = 0; i < system->contexts->len; i++)
        cla_text_append_once(&names, ((ClaContext *) system->contexts->pdata[i])->id);
    for (guint i = 0; i < system->sdks->len; i++)
        cla_text_append_once(&names, ((ClaSdk *) system->sdks->pdata[i])->id);
    return names;
}

GStrv cla_plan_list_valid_benchmarks(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GPtrArray) offer = cla_plan_list_offer(plan, system);
    GStrv names = g_new0(char *, 1);

    for (guint i = 0; i < offer->len; i++) {
        const ClaBenchmarkInfo *benchmark = offer->pdata[i];

        cla_text_append_once(&names, benchmark->family);
        cla_text_append_once(&names, benchmark->name);
    }
    return names;
}

static GStrv list_valid_cases(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GPtrArray) offer = cla_plan_list_offer(plan, system);
    GStrv names = g_new0(char *, 1);

    for (guint i = 0; i < offer->len; i++) {
        if (*plan->benchmarks && !cla_plan_names_benchmark(plan, offer->pdata[i]))
            continue;

        g_auto(GStrv) cases = list_cases(plan, offer->pdata[i]);
        for (char **name = cases; *name; name++)
            cla_text_append_once(&names, *name);
    }
    return names;
}

void cla_plan_settle_names(ClaPlan *plan, const ClaSystem *system)
{
    g_auto(GStrv) contexts = list_valid_contexts(system);
    g_auto(GStrv) benchmarks = cla_plan_list_valid_benchmarks(plan, system);

    cla_typed_settle_names(&plan->contexts, contexts);
    cla_typed_settle_names(&plan->benchmarks, benchmarks);

    g_auto(GStrv) cases = list_valid_cases(plan, system);
    cla_typed_settle_names(&plan->cases, cases);
}

gboolean cla_plan_check(const ClaPlan *plan, const ClaSystem *system, GError **error)
{
    g_auto(GStrv) contexts = list_valid_contexts(system);
    g_auto(GStrv) benchmarks = cla_plan_list_valid_benchmarks(plan, system);
    g_auto(GStrv) cases = list_valid_cases(plan, system);

    return check_names(plan->benchmarks, _("Unknown benchmark"), benchmarks, error) &&
           check_names(plan->cases, _("Unknown case"), cases, error) &&
           check_names(plan->contexts, _("Unknown context"), contexts, error);
}
