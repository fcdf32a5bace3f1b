#include "benchmarks/sparse/cg.h"

#include "benchmarks/common/kernels.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"
#include "benchmarks/sparse/definite.h"
#include "benchmarks/sparse/formats.h"
#include "benchmarks/sparse/generate.h"
#include "benchmarks/sparse/source.h"
#include "benchmarks/vector/vector.h"

#include <float.h>
#include <math.h>

#define VECTORS 5

/* For each row in an iteration, beside the product: two dot products and three updates. At best the
 * step reads four vectors and writes two, and the turn reads two and writes one. */
#define VECTOR_OPERATIONS 10
#define VECTOR_TRANSFERS 9

static double choose_scale(const ClaCsr *csr)
{
    return ldexp(1, -ilogb(MAX(cla_parallel_find_largest(csr->values, csr->nnz), DBL_MIN)));
}

static void add_steps(ClaTask *task, ClaCg *cg)
{
    gsize n = cg->csr->rows;
    gsize groups = cla_kernels_groups(task, n / cla_kernels_width(task), "ITEMS");
    ClaDot dot = cla_dot_new(task, n);
    ClaProgram program = cla_kernels_build(task, (ClaKernels){.file = "sparse/cg.cl"});
    ClaDeviceCsr matrix = cla_device_csr_new(task, cg->csr, cg->scale);
    ClaBuffer *b = cla_values_random(task, n, cg->b);

    cg->dot_depth = dot.depth;
    CLA_STEP(task, program, "cg_start", groups, CLA_UINT(n), CLA_MEMORY(b), CLA_MEMORY(cg->x),
             CLA_MEMORY(cg->r), CLA_MEMORY(cg->p));
    cla_dot_add_steps(task, &dot, b, b, cg->rho, 0);
    for (gsize k = 0; k < CLA_CG_ITERATIONS; k++) {
        cla_device_csr_add_steps(task, &matrix, cg->p, cg->q);
        cla_dot_add_steps(task, &dot, cg->p, cg->q, cg->curvature, k);
        CLA_STEP(task, program, "cg_step", dot.parts->count, CLA_UINT(n), CLA_UINT(k),
                 CLA_MEMORY(cg->rho), CLA_MEMORY(cg->curvature), CLA_VALUE(task, cg->settled),
                 CLA_MEMORY(cg->p), CLA_MEMORY(cg->q), CLA_MEMORY(cg->x), CLA_MEMORY(cg->r),
                 CLA_MEMORY(dot.parts));
        cla_dot_add_total(task, &dot, cg->rho, k + 1);
        CLA_STEP(task, program, "cg_turn", groups, CLA_UINT(n), CLA_UINT(k), CLA_MEMORY(cg->rho),
                 CLA_VALUE(task, cg->settled), CLA_MEMORY(cg->r), CLA_MEMORY(cg->p));
    }
}

static void prepare(ClaTask *task, gpointer state)
{
    ClaCg *cg = state;

    if (!task->job->matrix && !cla_generate_is_definite(task->job)) {
        cla_task_fail(task, CLA_STATUS_SKIPPED,
                      "Conjugate gradients need a symmetric positive definite matrix, and this "
                      "one is not symmetric.");
        return;
    }

    const ClaCsr *csr = cg->csr = cla_source_open(task, VECTORS);
    if (!csr)
        return;
    cg->scale = choose_scale(csr);
    cg->b = cla_values_stream(task, 1);
    cg->settled = task->job->precision == CLA_PRECISION_FP64 ? 0x1p-100 : 0x1p-50;
    if (task->job->matrix)
        cla_definite_check(task, csr, cg->scale, cg->b);
    cg->x = cla_values_output(task, csr->rows);
    cg->r = cla_values_output(task, csr->rows);
    cg->p = cla_values_output(task, csr->rows);
    cg->q = cla_values_output(task, csr->rows);
    cg->rho = cla_values_output(task, CLA_CG_ITERATIONS + 1);
    cg->curvature = cla_values_output(task, CLA_CG_ITERATIONS);
    add_steps(task, cg);

    double product_bytes = cla_source_bytes(task, csr);
    double vector_bytes = (double) csr->rows * cla_values_size(task);
    task->attempt->work = CLA_CG_ITERATIONS * (2.0 * csr->nnz + VECTOR_OPERATIONS * csr->rows);
    cla_traffic_count(task, CLA_CG_ITERATIONS * (product_bytes + VECTOR_TRANSFERS * vector_bytes),
                      product_bytes + 2 * vector_bytes);
}

const ClaBenchmark cla_sparse_cg = {
    .name = "sparse.cg",
    .title = N_("Conjugate gradients"),
    .summary =
        N_("Runs ten iterations of a sparse solver, which mixes products, sums and updates."),
    .unit = "GFLOP/s",
    .cases = cla_sparse_cases,
    .case_weights = cla_sparse_case_weights,
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_STANDARD,
    .takes_matrix = TRUE,
    .parameters = cla_tiled_knobs,
    .size_axis = &cla_sparse_size_axis,
    .method = &(const ClaMethod){.state_size = sizeof(ClaCg),
                                 .true_size = cla_generate_rows,
                                 .prepare = prepare,
                                 .verify = cla_cg_verify},
};
