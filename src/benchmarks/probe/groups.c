/* Probes of work-groups: their indices, local memory and barriers. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define GROUPS_OF_16 CLA_PROBE_GROUPS(256, 16)
#define COMMON .any_local_size = TRUE, .method = &cla_integer_probe_method

static void expect_indices(const ClaProbeLaunch *launch, guint32 *out)
{
    const ClaRange *range = &launch->range;

    for (gsize item = 0; item < launch->items; item++) {
        for (gsize d = 0, rest = item; d < 3; d++, out += 6) {
            gsize global = MAX(range->global[d], 1);
            gsize local = MAX(range->local[d], 1);
            gsize place = rest % global;

            memcpy(out,
                   (guint32[]){range->offset[d] + place, range->offset[d], place / local,
                               global / local, place % local, local},
                   6 * sizeof *out);
            rest /= global;
        }
    }
}

#define INDEXING .file = "indexing", .outputs_each = 18, .expect = expect_indices

const ClaBenchmark cla_probe_indexing = {
    .name = "probe.indexing",
    .title = N_("Indexing"),
    .summary = N_("Indexes by group id and local size, in ranges that have a global offset."),
    .cases = (const char *const[]){"1d", "2d", "3d", NULL},
    .detail =
        (const ClaIntegerProbe[]){{"1d", .range = {1, {48}, {8}, {5}}, INDEXING},
                                  {"2d", .range = {2, {12, 6}, {4, 2}, {5, 7}}, INDEXING},
                                  {"3d", .range = {3, {6, 4, 4}, {2, 2, 2}, {5, 7, 11}}, INDEXING}},
    COMMON,
};

void cla_probe_expect_sums(const ClaProbeLaunch *launch, guint32 *out)
{
    gsize local = launch->range.local[0];

    for (gsize i = 0; i < launch->items; i++)
        out[i - i % local] += launch->in[i];
    for (gsize i = 0; i < launch->items; i++)
        out[i] = out[i - i % local];
}

const ClaBenchmark cla_probe_local_reduction = {
    .name = "probe.local-reduction",
    .title = N_("Local reduction"),
    .summary = N_("Sums each work-group’s values in local memory."),
    .detail = &(const ClaIntegerProbe){.file = "reduction",
                                       .range = GROUPS_OF_16,
                                       .shares = TRUE,
                                       .expect = cla_probe_expect_sums},
    COMMON,
};

static ClaRange choose_largest(ClaTask *task, ClaProgram program)
{
    gsize limit = MIN(cla_steps_find_group_limit(task, program, "probe"),
                      MAX(task->device->local_memory_bytes / sizeof(cl_uint) / 2, 1));

    return (ClaRange) CLA_PROBE_GROUPS(2 * limit, limit);
}

const ClaBenchmark cla_probe_largest_group = {
    .name = "probe.largest-group",
    .title = N_("Largest work-group"),
    .summary =
        N_("Sums in local memory, in the largest work-group that the SDK advertises for it."),
    .detail = &(const ClaIntegerProbe){.file = "reduction",
                                       .choose_range = choose_largest,
                                       .shares = TRUE,
                                       .expect = cla_probe_expect_sums},
    COMMON,
};

static void expect_rounds(const ClaProbeLaunch *launch, guint32 *out)
{
    gsize local = launch->range.local[0];
    gsize turns = cla_task_parameter(launch->task, "TURNS");
    guint32 *shared = cla_task_array(launch->task, guint32, launch->items);

    memcpy(out, launch->in, launch->items * sizeof *out);
    for (gsize turn = 0; turn < turns; turn++) {
        for (gsize step = 0; launch->in[turn % 4] % 3 != 0 && step <= turn % 3; step++) {
            memcpy(shared, out, launch->items * sizeof *out);
            for (gsize i = 0; i < launch->items; i++)
                out[i] = 3 * shared[i - i % local + (i + 1) % local] + turn;
        }
    }
}

const ClaBenchmark cla_probe_barrier_loop = {
    .name = "probe.barrier-loop",
    .title = N_("Barriers in loops"),
    .summary = N_("Passes values round a work-group, with barriers in nested loops."),
    .parameters = (const ClaParameterValues[]){{"", "TURNS", {24, 4}}, {0}},
    .detail =
        &(const ClaIntegerProbe){
            .file = "barriers", .range = GROUPS_OF_16, .shares = TRUE, .expect = expect_rounds},
    COMMON,
};

static const char *const dimensions[] = {"x", "y", "z", NULL};

static ClaRange choose_many(ClaTask *task, G_GNUC_UNUSED ClaProgram program)
{
    ClaRange range = {cla_name_lookup(dimensions, task->job->case_name) + 1, .global = {1, 1, 1},
                      .local = {1, 1, 1}};

    range.global[range.dimensions - 1] = task->job->size;
    return range;
}

static void expect_places(const ClaProbeLaunch *launch, guint32 *out)
{
    for (gsize i = 0; i < launch->items; i++)
        out[i] = launch->items + i;
}

const ClaBenchmark cla_probe_many_groups = {
    .name = "probe.many-groups",
    .title = N_("Many work-groups"),
    .summary = N_("Launches more than 65,535 work-groups along one dimension."),
    .cases = dimensions,
    .size_axis = &(const ClaSizeAxis){.label = N_("work-groups"),
                                      .unit = "groups",
                                      .first = 70000,
                                      .last = 70000,
                                      .factor = 2,
                                      .growth = 1},
    .detail = &(const ClaIntegerProbe){.file = "many-groups",
                                       .choose_range = choose_many,
                                       .expect = expect_places},
    .method = &cla_integer_probe_method,
};
