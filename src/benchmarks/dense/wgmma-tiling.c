/* A large tile fetches the least for its work, but a product must have enough of them to fill its
 * last wave. The choice follows a model of the time, in a compute unit's cycles, whose figures are
 * fitted to an H200. */
#include "benchmarks/dense/wgmma-tiling.h"

#include "benchmarks/common/values.h"

#include <math.h>

/* What a launch takes of the device's time, and of the host's, which works meanwhile. */
#define LAUNCH_CYCLES 5500
#define HOST_LAUNCH_CYCLES 16000

#define TILE_CYCLES 410
#define SLAB_CYCLES 43

/* For a byte, if one compute unit had to move them all. */
#define STREAM_CYCLES 0.046
#define STORE_CYCLES 0.052
#define PART_CYCLES 0.07
#define COPY_CYCLES 0.16

/* To fetch a row while all units do, and the least share of that while few do. */
#define ROW_CYCLES 1.8
#define LEAST_CROWDING 0.42

/* A row of A, and of B, costs more if it lies in two cache lines, and more still if it splits their
 * sectors. */
#define SECTOR_BYTES 32
static const double across_lines[] = {1.4, 1.6};
static const double across_sectors[] = {1.8, 2.5};

/* However few units fetch, each needs this long for a row of either kind. */
#define ASKEW_ROW_CYCLES 2.0

/* Such rows come sooner if a band has only this many tiles, where a wave covers two bands. */
#define ASKEW_BAND 4

/* A tile's sums that the units update by a slab in each cycle. In fp64 one warp group alone leaves
 * them idle while it loads. */
#define SUMS_IN_A_CYCLE 32.0
#define DOUBLE_SUMS_IN_A_CYCLE 8.0
#define LONE_DOUBLE_SPEED 0.82
#define STEP_M 64

/* A long launch is cut into pieces of whole waves only if no work-group stays for long. */
#define MAX_GROUP_CYCLES 1e7

#define LEAST_PART_SLABS 4

typedef struct {
    gsize m;
    gsize n;
} Tile;

/* The largest are those whose sums fit in the registers. */
static const Tile narrow_tiles[] = {{128, 256}, {192, 192}, {128, 192}, {192, 128},
                                    {128, 128}, {64, 256},  {64, 192},  {192, 64},
                                    {64, 128},  {128, 64},  {64, 64},   {0}};
static const Tile double_tiles[] = {{128, 128}, {192, 64}, {128, 64}, {64, 128}, {64, 64}, {0}};

typedef struct {
    const ClaProduct *product;
    gsize size; /* of an operand's values */
    gsize units;
    ClaWgmmaTiling best;
    double cycles;
} Search;

/* How a tiling gets its operands. */
typedef struct {
    double rows;   /* what a slab costs to fetch, in aligned ones */
    gsize askew;   /* a slab's rows that are not aligned */
    double copied; /* the bytes that have to be copied first */
} Supply;

static void add_operand(const Search *search, const ClaWgmmaTiling *tiling, guint operand,
                        Supply *supply)
{
    const ClaProduct *product = search->product;
    ClaView source = operand == 0 ? product->a : cla_view_transpose(product->b);
    gsize lines = operand == 0 ? product->m : product->n;
    gsize rows = MIN(operand == 0 ? tiling->m : tiling->n, lines);
    gsize pitch = MAX(source.row_step, source.column_step) * search->size;
    double weight = 1;

    if (cla_wgmma_must_turn(source, search->size) || pitch % CLA_CHUNK_BYTES != 0 ||
        tiling->aligns[operand]) {
        supply->copied += (double) lines * product->depth * search->size;
    } else if (pitch % CLA_WGMMA_ROW_BYTES != 0) {
        weight = pitch % SECTOR_BYTES != 0 ? across_sectors[operand] : across_lines[operand];
        supply->askew += rows;
    }
    supply->rows += weight * rows;
}

static double find_speed(const Search *search, const ClaWgmmaTiling *tiling)
{
    if (search->size < sizeof(cl_double))
        return SUMS_IN_A_CYCLE;
    return DOUBLE_SUMS_IN_A_CYCLE * (tiling->m == STEP_M ? LONE_DOUBLE_SPEED : 1);
}

