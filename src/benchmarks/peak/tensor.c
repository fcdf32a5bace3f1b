/* The highest rate of the matrix units, which is the roof of dense.gemm-tensor. */
#include "benchmarks/common/compare.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"
#include "benchmarks/tensor/units.h"

#define GROUP 128
#define GROUPS_PER_UNIT 4
#define CHAINS 4
#define TURNS 4096
#define UNTIMED_TURNS 3

/* The operands are whole numbers up to these in size, so that no sum is rounded. */
#define LARGEST_DOUBLE 65536
#define LARGEST_NARROW 8

typedef struct {
    ClaUnits units;
    ClaRandom random;
    double largest;
    gsize depth;
    gsize chains;
    gsize turns;
    double *product; /* of one step, once the check has got that far */
    ClaBuffer *results;
} Peak;

static double operand(const Peak *peak, gsize index)
{
    return round(peak->largest * cla_random_real(peak->random, index));
}

static void generate(gconstpointer peak, gsize first, gsize count, double *values)
{
    for (gsize i = 0; i < count; i++)
        values[i] = operand(peak, first + i);
}

static void prepare(ClaTask *task, gpointer state)
{
    Peak *peak = state;
    ClaUnits units = peak->units = cla_units_choose(task);

    if (!cla_task_ok(task))
        return;
    peak->random = cla_values_stream(task, 1);
    peak->largest = task->job->precision == CLA_PRECISION_FP64 ? LARGEST_DOUBLE : LARGEST_NARROW;
    peak->depth = units.bytes / cla_units_operand_size(task);
    peak->chains = units.asynchronous ? 1 : CHAINS;
    peak->turns = task->job->budget > 0 ? TURNS : UNTIMED_TURNS;

    /* The sums of two warp groups fill half of a unit's registers. */
    gsize groups =
        (units.asynchronous ? 2 : GROUPS_PER_UNIT) * cla_context_guess_units(task->device);
    gsize count = groups * GROUP / units.warp * peak->chains * units.m * units.n;
    ClaKernels kernels = {units.asynchronous ? "peak/tensor-wgmma.cl" : "peak/tensor.cl",
                          .defines = "-DA_ALONG=1 -DB_ALONG=1 -DCHAINS=" G_STRINGIFY(CHAINS),
                          .group = GROUP, .local_bytes = (units.m + units.n) * units.bytes};
    ClaProgram program = cla_units_build(task, &units, kernels);

    cla_values_reserve(task, count, count);
    peak->results = cla_values_output(task, count);
    CLA_STEP(task, program, "peak_tensor", groups, CLA_UINT(peak->turns),
             CLA_MEMORY(cla_values_generate_operand(task, (units.m + units.n) * peak->depth,
                                                    generate, peak)),
             CLA_MEMORY(peak->results));
    task->attempt->work = 2.0 * count * peak->depth * peak->turns;
}

static void expect(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Peak *peak = data;
    gsize sums = peak->units.m * peak->units.n;

    for (gsize i = 0; i < count; i++) {
        gsize chain = (first + i) / sums % peak->chains;

        claims[i] = (ClaClaim){claims[i].value,
                               .expected = chain + peak->turns * peak->product[(first + i) % sums]};
    }
}

static void verify(ClaTask *task, gpointer state)
{
    Peak *peak = state;
    gsize m = peak->units.m;
    gsize n = peak->units.n;

    peak->product = cla_task_array(task, double, m *n);
    for (gsize i = 0; i < m * n; i++)
        for (gsize k = 0; k < peak->depth; k++)
            peak->product[i] += operand(peak, i / n * peak->depth + k) *
                                operand(peak, (m + i % n) * peak->depth + k);
    cla_compare_buffer(task, "sum", peak->results, expect, peak, 1);
}

const ClaBenchmark cla_peak_tensor = {
    .name = "peak.tensor",
    .title = N_("Peak of the matrix units"),
    .summary = N_("The most arithmetic that the matrix units do, with no memory in the way."),
    .unit = "GFLOP/s",
    .precisions = CLA_UNITS_PRECISIONS,
    .rank = CLA_RANK_STANDARD,
    .needs_matrix_units = TRUE,
    .method =
        &(const ClaMethod){
            .state_size = sizeof(Peak), .least_budget = 0.4, .prepare = prepare, .verify = verify},
};
