#include "benchmarks/sparse/definite.h"

#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"

#include <stdlib.h>

#define REFUSAL "Conjugate gradients need a symmetric positive definite matrix, and "

/* The solve takes about a second at most, but always goes further than the device's. */
#define MIN_ITERATIONS 20
#define MAX_ITERATIONS 2000
#define SOLVE_ENTRIES 3e8
#define SOLVED 1e-30

/* A curvature within this many roundings of zero cannot be told from it. */
#define CURVATURE_MARGIN 64

static int compare_columns(gconstpointer a, gconstpointer b)
{
    return (*(const guint32 *) a > *(const guint32 *) b) -
           (*(const guint32 *) a < *(const guint32 *) b);
}

static double entry(const ClaCsr *csr, gsize row, guint32 column)
{
    const guint32 *found = bsearch(&column, csr->columns + csr->row_starts[row],
                                   cla_csr_row_length(csr, row), sizeof column, compare_columns);

    return found ? csr->values[found - csr->columns] : 0;
}

static void check_symmetry(ClaTask *task, const ClaCsr *csr)
{
    if (csr->rows != csr->cols)
        cla_task_fail(task, CLA_STATUS_SKIPPED, REFUSAL "this one is not square.");
    for (gsize row = 0; row < csr->rows && cla_task_ok(task); row++)
        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++)
            if (csr->values[k] != entry(csr, csr->columns[k], row))
                cla_task_fail(task, CLA_STATUS_SKIPPED,
                              REFUSAL "this one is not symmetric: see row %zu, column %u.", row + 1,
                              csr->columns[k] + 1);
}

static void check_minors(ClaTask *task, const ClaCsr *csr, double scale)
{
    /* Below this, p·A·p could underflow before the residual has settled. */
    double smallest = task->job->precision == CLA_PRECISION_FP64 ? 0x1p-400 : 0x1p-40;
    g_autofree double *roots = g_new0(double, csr->rows);

    for (gsize row = 0; row < csr->rows && cla_task_ok(task); row++) {
        double diagonal = entry(csr, row, row);

        roots[row] = sqrt(diagonal);
        if (diagonal <= 0)
            cla_task_fail(task, CLA_STATUS_SKIPPED, REFUSAL "row %zu has %g on the diagonal.",
                          row + 1, diagonal);
        if (diagonal * scale < smallest)
            cla_task_fail(task, CLA_STATUS_SKIPPED,
                          "The diagonal spans too many orders of magnitude for conjugate gradients "
                          "in %s.",
                          cla_precision_names[task->job->precision]);
        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++)
            if (csr->columns[k] < row &&
                fabs(csr->values[k]) >= roots[row] * roots[csr->columns[k]])
                cla_task_fail(task, CLA_STATUS_SKIPPED,
                              REFUSAL "the entry in row %zu, column %u outweighs the diagonal.",
                              row + 1, csr->columns[k] + 1);
    }
}

/* Sets @q = A·@p and returns p·A·p, or 0 if that is not clearly positive. */
static double find_curvature(const ClaTask *task, const ClaCsr *csr, double scale, const double *p,
                             double *q)
{
    double curvature = 0;
    double magnitude = 0;

    for (gsize row = 0; row < csr->rows; row++) {
        double sum = 0;
        double sizes = 0;

        for (gsize k = csr->row_starts[row]; k < csr->row_starts[row + 1]; k++) {
            double term = cla_values_round(task, scale * csr->values[k]) * p[csr->columns[k]];

            sum += term;
            sizes += fabs(term);
        }
        q[row] = sum;
        curvature += p[row] * sum;
        magnitude += fabs(p[row]) * sizes;
    }
    return curvature > CURVATURE_MARGIN * cla_task_format(task)->roundoff * magnitude ? curvature
                                                                                      : 0;
}

static void check_directions(ClaTask *task, const ClaCsr *csr, double scale, ClaRandom b)
{
    gsize n = csr->rows;
    g_autofree double *r = g_new(double, n);
    g_autofree double *p = g_new(double, n);
    g_autofree double *q = g_new(double, n);
    int iterations = (int) CLAMP(SOLVE_ENTRIES / csr->nnz, MIN_ITERATIONS, MAX_ITERATIONS);
    double rho = 0;

    for (gsize i = 0; i < n; i++) {
        r[i] = p[i] = cla_random_real(b, i);
        rho += r[i] * r[i];
    }
    for (; iterations > 0 && rho > SOLVED; iterations--) {
        double curvature = find_curvature(task, csr, scale, p, q);
        double previous = rho;

        if (curvature == 0) {
            cla_task_fail(task, CLA_STATUS_SKIPPED,
                          REFUSAL "this one is indefinite, or too near singular for %s.",
                          cla_precision_names[task->job->precision]);
            return;
        }
        rho = 0;
        for (gsize i = 0; i < n; i++) {
            r[i] -= previous / curvature * q[i];
            rho += r[i] * r[i];
        }
        for (gsize i = 0; i < n; i++)
            p[i] = r[i] + rho / previous * p[i];
    }
}

void cla_definite_check(ClaTask *task, const ClaCsr *csr, double scale, ClaRandom b)
{
    check_symmetry(task, csr);
    if (cla_task_ok(task))
        check_minors(task, csr, scale);
    if (cla_task_ok(task))
        check_directions(task, csr, scale, b);
}
