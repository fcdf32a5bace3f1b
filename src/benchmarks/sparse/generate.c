#include "benchmarks/sparse/generate.h"

#include "benchmarks/common/values.h"

#include <math.h>

#define AXES 3

/* Row lengths follow Pareto's law from this least one, which makes their mean about 8.5. */
#define SHORTEST_ROW 3
#define TAIL_EXPONENT 1.5
#define LONGEST_ROW 32768
#define MEAN_ROW_BOUND 9

typedef struct {
    int axes; /* 0 for the power law */
    gsize sides[AXES];
} Grid;

static gsize points_of(const Grid *grid)
{
    return grid->sides[0] * grid->sides[1] * grid->sides[2];
}

static int axes_of(const ClaJob *job)
{
    return g_str_equal(job->case_name, "poisson2d")   ? 2
           : g_str_equal(job->case_name, "poisson3d") ? 3
                                                      : 0;
}

/* Of the grids whose sides are within a factor of two, the nearest in size and then the most even.
 * A power of two is always met exactly. */
static Grid choose_grid(const ClaJob *job)
{
    Grid best = {axes_of(job), {job->size, 1, 1}};
    double size = job->size;
    double best_miss = INFINITY;

    if (best.axes == 0 || job->size > CLA_CSR_MAX_COUNT)
        return best;
    for (gsize least = (gsize) ceil(pow(size, 1.0 / best.axes)); least > 0; least--) {
        gsize first = best.axes == 3 ? least : 1;

        for (gsize middle = first; middle <= (best.axes == 3 ? 2 * least : 1); middle++) {
            gsize most = (gsize) round(size / (double) (least * middle));
            Grid grid = {best.axes, {CLAMP(most, least, 2 * least), least, middle}};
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
    Grid grid = choose_grid(job);

    return job->matrix ? job->size : (gint64) points_of(&grid);
}

double cla_generate_estimate(const ClaJob *job)
{
    return (double) cla_generate_rows(job) * (axes_of(job) ? 2 * axes_of(job) + 1 : MEAN_ROW_BOUND);
}

static void append(ClaCsr *csr, gsize *next, gsize column, double value)
{
    csr->columns[*next] = column;
    csr->values[(*next)++] = value;
}

/* Each link of the grid has a random conductance, since GPUs compress constant data. The boundary
 * is held at zero, so the matrix is symmetric positive definite. */
static void fill_poisson_row(ClaCsr *csr, gsize *next, const Grid *grid, ClaRandom random,
                             gsize row, const gsize *place)
{
    gsize steps[AXES] = {1, grid->sides[0], grid->sides[0] * grid->sides[1]};
    double diagonal = 0;

    for (int axis = grid->axes - 1; axis >= 0; axis--) {
        double link = fabs(cla_random_real(random, AXES * row + axis));

        diagonal += link;
        if (place[axis] > 0)
            append(csr, next, row - steps[axis], -link);
    }

    gsize middle = *next;
    append(csr, next, row, 0);
    for (int axis = 0; axis < grid->axes; axis++) {
        double link = fabs(cla_random_real(random, AXES * (row + steps[axis]) + axis));

        diagonal += link;
        if (place[axis] + 1 < grid->sides[axis])
            append(csr, next, row + steps[axis], -link);
    }
    csr->values[middle] = diagonal;
}

static ClaCsr *generate_poisson(const Grid *grid, ClaRandom random, GError **error)
{
    gsize rows = points_of(grid);
    gsize nnz = rows;
    gsize place[AXES] = {0};

    for (int axis = 0; axis < grid->axes; axis++)
        nnz += 2 * (rows - rows / grid->sides[axis]);

    ClaCsr *csr = cla_csr_new(rows, rows, nnz, error);
    for (gsize row = 0, next = 0; csr && row < rows; row++) {
        fill_poisson_row(csr, &next, grid, random, row, place);
        csr->row_starts[row + 1] = next;
        for (int axis = 0; axis < AXES && ++place[axis] == grid->sides[axis]; axis++)
            place[axis] = 0;
    }
    return csr;
}

static double draw_share(ClaRandom random, guint64 index)
{
    return (double) (cla_random_bits(random, index) >> 32) * 0x1p-32;
}

static ClaCsr *generate_power_law(gsize rows, ClaRandom random, GError **error)
{
    ClaRandom shape = {.seed = random.seed + 1};
    g_autofree guint32 *lengths = g_new(guint32, rows);
    gsize nnz = 0;

    for (gsize row = 0; row < rows; row++) {
        double length = SHORTEST_ROW * pow(1 - draw_share(shape, row), -1 / TAIL_EXPONENT);

        lengths[row] = (guint32) MIN(length, MIN(rows, LONGEST_ROW));
        nnz += lengths[row];
    }

    ClaCsr *csr = cla_csr_new(rows, rows, nnz, error);
    for (gsize row = 0, next = 0; csr && row < rows; row++) {
        /* One column from each of as many equal stretches: distinct, ascending and scattered. */
        for (gsize k = 1, from = 0; k <= lengths[row]; k++) {
            gsize to = k * rows / lengths[row];

            append(csr, &next, from + (gsize) (draw_share(shape, rows + next) * (to - from)),
                   cla_random_real(random, next));
            from = to;
        }
        csr->row_starts[row + 1] = next;
    }
    return csr;
}

ClaCsr *cla_generate(const ClaTask *task, GError **error)
{
    Grid grid = choose_grid(task->job);
    ClaRandom random = cla_values_stream(task, 10);

    return grid.axes ? generate_poisson(&grid, random, error)
                     : generate_power_law(points_of(&grid), random, error);
}
