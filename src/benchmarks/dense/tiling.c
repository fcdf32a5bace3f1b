/* A large tile does the most for each value that it reads, but a small product has too few of them
 * to occupy every compute unit. The choice follows a model of the time, whose unit is one
 * multiply-add of a compute unit at its best. Its figures are fitted to NVIDIA's Hopper. */
#include "benchmarks/dense/tiling.h"

#include "benchmarks/common/values.h"

#include <math.h>

/* What a launch takes of the device's time, and of the host's, which works meanwhile. */
#define LAUNCH_COST 6.1e5
#define HOST_LAUNCH_COST 1.7e6

/* If one compute unit had to do it all: for a value of a part, for one that is packed, and for the
 * wait until an operand's value first arrives, which the tiles of a unit hide from each other. */
#define PART_COST 38.5
#define PACKING_COST 54.0
#define WAITING_COST 12.1

/* What an operand adds that is turned on its way to local memory; and packed ones together. */
#define TURNING_SHARE 0.0395
#define PACKED_SHARE 0.025

/* The cost of a place that stays empty in a unit's last wave, in tiles. */
#define GAP_COST 0.192

/* Where the rows of C are not of whole vectors, a tile's overhead grows by its area over this. */
#define UNEVEN_AREA 860.0

/* Only work-groups with so large a tile are known to spread evenly over the units. */
#define LARGE_AREA (128 * 64)

#define MAX_PARTS 1024

/* The bytes of a vector in the other tiles. */
#define VECTOR_BYTES 16

#define PLAIN_ORDER "-DTURN_SLABS=1 -DEARLY_FETCH=0"
#define EARLY_ORDER "-DTURN_SLABS=1 -DEARLY_FETCH=1"
#define PAIRED_ORDER "-DEARLY_FETCH=1" /* with the profile's TURN_SLABS */

typedef struct {
    double speed;    /* of a unit that has many such tiles */
    double idling;   /* what a unit with a single one loses in waiting, in tiles */
    double overhead; /* starting and storing a tile take as long as this much more depth */
    double narrow;   /* the share that an operand adds if it is not read in whole vectors */
    gsize held;      /* the tiles that a unit works on at once */
    const char *order;
    ClaTile tile; /* in fp32 */
} Candidate;

static const Candidate profiles_own = {1, 0.094, 17.4, 0.078, 2, .order = ""};

static const Candidate others[] = {
    {0.965, 0.12, 21.3, 0.015, 2, PLAIN_ORDER, {128, 128, 8, 16, 8, 2, .layers = 1}},
    {0.955, 0.139, 24.1, 0.023, 2, PLAIN_ORDER, {96, 128, 16, 12, 8, 2, .layers = 1}},
    {0.926, 0.298, 16.3, 0.03, 3, PAIRED_ORDER, {128, 64, 8, 8, 8, 4, .layers = 1}},
    {0.858, 1.69, 17, 0.063, 6, EARLY_ORDER, {64, 64, 8, 8, 8, 4, .layers = 1}},
    {0.815, 0.431, 42.7, 0.027, 3, EARLY_ORDER, {64, 64, 16, 8, 8, 4, .layers = 2}},
    {0.809, 0.493, 39.2, 0.024, 3, EARLY_ORDER, {128, 32, 16, 8, 8, 4, .layers = 2}},
    {0.842, 0.154, 69.2, 0.071, 3, PAIRED_ORDER, {32, 128, 16, 8, 8, 8, .layers = 2}},
    {0.726, 0.184, 65, 0.06, 2, EARLY_ORDER, {64, 32, 32, 8, 4, 8, .layers = 4}},
    {0.667, 0.099, 141, 0.067, 2, EARLY_ORDER, {32, 32, 64, 8, 4, 8, .layers = 8}},
    {0.518, 0.978, 9.4, 0.035, 8, EARLY_ORDER, {32, 32, 16, 4, 4, 8, .layers = 1}},
    {0.347, 0.12, 161, 0.01, 3, EARLY_ORDER, {16, 16, 128, 4, 4, 4, .layers = 16}},
};

typedef struct {
    const ClaTask *task;
    const ClaProduct *product;
    gsize units;
    ClaTiling best;
    double cost;
} Search;

gsize cla_tile_group(const ClaTile *tile)
{
    return MAX(tile->m / tile->own_m * (tile->n / tile->own_n), 1) * tile->layers;
}

gboolean cla_tile_can_stage(const ClaTile *tile)
{
    return tile->m / tile->own_m * tile->layers <= 2 * tile->k;
}

