#include "benchmarks/sparse/generate.h"

#include "benchmarks/common/parallel.h"
#include "benchmarks/common/values.h"

#include <math.h>

#define AXES 3

/* So many that the cores seldom write to the same huge page. */
#define ROWS_IN_SHARE 65536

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
    if (g_str_equal(job->case_name, "poisson2d"))
        return 2;
    return g_str_equal(job->case_name, "poisson3d") ? 3 : 0;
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

typedef struct {
    Grid grid;
    ClaRandom random;
    ClaCsr *csr;
} Generator;

static void find_place(const Grid *grid, gsize row, gsize *place)
{
    for (int axis = 0; axis < AXES; row /= grid->sides[axis++])
        place[axis] = row % grid->sides[axis];
}

static void advance_place(const Grid *grid, gsize *place)
{
    for (int axis = 0; axis < AXES && ++place[axis] == grid->sides[axis]; axis++)
        place[axis] = 0;
}

/* Each of these stores the rows' lengths where their ends belong. */
static gboolean measure_poisson(gpointer data, gsize first, gsize count)
{
    const Generator *generator = data;
    const Grid *grid = &generator->grid;
    gsize place[AXES];

    find_place(grid, first, place);
    for (gsize row = first; row < first + count; row++, advance_place(grid, place)) {
        guint32 length = 1;

        for (int axis = 0; axis < AXES; axis++)
            length += (place[axis] > 0) + (place[axis] + 1 < grid->sides[axis]);
        generator->csr->row_starts[row + 1] = length;
    }
    return TRUE;
}

/* From 0 up to 1. */
static double draw_share(const Generator *generator, guint64 index)
{
    ClaRandom shape = {.seed = generator->random.seed + 1};

    return (double) (cla_random_bits(shape, index) >> 32) * 0x1p-32;
}

static gboolean measure_power_law(gpointer data, gsize first, gsize count)
{
    const Generator *generator = data;
    const ClaCsr *csr = generator->csr;

    for (gsize row = first; row < first + count; row++) {
        double length = SHORTEST_ROW * pow(1 - draw_share(generator, row), -1 / TAIL_EXPONENT);

        csr->row_starts[row + 1] = (guint32) MIN(length, MIN(csr->rows, LONGEST_ROW));
    }
    return TRUE;
}

static gboolean fill_poisson(gpointer data, gsize first, gsize count)
{
    const Generator generator = *(const Generator *) data;
    ClaCsr csr = *generator.csr;
    gsize next = csr.row_starts[first];
    gsize place[AXES];

    find_place(&generator.grid, first, place);
    for (gsize row = first; row < first + count; row++, advance_place(&generator.grid, place))
        fill_poisson_row(&csr, &next, &generator.grid, generator.random, row, place);
    return TRUE;
}

static gboolean fill_power_law(gpointer data, gsize first, gsize count)
{
    const Generator *generator = data;
    ClaCsr csr = *generator->csr;

    for (gsize row = first, next = csr.row_starts[first]; row < first + count; row++) {
        gsize length = cla_csr_row_length(&csr, row);

        /* One column from each of as many equal stretches: distinct, ascending and scattered. */
        for (gsize k = 1, from = 0; k <= length; k++) {
            gsize to = k * csr.rows / length;

            append(&csr, &next,
                   from + (gsize) (draw_share(generator, csr.rows + next) * (to - from)),
                   cla_random_real(generator->random, next));
            from = to;
        }
    }
    return TRUE;
}

ClaCsr *cla_generate(const ClaTask *task)
{
    Generator generator = {choose_grid(task->job), cla_values_stream(task, 10), g_new0(ClaCsr, 1)};
    ClaCsr *csr = generator.csr;
    gboolean is_grid = generator.grid.axes > 0;

    csr->rows = csr->cols = points_of(&generator.grid);
    csr->row_starts = cla_parallel_array(guint32, csr->rows + 1);
    cla_parallel_run(is_grid ? measure_poisson : measure_power_law, &generator, csr->rows,
                     cla_parallel_share(1));
    for (gsize row = 0; row < csr->rows; row++)
        csr->row_starts[row + 1] = csr->nnz += csr->row_starts[row + 1];
    csr->columns = cla_parallel_array(guint32, csr->nnz);
    csr->values = cla_parallel_array(double, csr->nnz);
    cla_parallel_run(is_grid ? fill_poisson : fill_power_law, &generator, csr->rows, ROWS_IN_SHARE);
    return csr;
}

void cla_generated_free(ClaCsr *csr)
{
    g_free(csr->row_starts);
    g_free(csr->columns);
    g_free(csr->values);
    g_free(csr);
}
