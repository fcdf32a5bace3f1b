/* A large tile fetches the least for its work, but a product must have enough of them to fill its
 * last wave. The choice follows a model of the time, in a compute unit's cycles, whose figures are
 * fitted to an H200. */
#include "benchmarks/dense/wgmma-tiling.h"

#include "benchmarks/common/values.h"

#include <math.h>

/* What a launch takes of the device's time, and of the host's, which works meanwhile. */
#define LAUNCH_CYCLES 7140
#define HOST_LAUNCH_CYCLES 11000

#define SLAB_CYCLES 139

/* For a byte, if one compute unit had to move them all. */
#define STREAM_CYCLES 0.0527
#define STORE_CYCLES 0.0807
#define PART_CYCLES 0.127
#define COPY_CYCLES 0.139

/* If the engine cannot store C, a tile takes as long as if it were wider by this for each row. */
#define UNMAPPED_COLUMNS 0.318

/* To fetch a row while all units do, and the least share of that while few do. */
#define ROW_CYCLES 1.48
#define LEAST_CROWDING 0.591

/* A row costs more if it lies in two cache lines, and more still if it splits their sectors. */
#define SECTOR_BYTES 32
#define ACROSS_LINES 1.48
#define ACROSS_SECTORS 2.46

/* However few units fetch, each needs this long for a row of either kind. */
#define ASKEW_ROW_CYCLES 1.97

/* Strands save little if the rows of B run along the depth too: each of those costs this more. */
#define SHIFTED_ROW 1.0

/* For a row by plain loads: if those are of words, and if they must be of single values. */
#define LOADED_ROW_CYCLES 5.2
#define ODD_ROW_CYCLES 7.85

/* With loaders in the work-group, a work-item has the registers for no more columns or rows. */
#define MAX_LOADED_SIDE 128

/* Askew rows come sooner if a band has only this many tiles, where a wave covers two bands. */
#define ASKEW_BAND 4

/* A tile's sums that the units update by a slab in each cycle. In fp64 one warp group alone leaves
 * them idle while it loads. */
#define SUMS_IN_A_CYCLE 32.0
#define DOUBLE_SUMS_IN_A_CYCLE 8.0
#define LONE_DOUBLE_SPEED 0.82
#define STEP_M 64

/* A long launch is cut into pieces of whole waves only if no work-group stays for long. */
#define MAX_GROUP_CYCLES 1e7

/* For the engine. */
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
    double rows;    /* what a slab costs to fetch, in aligned ones */
    gsize askew;    /* a slab's rows that are not aligned */
    double copied;  /* the bytes that have to be copied first */
    double loading; /* the cycles of a slab's plain loads */
} Supply;

/* The bytes from one stored row of an operand to the next. */
static gsize find_pitch(const Search *search, guint operand)
{
    const ClaProduct *product = search->product;
    gboolean along = operand == 0 ? product->a.column_step == 1 : product->b.row_step == 1;

    return (along ? product->depth : operand == 0 ? product->m : product->n) * search->size;
}

static void add_operand(const Search *search, const ClaWgmmaTiling *tiling, guint operand,
                        Supply *supply)
{
    const ClaProduct *product = search->product;
    const ClaShares *shares = &tiling->shares;
    ClaView source = operand == 0 ? product->a : cla_view_transpose(product->b);
    gsize lines = operand == 0 ? product->m : product->n;
    gsize strands = operand == 0 ? shares->strands : 1;
    gsize side = operand == 0 ? shares->m : shares->n;
    gboolean along = source.column_step == 1 || cla_wgmma_must_turn(source, search->size);
    gsize rows = along ? MIN(side, lines / strands) : side;
    gsize pitch = strands * find_pitch(search, operand);
    double weight = 1;

    if (tiling->loads) {
        supply->loading += side * (pitch % sizeof(cl_uint) ? ODD_ROW_CYCLES : LOADED_ROW_CYCLES);
        return;
    }
    if (cla_wgmma_must_turn(source, search->size) || pitch % CLA_CHUNK_BYTES != 0 ||
        tiling->aligns[operand]) {
        supply->copied += (double) lines * product->depth * search->size;
    } else if (pitch % CLA_WGMMA_ROW_BYTES != 0) {
        weight = pitch % SECTOR_BYTES != 0 ? ACROSS_SECTORS : ACROSS_LINES;
        supply->askew += rows;
    }
    supply->rows += (weight + (operand == 1 && along && shares->strands > 1) * SHIFTED_ROW) * rows;
}

