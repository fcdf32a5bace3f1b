#include "benchmarks/sparse/cuts.h"

#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"

#define CUT_WORDS 3

GArray *cla_cut_list_new(void)
{
    return g_array_new(FALSE, FALSE, sizeof(guint32));
}

void cla_cut_list_add(GArray *list, gsize slice, gsize rest)
{
    if (list->len > 0 && g_array_index(list, guint32, list->len - CUT_WORDS) == slice)
        g_array_index(list, guint32, list->len - 1) = rest + 1;
    else
        g_array_append_vals(list, (guint32[]){slice, rest, rest + 1}, CUT_WORDS);
}

ClaCuts cla_cuts_new(ClaTask *task, const GArray *list, gsize rests, gsize height,
                     const ClaBuffer *order)
{
    ClaCuts cuts = {.height = height, .rests = cla_values_output(task, rests * height)};

    if (list->len == 0)
        return cuts;
    cuts.program =
        cla_kernels_build(task, (ClaKernels){.file = "sparse/cuts.cl",
                                             .defines = order ? "-DSORTED=1" : "-DSORTED=0"});
    cuts.list = cla_indices_upload(task, list->len, (const guint32 *) list->data);
    cuts.order = order ? order : cuts.list;
    return cuts;
}

void cla_cuts_add_step(ClaTask *task, const ClaCuts *cuts, const ClaBuffer *y)
{
    if (!cuts->list)
        return;

    gsize count = cuts->list->count / CUT_WORDS;

    CLA_STEP(task, cuts->program, "add_rests",
             cla_divide_up(count * cuts->height, cuts->program.group), CLA_UINT(count),
             CLA_UINT(cuts->height), CLA_UINT(y->count), CLA_MEMORY(cuts->list),
             CLA_MEMORY(cuts->order), CLA_MEMORY(cuts->rests), CLA_MEMORY(y));
}
