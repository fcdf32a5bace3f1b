/* A large tile does the most for each value that it reads, but a small product has too few of them
 * to occupy every compute unit. The choice follows a model of the time, whose unit is one
 * multiply-add of a compute unit at its best. Its figures are fitted to NVIDIA's Hopper. */
#include "benchmarks/dense/tiling.h"

#include "benchmarks/common/values.h"

#include <math.h>

#define LAUNCH_COST 1.2e6

/* For a value that is written and read again, if one compute unit had to do it all. */
#define DETOUR_COST 48.0

/* Starting and storing a tile take as long as this much more depth. */
#define TILE_OVERHEAD 32

/* What it adds to turn an operand on its way to local memory, for each byte of a value. */
#define TURNING_SHARE 0.0025

#define RAGGED_SPEED 0.85

#define MAX_PARTS 1024

/* The bytes of a vector, and of a line in a slab, in the smaller tiles. */
#define VECTOR_BYTES 16
#define SLAB_BYTES 64

typedef struct {
    double speed;  /* of a unit that has many such tiles */
    double idling; /* what a unit with a single one loses in waiting, in tiles */
    ClaTile tile;
} Candidate;

static const Candidate profiles_own = {1, .idling = 0.35};

static const Candidate smaller[] = {
    {0.81, 0.42, {64, 64, .own_m = 8, .own_n = 4, .patch_n = 8}},
    {0.55, 1.5, {32, 32, .own_m = 4, .own_n = 4, .patch_n = 8}},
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

/* Whether the @lines of @view, which are its rows, can be read in whole vectors. */
static gboolean has_vectors(ClaView view, gsize lines, const ClaTile *tile)
{
    if (view.column_step == 1)
        return (view.offset | view.row_step | tile->k) % tile->width == 0;
    return (view.offset | view.column_step | lines) % tile->width == 0;
}

static gboolean is_ragged(const ClaProduct *product, const ClaTile *tile)
{
    return product->depth % tile->k != 0 || !has_vectors(product->a, product->m, tile) ||
           !has_vectors(cla_view_transpose(product->b), product->n, tile);
}

static double guess_cost(const Search *search, const Candidate *candidate, const ClaTiling *tiling)
{
    const ClaProduct *product = search->product;
    const ClaTile *tile = &tiling->tile;
    double units = cla_context_guess_units(search->task->device);
    double parts = cla_divide_up(product->depth, tiling->part_depth);
    double load = ceil(parts * cla_divide_up(product->m, tile->m) *
                       cla_divide_up(product->n, tile->n) / units);
    double cost = (load + candidate->idling / load) * tile->m * tile->n *
                  (tiling->part_depth + TILE_OVERHEAD) / candidate->speed;

    if (tiling->packed)
        return cost + 2 * LAUNCH_COST +
               DETOUR_COST * product->depth * (product->m + product->n) / units;
    cost *= 1 + TURNING_SHARE * cla_values_size(search->task) *
                    ((product->a.column_step == 1) + (product->b.row_step == 1));
    if (tiling->ragged)
        cost /= RAGGED_SPEED;
    if (parts > 1)
        cost += LAUNCH_COST + DETOUR_COST * parts * product->m * product->n / units;
    return cost;
}

static void try_direct(Search *search, const Candidate *candidate, ClaTile tile)
{
    const ClaProduct *product = search->product;
    ClaTiling tiling = {tile, candidate != &profiles_own, .ragged = is_ragged(product, &tile)};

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
