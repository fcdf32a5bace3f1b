/* Two correct solvers drift apart on an ill-conditioned matrix, so there is no reference answer.
 * What is checked are relations between the device's own results that rounding cannot upset:
 *
 *   r = b − A·x                   for every element, which covers all the steps
 *   A·(p − r) = β·q               for every element, which covers the last product and turn
 *   ρ₀ = b·b and ρ₁₀ = r·r        the first and the last dot product
 *   (b + r)·x = Σ ρ² / curvature  every iteration lowered the energy by as much as it should */
#include "benchmarks/common/compare.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/reference.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/cg.h"

#define LAST CLA_CG_ITERATIONS

/* The rows that the host adds at a time. */
#define BLOCK 4096

typedef struct {
    const ClaTask *task;
    const ClaCg *cg;
    double largest_x;
    double *x;
    double *r;
    double *p;
    double *q;
    double *rho;
    double *curvature;
} Results;

static void clear_results(Results *results)
{
    g_free(results->x);
    g_free(results->r);
    g_free(results->p);
    g_free(results->q);
    g_free(results->rho);
    g_free(results->curvature);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Results, clear_results)

/* Names a NaN where it is, rather than in the first relation that it spoils. */
static double *download(ClaTask *task, const ClaBuffer *buffer, const char *name)
{
    double *values = cla_values_download(task, buffer);

    if (isfinite(cla_parallel_find_largest(values, buffer->count)))
        return values;
    for (gsize i = 0; i < buffer->count && cla_task_ok(task); i++)
        if (!isfinite(values[i]))
            cla_task_fail(task, CLA_STATUS_WRONG, "%s[%zu] is not finite or was never written.",
                          name, i);
    return values;
}

static double value_at(const Results *results, gsize k)
{
    return cla_values_round(results->task, results->cg->scale * results->cg->csr->values[k]);
}

static void expect_residual(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Results *results = data;
    const ClaCsr *csr = results->cg->csr;

    for (gsize i = first; i < first + count; i++, claims++) {
        ClaTerms terms = {0};

        cla_terms_add(&terms, cla_random_real(results->cg->b, i));
        for (gsize k = csr->row_starts[i]; k < csr->row_starts[i + 1]; k++) {
            long double value = value_at(results, k);
            /* An element of x may have been larger on the way, but hardly beyond the largest at the
             * end. */
            long double bound = value * results->largest_x;

            terms.sum -= value * results->x[csr->columns[k]];
            terms.squares += bound * bound;
        }
        claims->value = results->r[i];
        cla_claim_sum(claims, results->task, &terms, LAST * (cla_csr_row_length(csr, i) + 2.0));
    }
}

static void expect_direction(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Results *results = data;
    const ClaCsr *csr = results->cg->csr;
    const double *rho = results->rho;
    long double beta =
        rho[LAST - 1] > results->cg->settled ? (long double) rho[LAST] / rho[LAST - 1] : 0;

    for (gsize i = first; i < first + count; i++, claims++) {
        ClaTerms terms = {0};

        for (gsize k = csr->row_starts[i]; k < csr->row_starts[i + 1]; k++) {
            long double value = value_at(results, k);

            cla_terms_add(&terms, value * results->p[csr->columns[k]]);
            cla_terms_add(&terms, -value * results->r[csr->columns[k]]);
        }
        claims->value = (double) (beta * results->q[i]);
        cla_claim_sum(claims, results->task, &terms, cla_csr_row_length(csr, i) + 8.0);
    }
}

static gsize end_of(const Results *results, gsize block)
{
    return MIN((block + 1) * BLOCK, results->cg->csr->rows);
}

/* Their squares are b·b. */
static ClaTerms sum_b(gconstpointer data, gsize block)
{
    const Results *results = data;
    ClaTerms terms = {0};

    for (gsize i = block * BLOCK; i < end_of(results, block); i++)
        cla_terms_add(&terms, cla_random_real(results->cg->b, i));
    return terms;
}

/* Their squares are r·r. */
static ClaTerms sum_r(gconstpointer data, gsize block)
{
    const Results *results = data;
    ClaTerms terms = {0};

    for (gsize i = block * BLOCK; i < end_of(results, block); i++)
        cla_terms_add(&terms, results->r[i]);
    return terms;
}

/* (b + r)·x. */
static ClaTerms sum_energy(gconstpointer data, gsize block)
{
    const Results *results = data;
    ClaTerms terms = {0};

    for (gsize i = block * BLOCK; i < end_of(results, block); i++)
        terms.sum +=
            ((long double) cla_random_real(results->cg->b, i) + results->r[i]) * results->x[i];
    return terms;
}

/* |x|·|A|·|x| + |x|·|b|, the scale of the rounding errors in the energy. */
static ClaTerms sum_energy_scale(gconstpointer data, gsize block)
{
    const Results *results = data;
    const ClaCsr *csr = results->cg->csr;
    ClaTerms terms = {0};

    for (gsize i = block * BLOCK; i < end_of(results, block); i++) {
        double sizes = 1;

        for (gsize k = csr->row_starts[i]; k < csr->row_starts[i + 1]; k++)
            sizes += fabs(value_at(results, k) * results->x[csr->columns[k]]);
        terms.sum += sizes * fabs(results->x[i]);
    }
    return terms;
}

static ClaTerms sum_rows(const Results *results, ClaReference sum_block)
{
    return cla_reference_total(sum_block, results, cla_divide_up(results->cg->csr->rows, BLOCK),
                               BLOCK);
}

/* Terms of one sign make partial sums, and so rounding errors, in proportion to the total. */
static void check_total(ClaTask *task, const char *name, gsize index, long double value,
                        long double expected, long double scale, double depth)
{
    cla_check_relation(task, name, index, value, &(ClaTerms){expected, scale * scale}, depth);
}

static void check_scalars(ClaTask *task, const ClaCg *cg, const Results *results)
{
    long double first = sum_rows(results, sum_b).squares;
    long double last = sum_rows(results, sum_r).squares;
    long double descent = 0;

    for (gsize k = 0; k < LAST; k++)
        if (results->rho[k] > cg->settled)
            descent += (long double) results->rho[k] * results->rho[k] / results->curvature[k];
    check_total(task, "ρ", 0, results->rho[0], first, first, cg->dot_depth);
    check_total(task, "ρ", LAST, results->rho[LAST], last, last + cg->settled, cg->dot_depth);
    check_total(task, "energy", 0, descent, sum_rows(results, sum_energy).sum,
                sum_rows(results, sum_energy_scale).sum, cg->dot_depth + 8.0 * LAST);
}

void cla_cg_verify(ClaTask *task, gpointer state)
{
    const ClaCg *cg = state;
    g_auto(Results) results = {task, .cg = cg};
    gsize length = cg->csr->nnz / cg->csr->rows;

    results.x = download(task, cg->x, "x");
    results.r = download(task, cg->r, "r");
    results.p = download(task, cg->p, "p");
    results.q = download(task, cg->q, "q");
    results.rho = download(task, cg->rho, "ρ");
    results.curvature = download(task, cg->curvature, "curvature");
    results.largest_x = cla_parallel_find_largest(results.x, cg->csr->rows);
    cla_compare_relation(task, "r", cg->csr->rows, expect_residual, &results, length);
    cla_compare_relation(task, "(β·q)", cg->csr->rows, expect_direction, &results, length);
    if (cla_task_ok(task))
        check_scalars(task, cg, &results);
    if (task->attempt->status == CLA_STATUS_WRONG && !task->job->matrix)
        cla_cg_name_culprit(task, cg, (double *[]){results.x, results.r, results.p, results.q});
}
