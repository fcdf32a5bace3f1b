#include "core/plan.h"

#include "core/error.h"
#include "core/text.h"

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

static const ClaField cla_plan_fields[] = {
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
};
CLA_DEFINE_RECORD(ClaPlan, cla_plan);

void cla_plan_add_size(ClaPlan *plan, gint64 size)
{
    guint place = 0;

    while (place < plan->sizes->len && g_array_index(plan->sizes, gint64, place) < size)
        place++;
    if (place == plan->sizes->len || g_array_index(plan->sizes, gint64, place) != size)
        g_array_insert_val(plan->sizes, place, size);
}

static gboolean has_name(gconstpointer matrix, gconstpointer name)
{
    return g_str_equal(((const ClaMatrixInfo *) matrix)->name, name);
}

void cla_plan_add_matrix(ClaPlan *plan, const ClaMatrixInfo *matrix)
{
    ClaMatrixInfo *copy = cla_record_copy(matrix);

    for (guint number = 2;
         g_ptr_array_find_with_equal_func(plan->matrices, copy->name, has_name, NULL); number++)
        cla_text_take(&copy->name, g_strdup_printf("%s-%u", matrix->name, number));
    g_ptr_array_add(plan->matrices, copy);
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
    if (*plan->benchmarks)
        return cla_plan_names_benchmark(plan, benchmark);
    if (*plan->families && !cla_text_listed(plan->families, benchmark->family))
        return FALSE;
    if (*plan->cases)
        return cla_plan_names_case(plan, benchmark);
    /* People bring a matrix to learn which format suits it, so all formats run. */
    return plan->preset != CLA_PRESET_QUICK || benchmark->rank != CLA_RANK_STANDARD ||
           (benchmark->takes_matrix && plan->matrices->len > 0);
}

static void add_once(GStrv *list, const char *name)
{
    if (!cla_text_listed(*list, name))
        cla_text_append(list, name);
}

static gboolean check_names(char *const *names, const char *kind, GStrv valid, GError **error)
{
    for (; *names; names++) {
        if (!cla_text_listed(valid, *names)) {
            g_autofree char *list = g_strjoinv(", ", valid);

            return cla_fail(error, CLA_ERROR_INPUT, "Unknown %s “%s”. Valid here: %s", kind, *names,
                            *list ? list : "none");
        }
    }
    return TRUE;
}

gboolean cla_plan_check(const ClaPlan *plan, const ClaSystem *system, GError **error)
{
    g_auto(GStrv) contexts = g_new0(char *, 1);
    g_auto(GStrv) benchmarks = g_new0(char *, 1);
    g_auto(GStrv) cases = g_new0(char *, 1);

    for (guint i = 0; i < system->contexts->len; i++)
        add_once(&contexts, ((ClaContext *) system->contexts->pdata[i])->id);
    for (guint i = 0; i < system->sdks->len; i++)
        add_once(&contexts, ((ClaSdk *) system->sdks->pdata[i])->id);
    for (guint i = 0; i < system->benchmarks->len; i++) {
        const ClaBenchmarkInfo *benchmark = system->benchmarks->pdata[i];
        g_auto(GStrv) own_cases = list_cases(plan, benchmark);

        add_once(&benchmarks, benchmark->family);
        add_once(&benchmarks, benchmark->name);
        if (!*plan->benchmarks || cla_plan_names_benchmark(plan, benchmark))
            for (char **name = own_cases; *name; name++)
                add_once(&cases, *name);
    }
    return check_names(plan->benchmarks, "benchmark", benchmarks, error) &&
           check_names(plan->cases, "case", cases, error) &&
           check_names(plan->contexts, "context", contexts, error);
}
