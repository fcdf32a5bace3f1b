/* A large tile does the most for each value that it reads, but a small product has too few of them
 * to occupy every compute unit. The choice follows a model of the time, whose unit is one
 * multiply-add of a compute unit at its best. Its figures are fitted to NVIDIA's Hopper. */
#include "benchmarks/dense/tiling.h"

#include "benchmarks/common/values.h"

#include <math.h>

#define LAUNCH_COST 1.1e6

/* For a value that is written and read again, if one compute unit had to do it all. */
#define DETOUR_COST 42.0

/* What it adds to read the operands as they are stored; for each byte of a value that is turned on
 * its way to local memory; and for an operand that is not read in whole vectors. */
#define DIRECT_SHARE 0.027
#define TURNING_SHARE 0.004
#define NARROW_SHARE 0.064

/* The cost of a place that stays empty in a unit's last wave, in tiles. */
#define GAP_COST 0.28

#define MAX_PARTS 1024

/* The bytes of a vector, and of a line in a slab, in the smaller tiles. */
#define VECTOR_BYTES 16
#define SLAB_BYTES 64

typedef struct {
    double speed;    /* of a unit that has many such tiles */
    double idling;   /* what a unit with a single one loses in waiting, in tiles */
    double overhead; /* starting and storing a tile take as long as this much more depth */
    gsize held;      /* the tiles that a unit works on at once */
    ClaTile tile;
} Candidate;

static const Candidate profiles_own = {1, 0.36, 30, .held = 2};

static const Candidate smaller[] = {
    {0.83, 0.46, 21, 3, {128, 64, .own_m = 8, .own_n = 8, .patch_n = 4}},
    {0.78, 0.67, 14, 4, {64, 64, .own_m = 8, .own_n = 4, .patch_n = 8}},
    {0.76, 0.39, 17, 4, {128, 32, .own_m = 8, .own_n = 4, .patch_n = 4}},
    {0.79, 0.4, 30, 4, {32, 128, .own_m = 8, .own_n = 4, .patch_n = 8}},
    {0.54, 1.6, 26, 8, {32, 32, .own_m = 4, .own_n = 4, .patch_n = 8}},
};

typedef struct {
    const ClaTask *task;
    const ClaProduct *product;
    ClaTiling best;
    double cost;
} Search;

gsize cla_tile_group(const ClaTile *tile)
{
    return MAX(tile->m / tile->own_m * (tile->n / tile->own_n), 1);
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

static ClaTiling read_directly(const ClaProduct *product, ClaTile tile, gboolean is_smaller)
{
    return (ClaTiling){
        tile, is_smaller,
        .pieces = {find_piece(product->a, product->m, product->depth, &tile),
                   find_piece(cla_view_transpose(product->b), product->n, product->depth, &tile)}};
}

static double guess_direct_share(const Search *search, const ClaTiling *tiling)
{
    gboolean a_along = search->product->a.column_step == 1;
    gboolean b_along = search->product->b.row_step == 1;
    gsize width = tiling->tile.width;

    return DIRECT_SHARE + TURNING_SHARE * cla_values_size(search->task) * (a_along + b_along) +
           NARROW_SHARE * ((tiling->pieces[0] < width) + (tiling->pieces[1] < width));
}

static double guess_cost(const Search *search, const Candidate *candidate, const ClaTiling *tiling)
{
    const ClaProduct *product = search->product;
    const ClaTile *tile = &tiling->tile;
    double units = cla_context_guess_units(search->task->device);
    double parts = cla_divide_up(product->depth, tiling->part_depth);
    gsize load = (gsize) ceil(parts * cla_divide_up(product->m, tile->m) *
                              cla_divide_up(product->n, tile->n) / units);
    gsize gaps = load > candidate->held ? cla_round_up(load, candidate->held) - load : 0;
    double cost = (load + candidate->idling / load + GAP_COST * gaps) * tile->m * tile->n *
                  (tiling->part_depth + candidate->overhead) / candidate->speed;

    if (tiling->packed)
        return cost + 2 * LAUNCH_COST +
               DETOUR_COST * product->depth * (product->m + product->n) / units;
    cost *= 1 + guess_direct_share(search, tiling);
    if (parts > 1)
        cost += LAUNCH_COST + DETOUR_COST * parts * product->m * product->n / units;
    return cost;
}

static void try_direct(Search *search, const Candidate *candidate, ClaTile tile)
{
    const ClaProduct *product = search->product;
    ClaTiling tiling = read_directly(product, tile, candidate != &profiles_own);

    for (gsize parts = 1; parts <= MAX_PARTS && fits(search->task, &tiling); parts++) {
        tiling.part_depth = cla_round_up(cla_divide_up(product->depth, parts), tile.k);

        double cost = guess_cost(search, candidate, &tiling);
        if (cost < search->cost) {
            search->best = tiling;
            search->cost = cost;
        }
    }
}

ClaTiling cla_tiling_choose(ClaTask *task, const ClaProduct *product)
{
    ClaTile own = {cla_task_parameter(task, "TILE_M"),
                   cla_task_parameter(task, "TILE_N"),
                   cla_task_parameter(task, "TILE_K"),
                   cla_task_parameter(task, "OWN_M"),
                   cla_task_parameter(task, "OWN_N"),
                   cla_task_parameter(task, "PATCH_N"),
                   cla_kernels_width(task)};
    Search search = {task, product, .best = {own, .packed = TRUE, .part_depth = product->depth}};

    /* A profile that is beyond the device gives way to the next, at every size alike. */
    if (!cla_task_require(task, is_valid(&own)) || !fits(task, &search.best) ||
        cla_task_parameter_or(task, "ALWAYS_PACK", 0))
        return search.best;
    search.cost = guess_cost(&search, &profiles_own, &search.best);
    try_direct(&search, &profiles_own, own);
    for (guint i = 0; i < G_N_ELEMENTS(smaller); i++) {
        ClaTile tile = smaller[i].tile;

        tile.k = SLAB_BYTES / cla_values_size(task);
        tile.width = VECTOR_BYTES / cla_values_size(task);
        if (tile.m * tile.n < own.m * own.n && cla_tile_group(&tile) <= cla_tile_group(&own))
            try_direct(&search, &smaller[i], tile);
    }
    return search.best;
}
