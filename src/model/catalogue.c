#include "model/catalogue.h"

#include "base/text.h"
#include "model/attempt.h"

#include <glib/gi18n.h>

static const char *const rank_names[] = {"headline", "quick", "standard", NULL};

static const ClaField cla_parameter_fields[] = {
    CLA_FIELD(ClaParameter, variant, LINE, NULL),
    CLA_FIELD(ClaParameter, name, LINE, NULL),
    CLA_FIELD(ClaParameter, values, INTEGERS, NULL),
};
CLA_DEFINE_RECORD(ClaParameter, cla_parameter);

static const ClaField cla_benchmark_info_fields[] = {
    CLA_FIELD(ClaBenchmarkInfo, name, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, family, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, title, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, summary, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, unit, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, size_label, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, size_unit, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, format, LINE, NULL),
    CLA_FIELD(ClaBenchmarkInfo, cases, LINES, NULL),
    CLA_FIELD(ClaBenchmarkInfo, case_weights, INTEGERS, NULL),
    CLA_FIELD(ClaBenchmarkInfo, precisions, BITS, cla_precision_names),
    CLA_FIELD(ClaBenchmarkInfo, rank, ENUM, rank_names),
    CLA_FIELD(ClaBenchmarkInfo, per_second, NUMBER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, takes_matrix, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, takes_shape, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, needs_matrix_units, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, shows_all_cases, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, maps_caches, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, sizes, INTEGERS, NULL),
    CLA_FIELD(ClaBenchmarkInfo, cpu_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, gpu_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, simulator_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, trial_size, INTEGER, NULL),
    CLA_FIELD(ClaBenchmarkInfo, growth, NUMBER, NULL),
    {"knobs", CLA_FIELD_RECORDS, offsetof(ClaBenchmarkInfo, parameters), &cla_parameter_type},
    CLA_FIELD(ClaBenchmarkInfo, any_local_size, BOOLEAN, NULL),
    CLA_FIELD(ClaBenchmarkInfo, cases_per_program, INTEGER, NULL),
};
CLA_DEFINE_RECORD(ClaBenchmarkInfo, cla_benchmark_info);

static const char *const kernel_units[] = {CLA_KERNEL_RATE_UNIT, CLA_KERNEL_BANDWIDTH_UNIT,
                                           CLA_KERNEL_TIME_UNIT, NULL};

static gpointer describe_kernels(G_GNUC_UNUSED gpointer unused)
{
    GPtrArray *all = g_ptr_array_new();

    for (const char *const *unit = kernel_units; *unit; unit++) {
        ClaBenchmarkInfo *info = cla_benchmark_info_new();

        cla_text_set(&info->name, CLA_BENCHMARK_KERNEL);
        cla_text_set(&info->family, CLA_BENCHMARK_KERNEL);
        cla_text_set(&info->title, N_("Your kernel"));
        cla_text_set(&info->summary,
                     N_("A kernel of your own, launched as its file’s opening comment says."));
        cla_text_set(&info->unit, *unit);
        info->per_second = g_str_equal(*unit, CLA_KERNEL_TIME_UNIT) ? 1e6 : 0;
        g_ptr_array_add(all, info);
    }
    return all;
}

const ClaBenchmarkInfo *cla_catalogue_find_kernel(const char *unit)
{
    static GOnce once = G_ONCE_INIT;
    int index = cla_name_lookup(kernel_units, unit);

    return index < 0 ? NULL : ((GPtrArray *) g_once(&once, describe_kernels, NULL))->pdata[index];
}