/* Multiplying and fetching overlap, though not fully where they take about as long. */
static double guess_slab_cycles(const Search *search, const ClaShares *shares, const Supply *supply,
                                double waves)
{
    double speed = search->size < sizeof(cl_double)
                       ? SUMS_IN_A_CYCLE
                       : DOUBLE_SUMS_IN_A_CYCLE * (shares->m == STEP_M ? LONE_DOUBLE_SPEED : 1);
    double multiplying = shares->m * shares->n / speed;
    double crowding = fmax(cla_shares_count(shares) / waves / search->units, LEAST_CROWDING);
    double fetching = supply->loading +
                      fmax(supply->rows * ROW_CYCLES * crowding, supply->askew * ASKEW_ROW_CYCLES);

    return sqrt(hypot(multiplying * multiplying, fetching * fetching)) + SLAB_CYCLES;
}

static void try_tiling(Search *search, ClaWgmmaTiling tiling)
{
    const ClaProduct *product = search->product;
    const ClaShares *shares = &tiling.shares;
    gsize sum_size = MAX(search->size, sizeof(cl_float));
    double result = (double) sum_size * product->m * product->n;
    double operands = (double) (product->m + product->n) * product->depth * search->size;
    gboolean unmapped = product->n * sum_size % CLA_CHUNK_BYTES != 0;
    Supply supply = {0};

    add_operand(search, &tiling, 0, &supply);
    add_operand(search, &tiling, 1, &supply);

    double wholes = cla_divide_up(shares->whole, search->units);
    double parts = cla_divide_up(cla_shares_count_parts(shares), search->units);
    double waves = wholes + parts;
    double slab = guess_slab_cycles(search, shares, &supply, waves);
    double storing =
        STORE_CYCLES * sum_size * shares->m * (shares->n + unmapped * UNMAPPED_COLUMNS * shares->m);
    double work = (wholes * tiling.slabs + parts * tiling.part_slabs) * slab + waves * storing;
    double streaming = STREAM_CYCLES * (operands + result) / search->units;
    double detours = COPY_CYCLES * supply.copied +
                     PART_CYCLES * result * cla_shares_count_parts(shares) / shares->tiles;
    int launches = 1 + (parts > 0) + (supply.copied > 0);
    double cycles = fmax(work, streaming) + launches * LAUNCH_CYCLES + detours / search->units;

    /* Where memory or the host is the limit, the tiling with the most to spare is still the best.
     */
    cycles = fmax(cycles, launches * HOST_LAUNCH_CYCLES) + (cycles + work) / 100;
    if (cycles >= search->cycles)
        return;
    search->cycles = cycles;
    search->best = tiling;
    search->best.turns = (gsize) CLAMP(MAX_GROUP_CYCLES * waves / work, 1, waves);
    if (supply.askew > 0 && waves > 1 &&
        2 * ASKEW_BAND * cla_divide_up(product->n, shares->n) <= search->units)
        search->best.band = ASKEW_BAND;
}

/* Strands shift the steps of B's slabs too, which would undo its packing, or a copy that aligns its
 * lines. */
static gboolean suits_strands(const Search *search, const ClaWgmmaTiling *tiling)
{
    ClaView b = cla_view_transpose(search->product->b);

    return !tiling->aligns[0] && !cla_wgmma_must_turn(b, search->size) &&
           !(tiling->aligns[1] && b.column_step == 1);
}

