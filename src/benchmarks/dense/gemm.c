/* C = A·B for square matrices stored by rows, either operand transposed or not. */
#include "benchmarks/common/check.h"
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
} Gemm;

static Operand make_operand(ClaTask *task, gsize n, guint seed, char transposition)
{
    ClaRandom random = cla_values_stream(task, seed);
    ClaBuffer *buffer = cla_values_random(task, n * n, random);

    return (Operand){random, transposition == 't' ? (ClaView){buffer, 0, 1, n}
                                                  : (ClaView){buffer, 0, n, 1}};
}

static void prepare(ClaTask *task, gpointer state)
{
    Gemm *gemm = state;
    gsize n = task->job->size;
    ClaProduct product;

    if (!cla_product_init(&product, task, n))
        return;
    gemm->n = n;
    gemm->a = make_operand(task, n, 1, task->job->case_name[0]);
    gemm->b = make_operand(task, n, 2, task->job->case_name[1]);
    gemm->c = cla_values_output(task, n * n);
    cla_product_add_steps(task, &product, n, n, n, gemm->a.view, gemm->b.view,
                          (ClaView){gemm->c, 0, n, 1}, FALSE);
    task->attempt->work = 2.0 * n * n * n;
}

static double element(const Operand *operand, gsize i, gsize j)
{
    return cla_random_real(operand->random,
                           i * operand->view.row_step + j * operand->view.column_step);
}

static gboolean check_element(ClaTask *task, const Gemm *gemm, const double *a_row, gsize i,
                              gsize j, double value)
{
    ClaTerms terms = {0};

    for (gsize k = 0; k < gemm->n; k++)
        cla_terms_add(&terms, (long double) a_row[k] * element(&gemm->b, k, j));
    return cla_check_sum(task, "C", i * gemm->n + j, value, &terms, gemm->n);
}

/* Row i of C·w must be row i of A·(B·w). If it is not, the row is computed to find the culprit. */
static gboolean check_row(ClaTask *task, const Gemm *gemm, gsize i, const double *a_row,
                          const double *c_row, const double *weights, const ClaTerms *b_weighted)
{
    gsize n = gemm->n;
    ClaTerms expected = {0};
    long double sum = 0;

    for (gsize k = 0; k < n; k++) {
        expected.sum += a_row[k] * b_weighted[k].sum;
        expected.squares += a_row[k] * a_row[k] * b_weighted[k].squares;
        sum += (long double) c_row[k] * weights[k];
    }
    if (!(fabsl(sum - expected.sum) <= cla_check_tolerance(task, &expected, n)))
        for (gsize j = 0; j < n; j++)
            if (!check_element(task, gemm, a_row, i, j, c_row[j]))
                return FALSE;
    return cla_check_sum(task, "(C·w)", i, sum, &expected, n);
}

static void verify(ClaTask *task, gpointer state)
{
    const Gemm *gemm = state;
    gsize n = gemm->n;
    ClaRandom random = cla_values_stream(task, 3);
    g_autofree double *weights = g_new(double, n);
    g_autofree double *a_row = g_new(double, n);
    g_autofree double *c_row = g_new(double, n);
    g_autofree ClaTerms *b_weighted = g_new(ClaTerms, n);
    g_auto(ClaReader) c = {.task = task, .buffer = gemm->c};

    for (gsize j = 0; j < n; j++)
        weights[j] = cla_random_real(random, j);
    for (gsize k = 0; k < n; k++) {
        ClaTerms terms = {0};

        for (gsize j = 0; j < n; j++)
            cla_terms_add(&terms, (long double) element(&gemm->b, k, j) * weights[j]);
        b_weighted[k] = terms;
    }
    for (gsize i = 0; i < n; i++) {
        gsize sampled = cla_random_bits(random, n + i) % n;

        for (gsize j = 0; j < n; j++) {
            a_row[j] = element(&gemm->a, i, j);
            c_row[j] = cla_reader_next(&c);
        }
        if (!check_row(task, gemm, i, a_row, c_row, weights, b_weighted) ||
            !check_element(task, gemm, a_row, i, sampled, c_row[sampled]))
            return;
    }
}

const ClaBenchmark cla_dense_gemm = {
    .name = "dense.gemm",
    .title = "Matrix multiply",
    .summary = "Multiplies two square matrices, which takes arithmetic more than memory.",
    .unit = "GFLOP/s",
    .cases = (const char *const[]){"nn", "nt", "tn", "tt", NULL},
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_HEADLINE,
    .ladder = &cla_product_ladder,
    .method = &(const ClaMethod){.state_size = sizeof(Gemm), .prepare = prepare, .verify = verify},
};
