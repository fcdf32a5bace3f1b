/* C = A·B for square matrices stored by rows, either operand transposed or not. */
#include "benchmarks/common/reference.h"
#include "benchmarks/common/values.h"
#include "benchmarks/dense/product.h"
#include "benchmarks/registry.h"

typedef struct {
    ClaRandom random;
    ClaView view;
} Operand;

typedef struct {
    gsize n;
    Operand a;
    Operand b;
    ClaBuffer *c;
    ClaRandom weights;
    /* Once the check has got that far: */
    ClaTerms *b_weighted; /* B·w */
    ClaTerms *c_weighted; /* C·w */
    double *c_sampled;    /* one element of each row */
} Gemm;

static Operand make_operand(ClaTask *task, gsize n, guint seed, char transposition)
{
    ClaRandom random = cla_values_stream(task, seed);
    ClaBuffer *buffer = cla_values_random(task, n * n, random);

    return (Operand){random, transposition == 't' ? (ClaView){buffer, 0, 1, n}
                                                  : (ClaView){buffer, 0, n, 1}};
}

static void prepare_with(ClaTask *task, Gemm *gemm, const char *transpositions, gboolean tensor)
{
    gsize n = task->job->size;
    ClaProduct product;

    if (!cla_product_init(&product, task, n, tensor))
        return;
    gemm->n = n;
    gemm->weights = cla_values_stream(task, 3);
    gemm->a = make_operand(task, n, 1, transpositions[0]);
    gemm->b = make_operand(task, n, 2, transpositions[1]);
    gemm->c = cla_values_output(task, n * n);
    cla_product_add_steps(task, &product, n, n, n, gemm->a.view, gemm->b.view,
                          (ClaView){gemm->c, 0, n, 1}, FALSE);
    task->attempt->work = 2.0 * n * n * n;
    task->attempt->intensity = task->attempt->work / (3.0 * n * n * cla_values_size(task));
}

static void prepare(ClaTask *task, gpointer state)
{
    prepare_with(task, state, task->job->case_name, FALSE);
}

static void prepare_tensor(ClaTask *task, gpointer state)
{
    prepare_with(task, state, "nn", TRUE);
}

static double element(const Operand *operand, gsize i, gsize j)
{
    return cla_random_real(operand->random,
                           i * operand->view.row_step + j * operand->view.column_step);
}

static ClaTerms sum_element(gconstpointer data, gsize index)
{
    const Gemm *gemm = data;
    gsize i = index / gemm->n;
    gsize j = index % gemm->n;
    ClaTerms terms = {0};

    for (gsize k = 0; k < gemm->n; k++)
        cla_terms_add(&terms, (long double) element(&gemm->a, i, k) * element(&gemm->b, k, j));
    return terms;
}

static gsize sampled_column(const Gemm *gemm, gsize i)
{
    return cla_random_bits(gemm->weights, gemm->n + i) % gemm->n;
}

static ClaTerms sum_sample(gconstpointer data, gsize i)
{
    return sum_element(data, i * ((const Gemm *) data)->n + sampled_column(data, i));
}

static ClaTerms weigh_b(gconstpointer data, gsize k)
{
    const Gemm *gemm = data;
    ClaTerms terms = {0};

    for (gsize j = 0; j < gemm->n; j++)
        cla_terms_add(&terms,
                      (long double) element(&gemm->b, k, j) * cla_random_real(gemm->weights, j));
    return terms;
}

static ClaTerms weigh_product(gconstpointer data, gsize i)
{
    const Gemm *gemm = data;
    ClaTerms terms = {0};

    for (gsize k = 0; k < gemm->n; k++)
        cla_terms_add_scaled(&terms, element(&gemm->a, i, k), &gemm->b_weighted[k]);
    return terms;
}

