/* Launches product-gpu.cl. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/tiling.h"

/* A profile's SERPENTINE suits a work-item with this many sums or more. */
#define LEAST_ORDERED_SUMS 64

static void define_tile(GString *defines, const ClaTile *tile)
{
    g_string_append_printf(defines,
                           " -DTILE_M=%zu -DTILE_N=%zu -DTILE_K=%zu -DOWN_M=%zu -DOWN_N=%zu "
                           "-DPATCH_N=%zu",
                           tile->m, tile->n, tile->k, tile->own_m, tile->own_n, tile->patch_n);
    if (tile->own_m * tile->own_n < LEAST_ORDERED_SUMS)
        g_string_append(defines, " -DSERPENTINE=0");
}

static ClaProgram build(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                        const ClaTiling *tiling)
{
    const ClaTile *tile = &tiling->tile;
    gboolean even = cla_tile_stores_evenly(tile, product);
    g_autoptr(GString) defines = g_string_new(NULL);

    g_string_printf(defines, "-DEVEN_C=%d -DUNEVEN_C=%d", even, !even && cla_tile_can_stage(tile));
    if (!tiling->packed)
        g_string_append_printf(defines, " -DA_ALONG=%d -DB_ALONG=%d -DA_PIECE=%zu -DB_PIECE=%zu %s",
                               product->a.column_step == 1, product->b.row_step == 1,
                               tiling->pieces[0], tiling->pieces[1], tiling->order);
    if (tiling->other)
        define_tile(defines, tile);
    return cla_workspace_build(
        task, workspace,
        (ClaKernels){"dense/product-gpu.cl",
                     {"dense/tiles.cl", "dense/shares.cl",
                      tiling->packed ? "dense/pack-gpu.cl" : "dense/direct-gpu.cl"},
                     defines->str,
                     cla_tile_group(tile),
                     tile->width,
                     .local_bytes = cla_tiling_local_bytes(task, tiling)});
}

static void prepare(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS])
{
    ClaTiling tiling = cla_tiling_choose(task, product);
    gsize depth = cla_round_up(product->depth, tiling.tile.k);

    build(task, workspace, product, &tiling);
    if (tiling.packed) {
        scratch[0] = depth * cla_round_up(product->m, tiling.tile.m);
        scratch[1] = depth * cla_round_up(product->n, tiling.tile.n);
    }
    scratch[CLA_SHARES_SCRATCH] = cla_shares_count_scratch(&tiling.shares);
}

static void add_packing(ClaTask *task, ClaProgram program, ClaBuffer *const packed[2],
                        const ClaProduct *product, const ClaTile *tile)
{
    gsize slabs = cla_divide_up(product->depth, tile->k);
    ClaView b = cla_view_transpose(product->b);

    CLA_STEP(task, program, "gemm_pack_a",
             cla_divide_up(cla_round_up(product->m, tile->m) * slabs, program.group),
             CLA_PRODUCT_SOURCE(product->a, product->m, product->depth), CLA_MEMORY(packed[0]));
    CLA_STEP(task, program, "gemm_pack_b",
             cla_divide_up(cla_round_up(product->n, tile->n) * slabs, program.group),
             CLA_PRODUCT_SOURCE(b, product->n, product->depth), CLA_MEMORY(packed[1]));
}

#define STORED(view)                                                                               \
    CLA_MEMORY((view).buffer), CLA_UINT((view).offset),                                            \
        CLA_UINT(MAX((view).row_step, (view).column_step))

#define MULTIPLY(...)                                                                              \
    CLA_STEP(                                                                                      \
        task, program, "gemm_multiply", cla_shares_count(&tiling.shares), CLA_UINT(product->m),    \
        CLA_UINT(product->n), CLA_UINT(product->depth), CLA_UINT(tiling.shares.whole),             \
        CLA_UINT(tiling.part_depth), __VA_ARGS__,                                                  \
        CLA_MEMORY(tiling.shares.parts > 1 ? scratch[CLA_SHARES_SCRATCH] : product->c.buffer),     \
        CLA_PRODUCT_RESULT(task, product), CLA_UINT(product->subtract))

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    ClaTiling tiling = cla_tiling_choose(task, product);
    ClaProgram program = build(task, workspace, product, &tiling);
    ClaBuffer *const *scratch = workspace->scratch;

    if (tiling.packed) {
        add_packing(task, program, scratch, product, &tiling.tile);
        MULTIPLY(CLA_MEMORY(scratch[0]), CLA_MEMORY(scratch[1]));
    } else {
        MULTIPLY(STORED(product->a), STORED(product->b));
    }
    cla_shares_add_step(task, program, &tiling.shares, product, workspace);
}

const ClaProductMethod cla_product_gpu = {.prepare = prepare, .add_steps = add_steps};
