/* The highest rate of the matrix units, which is the roof of dense.gemm-tensor. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"

#define WARP 32
#define GROUP 128
#define GROUPS_PER_UNIT 4
#define CHAINS 8
#define TURNS 2048
#define UNTIMED_TURNS 3

/* Of one instruction, on 16 × 4 and 4 × 8. */
#define OPERATIONS (2 * 16 * 8 * 4)

/* With so few digits, no sum is rounded. */
#define SEED_DIGITS 16

typedef struct {
    double seeds[3 * WARP]; /* A and B, laid out as mma.cl takes them */
    gsize turns;
    ClaBuffer *results;
} Peak;

static void prepare(ClaTask *task, gpointer state)
{
    Peak *peak = state;
    gsize groups = GROUPS_PER_UNIT * cla_context_guess_units(task->device);
    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){.file = "peak/tensor.cl",
                                             .matrix_units = TRUE,
                                             .defines = "-DCHAINS=" G_STRINGIFY(CHAINS),
                                             .group = GROUP});

    for (gsize i = 0; i < G_N_ELEMENTS(peak->seeds); i++)
        peak->seeds[i] = round(ldexp(cla_random_real(cla_values_stream(task, 1), i), SEED_DIGITS));
    peak->turns = task->job->budget > 0 ? TURNS : UNTIMED_TURNS;
    peak->results = cla_values_output(task, groups * GROUP * 4 * CHAINS);
    CLA_STEP(task, program, "peak_tensor", groups, CLA_UINT(peak->turns),
             CLA_MEMORY(cla_values_upload(task, G_N_ELEMENTS(peak->seeds), peak->seeds, 1)),
             CLA_MEMORY(peak->results));
    task->attempt->work = (double) OPERATIONS * CHAINS * peak->turns * groups * GROUP / WARP;
}

static void verify(ClaTask *task, gpointer state)
{
    const Peak *peak = state;
    g_autofree double *results = cla_values_download(task, peak->results);

    for (gsize index = 0; index < peak->results->count && cla_task_ok(task); index++) {
        gsize own = index % (4 * CHAINS);
        gsize lane = index / (4 * CHAINS) % WARP;
        const double *row = peak->seeds + own / 2 % 2 * WARP + lane / 4 * 4;
        const double *column = peak->seeds + 2 * WARP + (lane % 4 * 2 + own % 2) * 4;
        double product = 0;

        for (int k = 0; k < 4; k++)
            product += row[k] * column[k];
        cla_check_exact(task, "sum", index, results[index], own + peak->turns * product);
    }
}

const ClaBenchmark cla_peak_tensor = {
    .name = "peak.tensor",
    .title = N_("Peak of the matrix units"),
    .summary =
        N_("The most fp64 arithmetic that NVIDIA’s matrix units do, with no memory in the way."),
    .unit = "GFLOP/s",
    .precisions = CLA_PRECISION_BIT(CLA_PRECISION_FP64),
    .rank = CLA_RANK_STANDARD,
    .needs_matrix_units = TRUE,
    .method =
        &(const ClaMethod){
            .state_size = sizeof(Peak), .least_budget = 0.4, .prepare = prepare, .verify = verify},
};
