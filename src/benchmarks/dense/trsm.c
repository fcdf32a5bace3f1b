/* Solves L·X = B, with L lower triangular and as many right-hand sides as rows. Halving the rows
 * again and again leaves nearly all the work in matrix products. */
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/reference.h"
#include "benchmarks/common/values.h"
#include "benchmarks/dense/gemm-verify.h"
#include "benchmarks/registry.h"

/* A division may be off by a few units in the last place. */
#define DIVISION_DEPTH 4

/* The columns of a GPU's work-group. */
#define STRIP 16

typedef struct {
    gsize n;
    ClaRandom lower_values;
    double lower_scale;
    ClaRandom b;
    ClaWorkspace workspace;
    gsize panel; /* the rows that one launch solves */
    ClaProgram diagonal;
    gsize diagonal_groups;
    ClaBuffer *lower;
    ClaBuffer *x;
    ClaRandom weights;
    ClaTerms *x_weighted; /* X·w, once the check has got that far */
} Trsm;

/* Below a diagonal near 1, values near 1/√n keep X as large as B while every one still counts. */
static double lower_element(const Trsm *trsm, gsize i, gsize k)
{
    double factor = k < i ? trsm->lower_scale : k == i ? 2 : 0;

    return factor * cla_random_real(trsm->lower_values, i * trsm->n + k);
}

static void generate_lower(gconstpointer data, gsize first, gsize count, double *values)
{
    const Trsm *trsm = data;

    for (gsize i = first / trsm->n, k = first % trsm->n; count > 0; count--) {
        *values++ = lower_element(trsm, i, k);
        if (++k == trsm->n) {
            k = 0;
            i++;
        }
    }
}

/* What the upper half of the @rows from @top on takes from the lower. */
static ClaProduct plan_update(const Trsm *trsm, gsize top, gsize rows)
{
    gsize n = trsm->n;
    gsize upper = cla_round_up(cla_divide_up(rows, 2), trsm->panel);
    gsize middle = top + upper;

    return (ClaProduct){rows - upper,
                        n,
                        upper,
                        {trsm->lower, middle * n + top, n, 1},
                        {trsm->x, top * n, n, 1},
                        {trsm->x, middle * n, n, 1},
                        TRUE};
}

static void add_solve(ClaTask *task, Trsm *trsm, gsize top, gsize rows)
{
    if (rows <= trsm->panel) {
        CLA_STEP(task, trsm->diagonal, "trsm_diagonal", trsm->diagonal_groups, CLA_UINT(trsm->n),
                 CLA_UINT(top), CLA_MEMORY(trsm->lower), CLA_MEMORY(trsm->x));
        return;
    }

    ClaProduct update = plan_update(trsm, top, rows);
    add_solve(task, trsm, top, update.depth);
    cla_product_add_steps(task, &trsm->workspace, &update);
    add_solve(task, trsm, top + update.depth, update.m);
}

static void build_for_cpu(ClaTask *task, Trsm *trsm)
{
    gsize width = cla_kernels_width(task);

    trsm->panel = cla_task_parameter(task, "DIAGONAL");
    trsm->diagonal = cla_kernels_build(
        task, (ClaKernels){.file = "dense/trsm-cpu.cl",
                           .defines = trsm->n % width ? "-DALIGNED=0" : "-DALIGNED=1",
                           .group = cla_task_parameter(task, "DIAGONAL_GROUP")});
    trsm->diagonal_groups = cla_divide_up(trsm->n, width * trsm->diagonal.group);
}

static void build_for_gpu(ClaTask *task, Trsm *trsm)
{
    gsize group = trsm->panel = cla_task_parameter(task, "DIAGONAL_GROUP");
    gsize block = cla_task_parameter(task, "DIAGONAL");
    gsize strip = MIN(group, STRIP);
    gsize width = (trsm->n | block | strip) % cla_kernels_width(task) ? 1 : cla_kernels_width(task);
    g_autofree char *defines = g_strdup_printf("-DSTRIP=%zu", strip);

    trsm->diagonal =
        cla_kernels_build(task, (ClaKernels){.file = "dense/trsm-gpu.cl",
                                             .defines = defines,
                                             .group = group,
                                             .width = width,
                                             .local_bytes = block * (block + strip + 2 * width) *
                                                            cla_values_size(task)});
    trsm->diagonal_groups = cla_divide_up(trsm->n, strip);
}

