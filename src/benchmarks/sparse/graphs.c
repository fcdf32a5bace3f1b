/* The matrices whose rows differ widely in length. */
#include "benchmarks/sparse/generator.h"

#include <math.h>

/* Row lengths follow Pareto's law from this least one, which makes their mean about 8.5. */
#define SHORTEST_ROW 3
#define TAIL_EXPONENT 1.5
#define LONGEST_ROW 32768

/* R-MAT, as in Graph 500: the odds that an edge lies in each quarter of the matrix, and again in
 * each quarter of that. */
#define MEAN_DEGREE 16
static const double odds[2][2] = {{0.57, 0.19}, {0.19, 0.05}};

/* From 0 up to 1. */
static double draw_share(const ClaGenerator *generator, guint64 index)
{
    ClaRandom shape = {.seed = generator->random.seed + 1};

    return (double) (cla_random_bits(shape, index) >> 32) * 0x1p-32;
}

static gboolean measure_power_law(gpointer data, gsize first, gsize count)
{
    const ClaGenerator *generator = data;
    const ClaCsr *csr = generator->csr;

    for (gsize row = first; row < first + count; row++) {
        double length = SHORTEST_ROW * pow(1 - draw_share(generator, row), -1 / TAIL_EXPONENT);

        csr->row_starts[row + 1] = (guint32) MIN(length, MIN(csr->rows, LONGEST_ROW));
    }
    return TRUE;
}

static gboolean fill_power_law(gpointer data, gsize first, gsize count)
{
    const ClaGenerator *generator = data;
    ClaCsr csr = *generator->csr;

    for (gsize row = first, next = csr.row_starts[first]; row < first + count; row++) {
        gsize length = cla_csr_row_length(&csr, row);

        /* One column from each of as many equal stretches: distinct, ascending and scattered. */
        for (gsize k = 1, from = 0; k <= length; k++) {
            gsize to = k * csr.rows / length;

            cla_generator_append(
                &csr, &next, from + (gsize) (draw_share(generator, csr.rows + next) * (to - from)),
                cla_random_real(generator->random, next));
            from = to;
        }
    }
    return TRUE;
}

/* The halves in which @row lies, from the highest bit on. */
static guint32 find_path(const ClaCsr *csr, gsize row)
{
    return ((guint64) row << 32) / csr->rows;
}

static gboolean measure_graph(gpointer data, gsize first, gsize count)
{
    const ClaGenerator *generator = data;
    const ClaCsr *csr = generator->csr;

    for (gsize row = first; row < first + count; row++) {
        guint32 path = find_path(csr, row);
        double degree = MEAN_DEGREE;

        for (gsize span = 1; span < csr->rows; span *= 2, path <<= 1)
            degree *= 2 * (odds[path >> 31][0] + odds[path >> 31][1]);
        csr->row_starts[row + 1] = (guint32) MIN(degree + draw_share(generator, row), csr->rows);
    }
    return TRUE;
}

/* So many edges of a row, from the entry @first on, which go to a range of columns. */
typedef struct {
    gsize first;
    gsize count;
    gsize left;
    gsize width;
    guint32 path;
} Edges;

/* Leaves @edges with those of the left half, and returns the others. */
static Edges halve(const ClaGenerator *generator, Edges *edges)
{
    const double shares[] = {odds[0][1] / (odds[0][0] + odds[0][1]),
                             odds[1][1] / (odds[1][0] + odds[1][1])};
    gsize width = edges->width / 2;
    double chance = draw_share(generator, (edges->first << 16) + generator->csr->rows + width);
    gsize count = (gsize) (edges->count * shares[edges->path >> 31] + chance);

    edges->width -= width;
    edges->path <<= 1;
    count = CLAMP(count, edges->count - MIN(edges->count, edges->width), width);
    edges->count -= count;
    return (Edges){edges->first + edges->count, count, edges->left + edges->width, width,
                   edges->path};
}

static gboolean fill_graph(gpointer data, gsize first, gsize count)
{
    const ClaGenerator *generator = data;
    ClaCsr csr = *generator->csr;
    Edges waiting[34]; /* one for each halving */

    for (gsize row = first; row < first + count; row++) {
        waiting[0] = (Edges){csr.row_starts[row], cla_csr_row_length(&csr, row), 0, csr.cols,
                             find_path(&csr, row)};
        for (guint held = waiting[0].count > 0; held > 0;) {
            Edges edges = waiting[--held];

            while (edges.width > 1 && edges.count > 0) {
                waiting[held] = halve(generator, &edges);
                held += waiting[held].count > 0;
            }
            if (edges.count > 0)
                cla_generator_append(&csr, &edges.first, edges.left,
                                     cla_random_real(generator->random, edges.first));
        }
    }
    return TRUE;
}

const ClaMatrixLaw cla_law_powerlaw = {0, 1, 9, 65536, measure_power_law, fill_power_law};

/* Its first rows hold most entries, so its shares are small. */
const ClaMatrixLaw cla_law_graph = {0, 1, MEAN_DEGREE * 3 / 2, 1024, measure_graph, fill_graph};
