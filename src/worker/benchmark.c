#include "worker/benchmark.h"

#include "base/text.h"

#include <string.h>

static void describe_ladder(ClaBenchmarkInfo *info, const ClaLadder *ladder)
{
    cla_text_set(&info->size_label, ladder->label);
    for (gint64 size = ladder->first; size <= ladder->last; size *= ladder->factor)
        g_array_append_val(info->sizes, size);
    info->cpu_size = ladder->cpu_size;
    info->gpu_size = ladder->gpu_size;
    info->simulator_size = ladder->simulator_size;
    info->growth = ladder->growth;
}

static ClaKnob *describe_knob(const ClaKnobValues *values)
{
    ClaKnob *knob = cla_knob_new();

    cla_text_set(&knob->variant, values->variant);
    cla_text_set(&knob->name, values->name);
    for (guint i = 0; i < G_N_ELEMENTS(values->values) && values->values[i]; i++)
        g_array_append_val(knob->values, values->values[i]);
    return knob;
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
    info->precisions = benchmark->precisions;
    info->rank = benchmark->rank;
    info->per_second = benchmark->per_second;
    info->takes_matrix = benchmark->takes_matrix;
    info->needs_matrix_units = benchmark->needs_matrix_units;
    info->any_local_size = benchmark->any_local_size;
    for (const ClaKnobValues *knob = benchmark->knobs; knob && knob->name; knob++)
        g_ptr_array_add(info->knobs, describe_knob(knob));
    if (benchmark->ladder)
        describe_ladder(info, benchmark->ladder);
    return info;
}