static void prepare(ClaTask *task, gpointer state)
{
    Trsm *trsm = state;
    gsize n = trsm->n = task->job->size;

    if (!cla_values_reserve(task, 3.0 * n * n, (double) n * n))
        return;
    if (cla_task_is_gpu_variant(task))
        build_for_gpu(task, trsm);
    else
        build_for_cpu(task, trsm);
    if (n > trsm->panel) {
        ClaProduct largest = plan_update(trsm, 0, n);

        cla_product_prepare(task, &trsm->workspace, &largest);
    }
    trsm->weights = cla_values_stream(task, 3);
    trsm->lower_values = cla_values_stream(task, 1);
    trsm->lower_scale = ldexp(1, -(int) g_bit_storage(n) / 2);
    trsm->b = cla_values_stream(task, 2);
    trsm->lower = cla_values_generate(task, n * n, generate_lower, trsm);
    trsm->x = cla_values_output(task, n * n);
    cla_views_require(task, cla_kernels_width(task));

    ClaProgram stream = cla_kernels_build(
        task, (ClaKernels){"vector/stream.cl",
                           {"common/views.cl"},
                           .defines = cla_task_is_gpu_variant(task) ? NULL : "-DONLY_COPY=1"});
    ClaBuffer *b = cla_values_random(task, n * n, trsm->b);
    ClaViews views = cla_views_new(task, b, b);
    CLA_STEP_WITH_VIEWS(task, stream, "copy",
                        cla_kernels_groups(task, n * n / cla_kernels_width(task), "ITEMS"), views,
                        CLA_UINT(n * n), CLA_UINT(FALSE), CLA_VALUE(task, 1), CLA_MEMORY(b),
                        CLA_MEMORY(b), CLA_MEMORY(trsm->x));
    add_solve(task, trsm, 0, n);
    task->attempt->work = (double) n * n * n;
    task->attempt->intensity = task->attempt->work / (2.5 * n * n * cla_values_size(task));
}

/* Substitutes the device's own earlier rows, to name the first element of row @i that is wrong. */
static void find_culprit(ClaTask *task, const Trsm *trsm, gsize i)
{
    gsize n = trsm->n;
    double pivot = lower_element(trsm, i, i);
    g_autofree ClaTerms *terms = g_new0(ClaTerms, n);
    g_autofree double *x = cla_values_download(task, trsm->x);

    for (gsize k = 0; k < i; k++) {
        long double factor = (long double) -lower_element(trsm, i, k) / pivot;

        for (gsize j = 0; j < n; j++)
            cla_terms_add(&terms[j], factor * x[k * n + j]);
    }
    for (gsize j = 0; j < n; j++) {
        cla_terms_add(&terms[j], (long double) cla_random_real(trsm->b, i * n + j) / pivot);
        if (!cla_check_sum(task, "X", i * n + j, x[i * n + j], &terms[j], i + DIVISION_DEPTH))
            return;
    }
}

/* What the device's earlier rows leave for the diagonal: B·w − L·(X·w), without row @i of X. */
static ClaTerms weigh_rest(gconstpointer data, gsize i)
{
    const Trsm *trsm = data;
    ClaTerms terms = {0};

    for (gsize j = 0; j < trsm->n; j++)
        cla_terms_add(&terms, (long double) cla_random_real(trsm->b, i * trsm->n + j) *
                                  cla_random_real(trsm->weights, j));
    for (gsize k = 0; k < i; k++)
        cla_terms_add_scaled(&terms, -lower_element(trsm, i, k), &trsm->x_weighted[k]);
    return terms;
}

static gboolean weigh_x(gpointer data, gsize first, gsize count, const double *row)
{
    const Trsm *trsm = data;
    ClaTerms *terms = &trsm->x_weighted[first / count];

    *terms = cla_gemm_weigh_row(row, 0, count, trsm->weights);
    /* The check will end at this row, and arithmetic on NaN is slow. */
    return isfinite(terms->sum);
}

/* For random weights w, L·(X·w) must be B·w, however L is conditioned. */
static void verify(ClaTask *task, gpointer state)
{
    Trsm *trsm = state;
    gsize n = trsm->n;

    trsm->x_weighted = cla_task_array(task, ClaTerms, n);
    cla_values_visit(task, trsm->x, n, weigh_x, trsm);

    g_autofree ClaTerms *rests = cla_reference_compute(weigh_rest, trsm, 0, n, n);
    for (gsize i = 0; i < n && cla_task_ok(task); i++) {
        long double sum = lower_element(trsm, i, i) * trsm->x_weighted[i].sum;

        if (!(fabsl(sum - rests[i].sum) <=
              cla_check_tolerance(task, &rests[i], i + DIVISION_DEPTH)))
            find_culprit(task, trsm, i);
        cla_check_relation(task, "(L·X·w)", i, sum, &rests[i], i + DIVISION_DEPTH);
    }
}

const ClaBenchmark cla_dense_trsm = {
    .name = "dense.trsm",
    .title = N_("Triangular solve"),
    .summary =
        N_("Solves a triangular system, block by block, for as many right-hand sides as rows."),
    .unit = "GFLOP/s",
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_QUICK,
    .parameters = (const ClaParameterValues[]){{"cpu", "DIAGONAL_GROUP", {1, 2, 8}},
                                               {"cpu", "DIAGONAL", {16, 32}},
                                               {"gpu", "DIAGONAL_GROUP", {32, 64, 128, 256}},
                                               {"gpu", "DIAGONAL", {16, 32}},
                                               CLA_PRODUCT_PARAMETERS,
                                               {0}},
    .size_axis = &cla_product_size_axis,
    .method = &(const ClaMethod){.state_size = sizeof(Trsm), .prepare = prepare, .verify = verify},
};
