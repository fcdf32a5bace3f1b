#include "worker/benchmark.h"

#include "base/text.h"

#include <string.h>

static void describe_size_axis(ClaBenchmarkInfo *info, const ClaSizeAxis *size_axis)
{
    cla_text_set(&info->size_label, size_axis->label);
    cla_text_set(&info->size_unit, size_axis->unit);
    for (gint64 size = size_axis->first; size <= size_axis->last; size *= size_axis->factor)
        g_array_append_val(info->sizes, size);
    info->cpu_size = size_axis->cpu_size;
    info->gpu_size = size_axis->gpu_size;
    info->simulator_size = size_axis->simulator_size;
    info->trial_size = size_axis->trial_size;
    info->growth = size_axis->growth;
}

static ClaParameter *describe_parameter(const ClaParameterValues *values)
{
    ClaParameter *parameter = cla_parameter_new();

    cla_text_set(&parameter->variant, values->variant);
    cla_text_set(&parameter->name, values->name);
    for (guint i = 0; i < G_N_ELEMENTS(values->values) && values->values[i]; i++)
        g_array_append_val(parameter->values, values->values[i]);
    return parameter;
}

ClaBenchmarkInfo *cla_benchmark_describe(const ClaBenchmark *benchmark)
{
    ClaBenchmarkInfo *info = cla_benchmark_info_new();

    cla_text_set(&info->name, benchmark->name);
    cla_text_take(&info->family, g_strndup(benchmark->name, strcspn(benchmark->name, ".")));
    cla_text_set(&info->title, benchmark->title);
    cla_text_set(&info->summary, benchmark->summary);
    cla_text_set(&info->unit, benchmark->unit ? benchmark->unit : "");
    cla_text_set(&info->format, benchmark->format ? benchmark->format : "");
    for (const char *const *name = benchmark->cases; name && *name; name++)
        cla_text_append(&info->cases, *name);
    for (guint i = 0; benchmark->case_weights && info->cases[i]; i++)
        g_array_append_val(info->case_weights, (gint64){benchmark->case_weights[i]});
    info->precisions = benchmark->precisions;
    info->rank = benchmark->rank;
    info->per_second = benchmark->per_second;
    info->takes_matrix = benchmark->takes_matrix;
    info->takes_shape = benchmark->takes_shape;
    info->needs_matrix_units = benchmark->needs_matrix_units;
    info->shows_all_cases = benchmark->shows_all_cases;
    info->maps_caches = benchmark->maps_caches;
    info->any_local_size = benchmark->any_local_size;
    for (const ClaParameterValues *parameter = benchmark->parameters; parameter && parameter->name;
         parameter++)
        g_ptr_array_add(info->parameters, describe_parameter(parameter));
    if (benchmark->size_axis)
        describe_size_axis(info, benchmark->size_axis);
    if (benchmark->method->describe)
        benchmark->method->describe(benchmark->detail, info);
    return info;
}