static gboolean weigh_c(gpointer data, gsize first, gsize count, const double *row)
{
    const Gemm *gemm = data;
    gsize i = first / count;

    gemm->c_sampled[i] = row[sampled_column(gemm, i)];
    gemm->c_weighted[i] = cla_product_weigh_row(row, count, gemm->weights);
    /* The check will end at this row, and arithmetic on NaN is slow. */
    return isfinite(gemm->c_weighted[i].sum);
}

/* Computes row @i, to name its first element that is wrong. */
static void find_culprit(ClaTask *task, const Gemm *gemm, gsize i)
{
    gsize n = gemm->n;
    g_autofree double *row = cla_values_read(task, gemm->c, i * n, n);
    g_autofree ClaTerms *elements = cla_reference_compute(sum_element, gemm, i * n, n, n);

    for (gsize j = 0; j < n; j++)
        if (!cla_check_sum(task, "C", i * n + j, row[j], &elements[j], n))
            return;
}

/* For random weights w, C·w must be A·(B·w); and one element of each row is computed outright. */
static void verify(ClaTask *task, gpointer state)
{
    Gemm *gemm = state;
    gsize n = gemm->n;

    gemm->b_weighted = cla_task_keep(task, cla_reference_compute(weigh_b, gemm, 0, n, n), g_free);
    gemm->c_weighted = cla_task_array(task, ClaTerms, n);
    gemm->c_sampled = cla_task_array(task, double, n);
    cla_values_visit(task, gemm->c, n, weigh_c, gemm);

    g_autofree ClaTerms *weighted = cla_reference_compute(weigh_product, gemm, 0, n, n);
    g_autofree ClaTerms *samples = cla_reference_compute(sum_sample, gemm, 0, n, n);
    for (gsize i = 0; i < n && cla_task_ok(task); i++) {
        long double sum = gemm->c_weighted[i].sum;

        if (!(fabsl(sum - weighted[i].sum) <= cla_check_tolerance(task, &weighted[i], n)))
            find_culprit(task, gemm, i);
        cla_check_relation(task, "(C·w)", i, sum, &weighted[i], n);
        cla_check_sum(task, "C", i * n + sampled_column(gemm, i), gemm->c_sampled[i], &samples[i],
                      n);
    }
}

const ClaBenchmark cla_dense_gemm = {
    .name = "dense.gemm",
    .title = N_("Matrix multiply"),
    .summary = N_("Multiplies two square matrices, which takes arithmetic more than memory."),
    .unit = "GFLOP/s",
    .cases = (const char *const[]){"nn", "nt", "tn", "tt", NULL},
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_HEADLINE,
    .parameters = (const ClaParameterValues[]){CLA_PRODUCT_KNOBS, {0}},
    .size_axis = &cla_product_size_axis,
    .method = &(const ClaMethod){.state_size = sizeof(Gemm), .prepare = prepare, .verify = verify},
};

const ClaBenchmark cla_dense_gemm_tensor = {
    .name = "dense.gemm-tensor",
    .title = N_("Matrix multiply on matrix units"),
    .summary =
        N_("Multiplies two square matrices in full fp64 on NVIDIA’s matrix units, through PTX."),
    .unit = "GFLOP/s",
    .precisions = CLA_PRECISION_BIT(CLA_PRECISION_FP64),
    .rank = CLA_RANK_STANDARD,
    .needs_matrix_units = TRUE,
    .parameters = (const ClaParameterValues[]){{"gpu", "TILE_M", {32, 64, 128}},
                                               {"gpu", "TILE_N", {32, 64, 128}},
                                               {"gpu", "TILE_K", {8, 16}},
                                               {"gpu", "WARP_M", {32, 64}},
                                               {"gpu", "WARP_N", {16, 32, 64}},
                                               {"gpu", "BAND", {1, 4, 8, 16}},
                                               {0}},
    .size_axis = &cla_product_size_axis,
    .method =
        &(const ClaMethod){.state_size = sizeof(Gemm), .prepare = prepare_tensor, .verify = verify},
};
