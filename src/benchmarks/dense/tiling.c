/* A large tile does the most for each value that it reads, but a small product has too few of them
 * to occupy every compute unit. The choice follows a model of the time, whose unit is one
 * multiply-add of a compute unit at its best. Its figures are fitted to NVIDIA's Hopper. */
#include "benchmarks/dense/tiling.h"

#include "benchmarks/common/values.h"

#include <math.h>

/* What a launch takes of the device's time, and of the host's, which works meanwhile. */
#define LAUNCH_COST 5.9e5
#define HOST_LAUNCH_COST 1.7e6

/* For a value that is written and read again, if one compute unit had to do it all. */
#define DETOUR_COST 46.0

/* What an operand adds that is turned on its way to local memory. */
#define TURNING_SHARE 0.021

/* The cost of a place that stays empty in a unit's last wave, in tiles. */
#define GAP_COST 0.23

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

static const Candidate profiles_own = {1, 0.13, 20, 0.061, 2, .order = ""};

static const Candidate others[] = {
    {0.98, 0.075, 6.4, 0.1, 2, PAIRED_ORDER, {128, 128, 8, 8, 8, 4, .layers = 1}},
    {0.93, 0.25, 15, 0.054, 2, PLAIN_ORDER, {96, 128, 16, 12, 8, 2, .layers = 1}},
    {0.95, 0.5, 12, 0.074, 3, PAIRED_ORDER, {128, 64, 8, 8, 8, 4, .layers = 1}},
    {0.88, 1.6, 20, 0.066, 6, PAIRED_ORDER, {64, 64, 8, 8, 8, 4, .layers = 1}},
    {0.83, 0.24, 20, 0.031, 3, EARLY_ORDER, {64, 64, 16, 8, 8, 4, .layers = 2}},
    {0.81, 0.32, 33, 0.029, 3, EARLY_ORDER, {128, 32, 16, 8, 8, 4, .layers = 2}},
    {0.79, 0.42, 22, 0.042, 3, EARLY_ORDER, {32, 128, 16, 8, 8, 8, .layers = 2}},
    {0.71, 0.1, 47, 0.074, 2, EARLY_ORDER, {64, 32, 32, 8, 4, 8, .layers = 4}},
    {0.63, 0.1, 84, 0.061, 2, EARLY_ORDER, {32, 32, 64, 8, 4, 8, .layers = 8}},
    {0.54, 0.9, 8.3, 0.033, 8, EARLY_ORDER, {32, 32, 16, 4, 4, 8, .layers = 1}},
    {0.36, 0.12, 160, 0.01, 3, EARLY_ORDER, {16, 16, 128, 4, 4, 4, .layers = 16}},
};

typedef struct {
    const ClaTask *task;
    const ClaProduct *product;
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

static ClaTiling read_directly(const ClaProduct *product, const Candidate *candidate, ClaTile tile)
{
    ClaTiling tiling = {
        tile, candidate != &profiles_own,
        .pieces = {find_piece(product->a, product->m, product->depth, &tile),
                   find_piece(cla_view_transpose(product->b), product->n, product->depth, &tile)},
        .order = candidate->order};

    /* In the profile's order, NVIDIA's compiler makes a loop that is a seventh slower of a
     * transposed A, and runs out of registers for narrow pieces. */
    if (!tiling.other && (product->a.column_step > 1 || count_narrow(&tiling) > 0))
        tiling.order = PLAIN_ORDER;
    return tiling;
}

/* Where the host is the limit, the tiling that has the most to spare is still the best. */
static double add_launches(const Search *search, double cost, guint launches)
{
    double slowness = (double) cla_values_size(search->task) / sizeof(cl_float);

    cost += launches * LAUNCH_COST / slowness;
    return fmax(cost, launches * HOST_LAUNCH_COST / slowness) + cost / 100;
}

static double guess_cost(const Search *search, const Candidate *candidate, const ClaTiling *tiling)
{
    const ClaProduct *product = search->product;
    const ClaTile *tile = &tiling->tile;
    double units = cla_context_guess_units(search->task->device);
    guint turned = (product->a.column_step == 1) + (product->b.row_step == 1);
    double parts = cla_divide_up(product->depth, tiling->part_depth);
    gsize load = (gsize) ceil(parts * cla_divide_up(product->m, tile->m) *
                              cla_divide_up(product->n, tile->n) / units);
    gsize gaps = load > candidate->held ? cla_round_up(load, candidate->held) - load : 0;
    double cost = (load + candidate->idling / load + GAP_COST * gaps) * tile->m * tile->n *
                  (tiling->part_depth + candidate->overhead) / candidate->speed;

    if (tiling->packed)
        return add_launches(
            search, cost + DETOUR_COST * product->depth * (product->m + product->n) / units, 3);
    cost *= 1 + TURNING_SHARE * turned + candidate->narrow * count_narrow(tiling);
    if (parts > 1)
        cost += DETOUR_COST * parts * product->m * product->n / units;
    return add_launches(search, cost, parts > 1 ? 2 : 1);
}

static void try_direct(Search *search, const Candidate *candidate, ClaTile tile)
{
    const ClaProduct *product = search->product;
    ClaTiling tiling = read_directly(product, candidate, tile);
    gsize group = cla_tile_group(&tile);

    if (!fits(search->task, &tiling) || (group & (group - 1)) != 0)
        return;
    for (gsize parts = 1; parts <= MAX_PARTS; parts++) {
        tiling.part_depth = cla_round_up(cla_divide_up(product->depth, parts), tile.k);

        double cost = guess_cost(search, candidate, &tiling);
        if (cost < search->cost) {
            search->best = tiling;
            search->cost = cost;
        }
    }
}

/* The profile vouches for a device's having the registers and the work-items. */
static gboolean asks_no_more(ClaTask *task, const ClaTile *tile, const ClaTile *own)
{
    gsize sums = tile->own_m * tile->own_n;
    gsize own_sums = own->own_m * own->own_n;

    return sums <= own_sums && tile->m * tile->n <= own->m * own->n &&
           (sums < own_sums || tile->m * tile->n < own->m * own->n) &&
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
    Search search = {task, product, .best = {own, .packed = TRUE, .part_depth = product->depth}};

    /* A profile that is beyond the device gives way to the next, at every size alike. */
    if (!cla_task_require(task, is_valid(&own)) || !fits(task, &search.best) ||
        cla_task_parameter_or(task, "ALWAYS_PACK", 0))
        return search.best;
    search.cost = guess_cost(&search, &profiles_own, &search.best);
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
