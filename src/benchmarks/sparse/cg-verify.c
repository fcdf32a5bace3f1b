/* Two correct solvers drift apart on an ill-conditioned matrix, so there is no reference answer.
 * What is checked are relations between the device's own results that rounding cannot upset:
 *
 *   r = b − A·x                   for every element, which covers all the steps
 *   A·(p − r) = β·q               for every element, which covers the last product and turn
 *   ρ₀ = b·b and ρ₁₀ = r·r        the first and the last dot product
 *   (b + r)·x = Σ ρ² / curvature  every iteration lowered the energy by as much as it should */
#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/cg.h"

#define LAST CLA_CG_ITERATIONS

typedef struct {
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

    for (gsize i = 0; i < buffer->count && cla_task_ok(task); i++)
        if (!isfinite(values[i]))
            cla_task_fail(task, CLA_STATUS_WRONG, "%s[%zu] is not finite or was never written.",
                          name, i);
    return values;
}

static double value_at(const ClaTask *task, const ClaCg *cg, gsize k)
{
    return cla_values_round(task, cg->scale * cg->csr->values[k]);
}

/* Returns |x|·|A|·|x| + |x|·|b|, the scale of the rounding errors in the energy. */
static long double check_residual(ClaTask *task, const ClaCg *cg, const Results *results)
{
    const ClaCsr *csr = cg->csr;
    long double energy_scale = 0;
    double largest = 0;

    /* An element of x may have been larger on the way, but hardly beyond the largest at the end. */
    for (gsize i = 0; i < csr->rows; i++)
        largest = MAX(largest, fabs(results->x[i]));
    for (gsize i = 0; i < csr->rows && cla_task_ok(task); i++) {
        ClaTerms terms = {0};
        double sizes = 1;

        cla_terms_add(&terms, cla_random_real(cg->b, i));
        for (gsize k = csr->row_starts[i]; k < csr->row_starts[i + 1]; k++) {
            long double value = value_at(task, cg, k);
            long double term = value * results->x[csr->columns[k]];

            terms.sum -= term;
            terms.squares += value * largest * value * largest;
            sizes += fabs((double) term);
        }
        energy_scale += sizes * fabs(results->x[i]);
        cla_check_relation(task, "r", i, results->r[i], &terms,
                           LAST * (cla_csr_row_length(csr, i) + 2.0));
    }
    return energy_scale;
}

static void check_direction(ClaTask *task, const ClaCg *cg, const Results *results)
{
    const ClaCsr *csr = cg->csr;
    const double *rho = results->rho;
    long double beta = rho[LAST - 1] > cg->settled ? (long double) rho[LAST] / rho[LAST - 1] : 0;

    for (gsize i = 0; i < csr->rows && cla_task_ok(task); i++) {
        ClaTerms terms = {0};

        for (gsize k = csr->row_starts[i]; k < csr->row_starts[i + 1]; k++) {
            long double value = value_at(task, cg, k);

            cla_terms_add(&terms, value * results->p[csr->columns[k]]);
            cla_terms_add(&terms, -value * results->r[csr->columns[k]]);
        }
        cla_check_relation(task, "(β·q)", i, beta * results->q[i], &terms,
                           cla_csr_row_length(csr, i) + 8.0);
    }
}

/* Terms of one sign make partial sums, and so rounding errors, in proportion to the total. */
static void check_total(ClaTask *task, const char *name, gsize index, long double value,
                        long double expected, long double scale, double depth)
{
    cla_check_relation(task, name, index, value, &(ClaTerms){expected, scale * scale}, depth);
}

static void check_scalars(ClaTask *task, const ClaCg *cg, const Results *results,
                          long double energy_scale)
{
    long double first = 0;
    long double last = 0;
    long double energy = 0;
    long double descent = 0;

    for (gsize i = 0; i < cg->csr->rows; i++) {
        long double b = cla_random_real(cg->b, i);

        first += b * b;
        last += (long double) results->r[i] * results->r[i];
        energy += (b + results->r[i]) * results->x[i];
    }
    for (gsize k = 0; k < LAST; k++)
        if (results->rho[k] > cg->settled)
            descent += (long double) results->rho[k] * results->rho[k] / results->curvature[k];
    check_total(task, "ρ", 0, results->rho[0], first, first, cg->dot_depth);
    check_total(task, "ρ", LAST, results->rho[LAST], last, last + cg->settled, cg->dot_depth);
    check_total(task, "energy", 0, descent, energy, energy_scale, cg->dot_depth + 8.0 * LAST);
}

void cla_cg_verify(ClaTask *task, gpointer state)
{
    const ClaCg *cg = state;
    g_auto(Results) results = {0};

    results.x = download(task, cg->x, "x");
    results.r = download(task, cg->r, "r");
    results.p = download(task, cg->p, "p");
    results.q = download(task, cg->q, "q");
    results.rho = download(task, cg->rho, "ρ");
    results.curvature = download(task, cg->curvature, "curvature");

    long double energy_scale = check_residual(task, cg, &results);
    check_direction(task, cg, &results);
    check_scalars(task, cg, &results, energy_scale);
    if (task->attempt->status == CLA_STATUS_WRONG && !task->job->matrix)
        cla_cg_name_culprit(task, cg, (double *[]){results.x, results.r, results.p, results.q});
}
