/* y = A·x for a square matrix stored by rows. Where the SDK allows no buffer for all of A, each
 * band of rows has its own. */
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/reference.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"

/* As in gemv.cl. */
#define ROWS 4

#define MAX_BANDS 4

typedef struct {
    gsize band; /* its rows */
    ClaRandom a[MAX_BANDS];
    ClaRandom x;
    ClaBuffer *y;
} Gemv;

static gsize choose_band(const ClaTask *task, gsize n)
{
    double bytes = (double) n * n * cla_values_size(task);
    double bands = ceil(bytes / MAX(task->device->max_allocation_bytes, 1));

    return cla_divide_up(n, (gsize) CLAMP(bands, 1, MAX_BANDS));
}

static void prepare(ClaTask *task, gpointer state)
{
    Gemv *gemv = state;
    gsize n = task->job->size;
    double values = (double) n * n + 2.0 * n;
    ClaKernels kernels = {
        .file = "dense/gemv.cl",
        .defines = n % cla_kernels_width(task) ? "-DALIGNED=0" : "-DALIGNED=1",
        .local_bytes = ROWS * cla_task_parameter(task, "GROUP") * cla_values_size(task),
    };

    gemv->band = choose_band(task, n);
    if (!cla_values_reserve(task, values, (double) gemv->band * n))
        return;

    ClaProgram program = cla_kernels_build(task, kernels);
    gemv->x = cla_values_stream(task, 1);
    gemv->y = cla_values_output(task, n);

    ClaBuffer *x = cla_values_random(task, n, gemv->x);
    for (gsize i = 0; i * gemv->band < n; i++) {
        gsize rows = MIN(gemv->band, n - i * gemv->band);

        gemv->a[i] = cla_values_stream(task, 2 + i);

        ClaBuffer *a = cla_values_random(task, rows * n, gemv->a[i]);
        CLA_STEP(task, program, "gemv",
                 cla_kernels_groups_for_teams(task, cla_divide_up(rows, ROWS)), CLA_UINT(rows),
                 CLA_UINT(n), CLA_MEMORY(a), CLA_MEMORY(x), CLA_MEMORY(gemv->y),
                 CLA_UINT(i * gemv->band));
    }
    task->attempt->work = 2.0 * n * n;
    cla_traffic_count(task, values * cla_values_size(task), values * cla_values_size(task));
}

static ClaTerms sum_row(gconstpointer data, gsize i)
{
    const Gemv *gemv = data;
    gsize n = gemv->y->count;
    gsize start = i % gemv->band * n;
    ClaTerms terms = {0};

    for (gsize j = 0; j < n; j++)
        cla_terms_add(&terms, (long double) cla_random_real(gemv->a[i / gemv->band], start + j) *
                                  cla_random_real(gemv->x, j));
    return terms;
}

static void verify(ClaTask *task, gpointer state)
{
    const Gemv *gemv = state;
    gsize n = gemv->y->count;
    g_autofree double *y = cla_values_download(task, gemv->y);
    g_autofree ClaTerms *expected = cla_reference_compute(sum_row, gemv, 0, n, n);

    for (gsize i = 0; i < n; i++)
        if (!cla_check_sum(task, "y", i, y[i], &expected[i], n))
            return;
}

const ClaBenchmark cla_dense_gemv = {
    .name = "dense.gemv",
    .title = N_("Matrix times vector"),
    .summary = N_("Multiplies a square matrix by a vector, which reads each element only once."),
    .unit = "GFLOP/s",
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_QUICK,
    .parameters = (const ClaParameterValues[]){CLA_PARAMETER_CPU_VECTOR,
                                               CLA_PARAMETER_GPU_GROUP,
                                               CLA_PARAMETER_GPU_VECTOR,
                                               CLA_PARAMETER_LANES_GROUP,
                                               {0}},
    .size_axis = &(const ClaSizeAxis){.label = N_("matrix order"),
                                      .unit = "rows",
                                      .first = 32,
                                      .last = 16384,
                                      .factor = 2,
                                      .cpu_size = 8192,
                                      .gpu_size = 16384,
                                      .simulator_size = 64,
                                      .trial_size = 1024,
                                      .growth = 2},
    .method = &(const ClaMethod){.state_size = sizeof(Gemv), .prepare = prepare, .verify = verify},
};