gboolean cla_tile_stores_evenly(const ClaTile *tile, const ClaProduct *product)
{
    return (product->c.offset | product->c.row_step | product->n) % tile->width == 0;
}

gsize cla_tiling_local_bytes(const ClaTask *task, const ClaTiling *tiling)
{
    const ClaTile *tile = &tiling->tile;
    gsize padding = tiling->packed ? 0 : 2 * tile->width;

    return 2 * tile->k * (tile->m + tile->n + padding) * cla_values_size(task);
}

static gboolean fits(const ClaTask *task, const ClaTiling *tiling)
{
    return (gint64) cla_tile_group(&tiling->tile) <= task->device->max_work_group &&
           (gint64) cla_tiling_local_bytes(task, tiling) <= task->device->local_memory_bytes;
}

static gboolean is_valid(const ClaTile *tile)
{
    gsize fetched = tile->width * cla_tile_group(tile);

    if (tile->m % tile->own_m != 0 || tile->n % tile->own_n != 0 || tile->k % 2 != 0)
        return FALSE;
    if (tile->own_m % tile->width != 0 || tile->own_n % tile->width != 0)
        return FALSE;
    return tile->n / tile->own_n % tile->patch_n == 0 && tile->k * tile->m % fetched == 0 &&
           tile->k * tile->n % fetched == 0;
}

/* The values that one load can fetch of the @lines of @view, which are its rows. */
static gsize find_piece(ClaView view, gsize lines, gsize depth, const ClaTile *tile)
{
    gsize steps =
        view.column_step == 1 ? view.row_step | depth | tile->k : view.column_step | lines;
    gsize piece = tile->width;

    while ((view.offset | steps) % piece != 0)
        piece /= 2;
    return piece;
}

static guint count_narrow(const ClaTiling *tiling)
{
    return (tiling->pieces[0] < tiling->tile.width) + (tiling->pieces[1] < tiling->tile.width);
}

/* Where the host is the limit, the tiling that has the most to spare is still the best. */
static double add_launches(const Search *search, double cost, guint launches)
{
    double slowness = (double) cla_values_size(search->task) / sizeof(cl_float);

    cost += launches * LAUNCH_COST / slowness;
    return fmax(cost, launches * HOST_LAUNCH_COST / slowness) + cost / 100;
}

/* The depth that a unit seems to go through with a @load of tiles that are each so @deep. */
static double add_gaps(const Candidate *candidate, gsize load, double deep, gboolean follows)
{
    gboolean has_waves = follows || load > candidate->held;

    return deep * (load + has_waves * GAP_COST * (cla_round_up(load, candidate->held) - load));
}

static double guess_cost(const Search *search, const Candidate *candidate, const ClaTiling *tiling)
{
    const ClaProduct *product = search->product;
    const ClaShares *shares = &tiling->shares;
    double area = tiling->tile.m * tiling->tile.n;
    double overhead =
        candidate->overhead + !cla_tile_stores_evenly(&tiling->tile, product) * area / UNEVEN_AREA;
    double whole_depth = cla_round_up(product->depth, tiling->tile.k) + overhead;
    double part_depth = tiling->part_depth + overhead;
    gsize wholes = cla_divide_up(shares->whole, search->units);
    gsize parts = cla_divide_up(cla_shares_count_parts(shares), search->units);
    double depth = add_gaps(candidate, wholes, whole_depth, FALSE) +
                   add_gaps(candidate, parts, part_depth, wholes > 0) +
                   candidate->idling * (wholes > 0 ? whole_depth / wholes : part_depth / parts);
    double cost = depth * area / candidate->speed;
    double operands = (double) product->depth * (product->m + product->n);
    double detours =
        PART_COST * cla_shares_count_parts(shares) * product->m * product->n / shares->tiles +
        PACKING_COST * tiling->packed * operands;
    double waiting = WAITING_COST * operands / MIN(wholes + parts, candidate->held);
    guint turned = (product->a.column_step == 1) + (product->b.row_step == 1);

    cost *=
        1 + (tiling->packed ? PACKED_SHARE
                            : TURNING_SHARE * turned + candidate->narrow * count_narrow(tiling));
    cost += (detours + waiting) / search->units;
    return add_launches(search, cost, 1 + (parts > 0) + 2 * tiling->packed);
}

/* With less than a full wave of whole tiles, one unit may be given several of them. */
static gboolean spreads_evenly(const Search *search, const Candidate *candidate,
                               const ClaShares *shares)
{
    gsize wave = candidate->held * search->units;

    return shares->parts == 1 || shares->whole == 0 || shares->whole >= wave ||
           (shares->m * shares->n >= LARGE_AREA && cla_shares_count(shares) < wave);
}

