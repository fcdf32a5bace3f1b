/* The matrices of equations on a grid. Their values are random, since GPUs compress constant data.
 * The boundary is held at zero, so they are symmetric positive definite. */
#include "benchmarks/sparse/generator.h"

#include <math.h>

#define AXES CLA_GRID_AXES

/* A node of the mesh moves in three directions, and shares an element with 27 nodes. */
#define UNKNOWNS 3
#define NEIGHBOURS 27

static void find_place(const ClaGrid *grid, gsize row, gsize *place)
{
    for (int axis = 0; axis < AXES; row /= grid->sides[axis++])
        place[axis] = row % grid->sides[axis];
}

static void advance_place(const ClaGrid *grid, gsize *place)
{
    for (int axis = 0; axis < AXES && ++place[axis] == grid->sides[axis]; axis++)
        place[axis] = 0;
}

/* Each link of the grid has a conductance. */
static void fill_poisson_row(ClaCsr *csr, gsize *next, const ClaGrid *grid, ClaRandom random,
                             gsize row, const gsize *place)
{
    gsize steps[AXES] = {1, grid->sides[0], grid->sides[0] * grid->sides[1]};
    double diagonal = 0;

    for (int axis = grid->axes - 1; axis >= 0; axis--) {
        double link = fabs(cla_random_real(random, AXES * row + axis));

        diagonal += link;
        if (place[axis] > 0)
            cla_generator_append(csr, next, row - steps[axis], -link);
    }

    gsize middle = *next;
    cla_generator_append(csr, next, row, 0);
    for (int axis = 0; axis < grid->axes; axis++) {
        double link = fabs(cla_random_real(random, AXES * (row + steps[axis]) + axis));

        diagonal += link;
        if (place[axis] + 1 < grid->sides[axis])
            cla_generator_append(csr, next, row + steps[axis], -link);
    }
    csr->values[middle] = diagonal;
}

static gboolean measure_poisson(gpointer data, gsize first, gsize count)
{
    const ClaGenerator *generator = data;
    const ClaGrid *grid = &generator->grid;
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

static gboolean fill_poisson(gpointer data, gsize first, gsize count)
{
    const ClaGenerator generator = *(const ClaGenerator *) data;
    ClaCsr csr = *generator.csr;
    gsize next = csr.row_starts[first];
    gsize place[AXES];

    find_place(&generator.grid, first, place);
    for (gsize row = first; row < first + count; row++, advance_place(&generator.grid, place))
        fill_poisson_row(&csr, &next, &generator.grid, generator.random, row, place);
    return TRUE;
}

/* Stores the nodes that share an element with @node, itself among them, and returns their number.
 */
static gsize list_neighbours(const ClaGrid *grid, gsize node, gsize *neighbours)
{
    gsize place[AXES], low[AXES], high[AXES];
    gsize count = 0;

    find_place(grid, node, place);
    for (int axis = 0; axis < AXES; axis++) {
        low[axis] = MAX(place[axis], 1) - 1;
        high[axis] = MIN(place[axis] + 2, grid->sides[axis]);
    }
    for (gsize z = low[2]; z < high[2]; z++)
        for (gsize y = low[1]; y < high[1]; y++)
            for (gsize x = low[0]; x < high[0]; x++)
                neighbours[count++] = (z * grid->sides[1] + y) * grid->sides[0] + x;
    return count;
}

static gboolean measure_fem(gpointer data, gsize first, gsize count)
{
    const ClaGenerator *generator = data;
    gsize neighbours[NEIGHBOURS];

    for (gsize node = first; node < first + count; node++) {
        gsize length = UNKNOWNS * list_neighbours(&generator->grid, node, neighbours);

        for (gsize row = UNKNOWNS * node; row < UNKNOWNS * (node + 1); row++)
            generator->csr->row_starts[row + 1] = length;
    }
    return TRUE;
}

/* The diagonal makes up for the other entries, and by 1 for each that lies beyond the boundary. */
static void fill_fem_row(ClaCsr *csr, ClaRandom random, gsize row, const gsize *neighbours)
{
    gsize length = cla_csr_row_length(csr, row);
    gsize next = csr->row_starts[row];
    gsize middle = 0;
    double diagonal = (double) (UNKNOWNS * NEIGHBOURS - length);

    for (gsize k = 0; k < length; k++) {
        gsize column = UNKNOWNS * neighbours[k / UNKNOWNS] + k % UNKNOWNS;
        double link = cla_random_real(random, MIN(row, column) * csr->rows + MAX(row, column));

        if (column == row)
            middle = next;
        else
            diagonal += fabs(link);
        cla_generator_append(csr, &next, column, -fabs(link));
    }
    csr->values[middle] = diagonal;
}

static gboolean fill_fem(gpointer data, gsize first, gsize count)
{
    const ClaGenerator generator = *(const ClaGenerator *) data;
    ClaCsr csr = *generator.csr;
    gsize neighbours[NEIGHBOURS] = {0};

    for (gsize node = first; node < first + count; node++) {
        list_neighbours(&generator.grid, node, neighbours);
        for (gsize row = UNKNOWNS * node; row < UNKNOWNS * (node + 1); row++)
            fill_fem_row(&csr, generator.random, row, neighbours);
    }
    return TRUE;
}

/* The shares are so large that the cores seldom write to the same huge page. */
const ClaMatrixLaw cla_law_poisson2d = {2, 1, 5, 65536, measure_poisson, fill_poisson};
const ClaMatrixLaw cla_law_poisson3d = {3, 1, 7, 65536, measure_poisson, fill_poisson};
const ClaMatrixLaw cla_law_fem = {3, UNKNOWNS, UNKNOWNS *NEIGHBOURS, 2048, measure_fem, fill_fem};
