#include "worker/benchmark.h"

#include "core/text.h"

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

ClaBenchmarkInfo *cla_benchmark_describe(const ClaBenchmark *benchmark)
{
    ClaBenchmarkInfo *info = cla_benchmark_info_new();

    cla_text_set(&info->name, benchmark->name);
    cla_text_take(&info->family, g_strndup(benchmark->name, strcspn(benchmark->name, ".")));
    cla_text_set(&info->title, benchmark->title);
    cla_text_set(&info->summary, benchmark->summary);
    cla_text_set(&info->unit, benchmark->unit);
    cla_text_set(&info->format, benchmark->format ? benchmark->format : "");
    for (const char *const *name = benchmark->cases; name && *name; name++)
        cla_text_append(&info->cases, *name);
    info->precisions = benchmark->precisions;
    info->rank = benchmark->rank;
    info->per_second = benchmark->per_second;
    info->takes_matrix = benchmark->takes_matrix;
    if (benchmark->ladder)
        describe_ladder(info, benchmark->ladder);
    return info;
}