static void try_tiling(Search *search, ClaWgmmaTiling tiling)
{
    const ClaProduct *product = search->product;
    double sum_size = MAX(search->size, sizeof(cl_float));
    double result = sum_size * product->m * product->n;
    double operands = (double) (product->m + product->n) * product->depth * search->size;
    Supply supply = {0};

    add_operand(search, &tiling, 0, &supply);
    add_operand(search, &tiling, 1, &supply);

    double waves = cla_divide_up(tiling.shares, search->units);
    double crowding = fmax(tiling.shares / waves / search->units, LEAST_CROWDING);
    double sums = tiling.m * tiling.n;
    double fetching = fmax(supply.rows * ROW_CYCLES * crowding, supply.askew * ASKEW_ROW_CYCLES);
    double slab = hypot(sums / find_speed(search, &tiling), fetching);
    double share =
        tiling.part_slabs * (slab + SLAB_CYCLES) + STORE_CYCLES * sums * sum_size + TILE_CYCLES;
    double streaming = STREAM_CYCLES * (operands + result) / search->units;
    int launches = 1 + (tiling.parts > 1) + (supply.copied > 0);
    double cycles = fmax(waves * share, streaming) + launches * LAUNCH_CYCLES +
                    COPY_CYCLES * supply.copied / search->units;

    if (tiling.parts > 1)
        cycles += PART_CYCLES * tiling.parts * result / search->units;
    /* Where memory or the host is the limit, the tiling with the most to spare is still the best.
     */
    cycles = fmax(cycles, launches * HOST_LAUNCH_CYCLES) + (cycles + waves * share) / 100;
    if (cycles >= search->cycles)
        return;
    search->cycles = cycles;
    search->best = tiling;
    search->best.turns = (gsize) CLAMP(MAX_GROUP_CYCLES / share, 1, waves);
    if (supply.askew > 0 && waves > 1 &&
        2 * ASKEW_BAND * cla_divide_up(product->n, tiling.n) <= search->units)
        search->best.band = ASKEW_BAND;
}

static ClaWgmmaTiling share_out(const Search *search, Tile tile, gsize parts)
{
    const ClaProduct *product = search->product;
    ClaWgmmaTiling tiling = {tile.m, tile.n,
                             cla_divide_up(product->depth * search->size, CLA_WGMMA_ROW_BYTES),
                             .units = search->units};

    tiling.part_slabs = cla_divide_up(tiling.slabs, parts);
    tiling.parts = cla_divide_up(tiling.slabs, tiling.part_slabs);
    tiling.shares =
        tiling.parts * cla_divide_up(product->m, tile.m) * cla_divide_up(product->n, tile.n);
    return tiling;
}

static void try_tile(Search *search, Tile tile)
{
    for (gsize parts = 1; parts <= search->units; parts++) {
        ClaWgmmaTiling tiling = share_out(search, tile, parts);

        if (parts > 1 && tiling.part_slabs < LEAST_PART_SLABS)
            return;
        for (guint aligned = 0; aligned < 4; aligned++) {
            tiling.aligns[0] = aligned % 2;
            tiling.aligns[1] = aligned / 2;
            try_tiling(search, tiling);
        }
    }
}

ClaWgmmaTiling cla_wgmma_tiling_choose(const ClaProduct *product, gsize size, gsize units,
                                       gboolean as_large)
{
    const Tile *tile = size < sizeof(cl_double) ? narrow_tiles : double_tiles;
    Search search = {product, size, units, .cycles = INFINITY};

    if (as_large)
        try_tiling(&search, share_out(&search, *tile, 1));
    for (; !as_large && tile->m; tile++)
        try_tile(&search, *tile);
    return search.best;
}

gsize cla_wgmma_tiling_count_groups(const ClaWgmmaTiling *tiling)
{
    gsize stretch = tiling->units * tiling->turns;

    return tiling->shares / stretch * tiling->units + MIN(tiling->shares % stretch, tiling->units);
}
