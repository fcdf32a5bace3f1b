/* The same iterations on the host. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"
#include "benchmarks/sparse/cg.h"

/* A difference of this many roundings, at the scale of b or of x, is no drift. */
#define GROSS 1e4

enum {
    X,
    R,
    P,
    Q,
    VECTORS
};

static double dot(gsize n, const double *a, const double *b)
{
    long double sum = 0;

    for (gsize i = 0; i < n; i++)
        sum += (long double) a[i] * b[i];
    return (double) sum;
}

static void multiply(const ClaTask *task, const ClaCg *cg, const double *p, double *q)
{
    const ClaCsr *csr = cg->csr;

    for (gsize i = 0; i < csr->rows; i++) {
        q[i] = 0;
        for (gsize k = csr->row_starts[i]; k < csr->row_starts[i + 1]; k++)
            q[i] += cla_values_round(task, cg->scale * csr->values[k]) * p[csr->columns[k]];
    }
}

static void solve(const ClaTask *task, const ClaCg *cg, double *const *v)
{
    gsize n = cg->csr->rows;

    for (gsize i = 0; i < n; i++)
        v[R][i] = v[P][i] = cla_random_real(cg->b, i);
    for (int k = 0; k < CLA_CG_ITERATIONS; k++) {
        double rho = dot(n, v[R], v[R]);

        multiply(task, cg, v[P], v[Q]);

        double alpha = rho > cg->settled ? rho / dot(n, v[P], v[Q]) : 0;
        for (gsize i = 0; i < n; i++) {
            v[X][i] += alpha * v[P][i];
            v[R][i] -= alpha * v[Q][i];
        }

        double beta = rho > cg->settled ? dot(n, v[R], v[R]) / rho : 0;
        for (gsize i = 0; i < n; i++)
            v[P][i] = v[R][i] + beta * v[P][i];
    }
}

void cla_cg_name_culprit(ClaTask *task, const ClaCg *cg, double *const *vectors)
{
    const ClaBuffer *buffers[] = {cg->x, cg->r, cg->p, cg->q};
    gsize n = cg->csr->rows;
    double *host[VECTORS];

    for (int v = 0; v < VECTORS; v++)
        host[v] = cla_task_array(task, double, n);
    solve(task, cg, host);
    for (int v = 0; v < VECTORS; v++) {
        for (gsize i = 0; i < n; i++) {
            double tolerance = GROSS * cla_task_format(task)->roundoff * MAX(fabs(host[X][i]), 1);

            if (fabs(vectors[v][i] - host[v][i]) <= tolerance)
                continue;
            task->last_read = buffers[v];
            cla_buffer_expect_element(task, i, host[v][i], tolerance);
            return;
        }
    }
}
