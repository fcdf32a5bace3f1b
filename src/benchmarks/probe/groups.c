/* Probes of work-groups: their indices, local memory, barriers and atomics. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"

#define GROUPS_OF_16                                                                               \
    {                                                                                              \
        1, .global = {256}, .local = { 16 }                                                        \
    }
#define COMMON .any_local_size = TRUE, .method = &cla_integer_probe_method

static void expect_indices(const ClaTrial *trial, guint32 *out)
{
    const ClaRange *range = &trial->range;

    for (gsize item = 0; item < trial->items; item++) {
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

static void expect_sums(const ClaTrial *trial, guint32 *out)
{
    gsize local = trial->range.local[0];

    for (gsize i = 0; i < trial->items; i++)
        out[i - i % local] += trial->in[i];
    for (gsize i = 0; i < trial->items; i++)
        out[i] = out[i - i % local];
}

const ClaBenchmark cla_probe_local_reduction = {
    .name = "probe.local-reduction",
    .title = N_("Local reduction"),
    .summary = N_("Sums each work-group’s values in local memory."),
    .detail =
        &(const ClaIntegerProbe){
            .file = "reduction", .range = GROUPS_OF_16, .shares = TRUE, .expect = expect_sums},
    COMMON,
};

const ClaBenchmark cla_probe_largest_group = {
    .name = "probe.largest-group",
    .title = N_("Largest work-group"),
    .summary =
        N_("Sums in local memory, in the largest work-group that the SDK advertises for it."),
    .detail =
        &(const ClaIntegerProbe){
            .file = "reduction", .largest = TRUE, .shares = TRUE, .expect = expect_sums},
    COMMON,
};

static void expect_rounds(const ClaTrial *trial, guint32 *out)
{
    gsize local = trial->range.local[0];
    gsize turns = cla_task_parameter(trial->task, "TURNS");
    guint32 *shared = cla_task_array(trial->task, guint32, trial->items);

    memcpy(out, trial->in, trial->items * sizeof *out);
    for (gsize turn = 0; turn < turns; turn++) {
        for (gsize step = 0; trial->in[turn % 4] % 3 != 0 && step <= turn % 3; step++) {
            memcpy(shared, out, trial->items * sizeof *out);
            for (gsize i = 0; i < trial->items; i++)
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

static void expect_counters(const ClaTrial *trial, guint32 *out)
{
    for (gsize i = 0; i < trial->items; i++) {
        out[0] += trial->in[i];
        out[1]++;
        out[2] = MAX(out[2], trial->in[i]);
        out[3] ^= trial->in[i];
        out[4] |= 1U << trial->in[i] % 24;
    }
    out[5] = 7;
    out[6] = 1;
}

const ClaBenchmark cla_probe_atomics = {
    .name = "probe.atomics",
    .title = N_("Atomics"),
    .summary = N_("Updates 32-bit counters from many work-items at once."),
    .cases = (const char *const[]){"global", "local", NULL},
    .detail =
        (const ClaIntegerProbe[]){
            {"global", "global-atomics", GROUPS_OF_16, .zeroed = TRUE, .expect = expect_counters},
            {"local", "local-atomics", GROUPS_OF_16, .shares = TRUE, .expect = expect_sums}},
    COMMON,
};