/* The fewest in which all rows of A start at the same place in a cache line, or 1 if there are
 * none. */
static gsize count_strands(const Search *search)
{
    const ClaProduct *product = search->product;
    gsize pitch = product->depth * search->size;
    gsize strands = 1;

    while (strands * pitch % CLA_WGMMA_ROW_BYTES != 0)
        strands *= 2;
    return product->a.column_step == 1 && pitch % CLA_CHUNK_BYTES == 0 && product->m % strands == 0
               ? strands
               : 1;
}

static ClaWgmmaTiling share_out(const Search *search, Tile tile, gsize strands)
{
    gsize most_ahead = CLA_WGMMA_ROW_BYTES - CLA_WGMMA_ROW_BYTES / strands;
    gsize slabs =
        cla_divide_up(most_ahead + search->product->depth * search->size, CLA_WGMMA_ROW_BYTES);

    return (ClaWgmmaTiling){cla_shares_new(search->product, tile.m, tile.n, strands), slabs, slabs,
                            .units = search->units};
}

/* Loads are slower than the engine, so they pay only where that would need a copy. */
static gboolean suits_loads(const Search *search, const ClaShares *shares)
{
    return search->size == sizeof(cl_half) && shares->strands == 1 &&
           MAX(shares->m, shares->n) <= MAX_LOADED_SIDE &&
           (find_pitch(search, 0) | find_pitch(search, 1)) % CLA_CHUNK_BYTES != 0;
}

static void try_supplies(Search *search, ClaWgmmaTiling tiling)
{
    ClaWgmmaTiling loading = tiling;

    loading.loads = TRUE;
    if (suits_loads(search, &tiling.shares))
        try_tiling(search, loading);
    if (tiling.shares.parts > 1 && tiling.part_slabs < LEAST_PART_SLABS)
        return;
    for (guint aligned = 0; aligned < 4; aligned++) {
        tiling.aligns[0] = aligned % 2;
        tiling.aligns[1] = aligned / 2;
        if (tiling.shares.strands == 1 || suits_strands(search, &tiling))
            try_tiling(search, tiling);
    }
}

/* Tries the tiles after the first @whole in every number of parts. */
static void try_parts(Search *search, ClaWgmmaTiling tiling, gsize whole)
{
    for (gsize parts = 1; parts <= search->units && parts <= tiling.slabs; parts++) {
        tiling.part_slabs = cla_divide_up(tiling.slabs, parts);
        tiling.shares =
            cla_shares_split(tiling.shares, whole, cla_divide_up(tiling.slabs, tiling.part_slabs));
        try_supplies(search, tiling);
    }
}

static void try_tile(Search *search, Tile tile, gsize strands)
{
    ClaWgmmaTiling tiling = share_out(search, tile, strands);
    gsize early = cla_shares_count_early(&tiling.shares, search->units);

    try_parts(search, tiling, 0);
    if (early > 0)
        try_parts(search, tiling, early);
}

ClaWgmmaTiling cla_wgmma_tiling_choose(const ClaProduct *product, gsize size, gsize units,
                                       gboolean as_large)
{
    const Tile *tile = size < sizeof(cl_double) ? narrow_tiles : double_tiles;
    Search search = {product, size, units, .cycles = INFINITY};
    gsize strands = count_strands(&search);

    if (as_large)
        try_tiling(&search, share_out(&search, *tile, 1));
    for (; !as_large && tile->m; tile++) {
        try_tile(&search, *tile, 1);
        if (strands > 1)
            try_tile(&search, *tile, strands);
    }
    return search.best;
}

gsize cla_wgmma_tiling_count_groups(const ClaWgmmaTiling *tiling)
{
    gsize shares = cla_shares_count(&tiling->shares);
    gsize stretch = tiling->units * tiling->turns;

    return shares / stretch * tiling->units + MIN(shares % stretch, tiling->units);
}
