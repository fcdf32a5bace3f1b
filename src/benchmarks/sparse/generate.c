#include "benchmarks/sparse/generate.h"

#include "benchmarks/common/values.h"
#include "benchmarks/sparse/generator.h"

#include <math.h>

const char *const cla_sparse_cases[] = {"poisson2d", "poisson3d", "powerlaw", "fem", "graph", NULL};
const int cla_sparse_case_weights[] = {1, 1, 1, 16, 4};
static const ClaMatrixLaw *const laws[] = {&cla_law_poisson2d, &cla_law_poisson3d,
                                           &cla_law_powerlaw, &cla_law_fem, &cla_law_graph};

static const ClaMatrixLaw *find_law(const ClaJob *job)
{
    return laws[MAX(cla_name_lookup(cla_sparse_cases, job->case_name), 0)];
}

static gsize points_of(const ClaGrid *grid)
{
    return grid->sides[0] * grid->sides[1] * grid->sides[2];
}

/* Of the grids whose sides are within a factor of two, the nearest in size and then the most even.
 * A power of two of points is always met exactly. */
static ClaGrid choose_grid(const ClaJob *job)
{
    const ClaMatrixLaw *law = find_law(job);
    ClaGrid best = {law->axes, {job->size / law->unknowns, 1, 1}};
    double size = (double) job->size / law->unknowns;
    double best_miss = INFINITY;

    if (best.axes == 0 || job->size > CLA_CSR_MAX_COUNT)
        return best;
    for (gsize least = (gsize) ceil(pow(size, 1.0 / best.axes)); least > 0; least--) {
        gsize first = best.axes == 3 ? least : 1;

        for (gsize middle = first; middle <= (best.axes == 3 ? 2 * least : 1); middle++) {
            gsize most = (gsize) round(size / (double) (least * middle));
            ClaGrid grid = {best.axes, {CLAMP(most, least, 2 * least), least, middle}};
            double miss = fabs(points_of(&grid) - size);

            if (miss < best_miss) {
                best = grid;
                best_miss = miss;
            }
        }
    }
    return best;
}

gint64 cla_generate_rows(const ClaJob *job)
{
    ClaGrid grid = choose_grid(job);

    return job->matrix ? job->size : (gint64) points_of(&grid) * find_law(job)->unknowns;
}

double cla_generate_estimate(const ClaJob *job)
{
    return (double) cla_generate_rows(job) * find_law(job)->row_bound;
}

gboolean cla_generate_is_definite(const ClaJob *job)
{
    return find_law(job)->axes > 0;
}

ClaCsr *cla_generate(const ClaTask *task)
{
    const ClaMatrixLaw *law = find_law(task->job);
    ClaGenerator generator = {choose_grid(task->job), cla_values_stream(task, 10),
                              g_new0(ClaCsr, 1)};
    ClaCsr *csr = generator.csr;
    gsize points = points_of(&generator.grid);

    csr->rows = csr->cols = points * law->unknowns;
    csr->row_starts = cla_parallel_array(guint32, csr->rows + 1);
    cla_parallel_run(law->measure, &generator, points, cla_parallel_share(1));
    for (gsize row = 0; row < csr->rows; row++)
        csr->row_starts[row + 1] = csr->nnz += csr->row_starts[row + 1];
    csr->columns = cla_parallel_array(guint32, csr->nnz);
    csr->values = cla_parallel_array(double, csr->nnz);
    cla_parallel_run(law->fill, &generator, points, law->share);
    return csr;
}

void cla_generated_free(ClaCsr *csr)
{
    g_free(csr->row_starts);
    g_free(csr->columns);
    g_free(csr->values);
    g_free(csr);
}