/* Tries the tiles after the first @whole in every number of parts. */
static void try_parts(Search *search, const Candidate *candidate, ClaTiling tiling, gsize whole)
{
    gsize slabs = cla_divide_up(search->product->depth, tiling.tile.k);
    gsize most = tiling.tile.n % CLA_SHARES_QUAD == 0 ? MIN(slabs, MAX_PARTS) : 1;

    for (gsize parts = 1; parts <= most; parts++) {
        gsize part_slabs = MAX(cla_divide_up(slabs, parts), 1);

        tiling.part_depth = part_slabs * tiling.tile.k;
        tiling.shares = cla_shares_split(tiling.shares, whole, cla_divide_up(slabs, part_slabs));

        double cost = guess_cost(search, candidate, &tiling);
        if (cost < search->cost && spreads_evenly(search, candidate, &tiling.shares)) {
            search->best = tiling;
            search->cost = cost;
        }
    }
}

static void try_tiling(Search *search, const Candidate *candidate, ClaTiling tiling)
{
    gsize evenly = cla_shares_count_early(&tiling.shares, search->units);
    gsize in_waves = cla_shares_count_early(&tiling.shares, candidate->held * search->units);

    try_parts(search, candidate, tiling, 0);
    if (evenly > 0)
        try_parts(search, candidate, tiling, evenly);
    if (in_waves > 0 && in_waves < evenly)
        try_parts(search, candidate, tiling, in_waves);
}

static void try_direct(Search *search, const Candidate *candidate, ClaTile tile)
{
    const ClaProduct *product = search->product;
    gsize group = cla_tile_group(&tile);
    ClaTiling tiling = {
        tile, candidate != &profiles_own,
        .pieces = {find_piece(product->a, product->m, product->depth, &tile),
                   find_piece(cla_view_transpose(product->b), product->n, product->depth, &tile)},
        .order = candidate->order, .shares = cla_shares_new(product, tile.m, tile.n, 1)};

    if (fits(search->task, &tiling) && (group & (group - 1)) == 0)
        try_tiling(search, candidate, tiling);
}

/* The profile vouches for a device's having the registers and the work-items. Sums may take half of
 * the registers that it names. */
static gboolean asks_no_more(ClaTask *task, const ClaTile *tile, const ClaTile *own)
{
    gsize sums = tile->own_m * tile->own_n;
    gsize own_sums = own->own_m * own->own_n;
    gsize room = cla_divide_up(cla_task_parameter_or(task, "REGISTERS", 0), 2) * sizeof(cl_float) /
                 cla_values_size(task);

    return sums <= MAX(own_sums, room) && tile->m * tile->n <= own->m * own->n &&
           (sums != own_sums || tile->m * tile->n < own->m * own->n) &&
           cla_tile_group(tile) <= MAX(cla_tile_group(own), cla_task_parameter(task, "GROUP"));
}

ClaTiling cla_tiling_choose(ClaTask *task, const ClaProduct *product)
{
    ClaTile own = {cla_task_parameter(task, "TILE_M"),
                   cla_task_parameter(task, "TILE_N"),
                   cla_task_parameter(task, "TILE_K"),
                   cla_task_parameter(task, "OWN_M"),
                   cla_task_parameter(task, "OWN_N"),
                   cla_task_parameter(task, "PATCH_N"),
                   .layers = 1,
                   cla_kernels_width(task)};
    ClaTiling packed = {own, .packed = TRUE, .shares = cla_shares_new(product, own.m, own.n, 1)};
    Search search = {task, product, cla_context_guess_units(task->device), packed, INFINITY};

    /* A profile that is beyond the device gives way to the next, at every size alike. */
    if (!cla_task_require(task, is_valid(&own)) || !fits(task, &packed) ||
        cla_task_parameter_or(task, "ALWAYS_PACK", 0))
        return packed;
    try_tiling(&search, &profiles_own, packed);
    try_direct(&search, &profiles_own, own);
    for (guint i = 0; i < G_N_ELEMENTS(others); i++) {
        ClaTile tile = others[i].tile;

        tile.k = tile.k * sizeof(cl_float) / cla_values_size(task);
        tile.width = VECTOR_BYTES / cla_values_size(task);
        if (asks_no_more(task, &tile, &own) && (tile.layers == 1 || cla_tile_can_stage(&tile)))
            try_direct(&search, &others[i], tile);
    }
    return search.best;
}
