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

/* With the profile's tile, NVIDIA's compiler makes a loop that is up to a fifth slower if it knows
 * that C is even. */
static ClaProgram build(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                        const ClaTiling *tiling)
{
    const ClaTile *tile = &tiling->tile;
    gboolean even = (product->c.offset | product->c.row_step | product->n) % tile->width == 0;
    g_autoptr(GString) defines = g_string_new(NULL);

    g_string_printf(defines, "-DEVEN_C=%d -DUNEVEN_C=%d", even && tiling->other,
                    !even && cla_tile_can_stage(tile));
    if (!tiling->packed)
        g_string_append_printf(
            defines, " -DA_ALONG=%d -DB_ALONG=%d -DA_PIECE=%zu -DB_PIECE=%zu -DWHOLE_SLABS=%d %s",
            product->a.column_step == 1, product->b.row_step == 1, tiling->pieces[0],
            tiling->pieces[1], !tiling->other && product->depth % tile->k == 0, tiling->order);
    if (tiling->other)
        define_tile(defines, tile);
    return cla_workspace_build(
        task, workspace,
        (ClaKernels){
            "dense/product-gpu.cl",
            {"dense/tiles.cl", tiling->packed ? "dense/pack-gpu.cl" : "dense/direct-gpu.cl"},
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
    gsize parts = cla_divide_up(product->depth, tiling.part_depth);

    build(task, workspace, product, &tiling);
    if (tiling.packed) {
        scratch[0] = depth * cla_round_up(product->m, tiling.tile.m);
        scratch[1] = depth * cla_round_up(product->n, tiling.tile.n);
    } else if (parts > 1) {
        scratch[0] = parts * product->m * product->n;
    }
}

static gsize count_tiles(const ClaProduct *product, const ClaTile *tile)
{
    return cla_divide_up(product->m, tile->m) * cla_divide_up(product->n, tile->n);
}

#define SIDES(product) CLA_UINT((product)->m), CLA_UINT((product)->n), CLA_UINT((product)->depth)

static void add_packed(ClaTask *task, ClaProgram program, ClaBuffer *const packed[2],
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
    CLA_STEP(task, program, "gemm_multiply", count_tiles(product, tile), SIDES(product),
             CLA_UINT(product->depth), CLA_MEMORY(packed[0]), CLA_MEMORY(packed[1]),
             CLA_PRODUCT_RESULT(task, product), CLA_UINT(product->subtract));
}

static void add_direct(ClaTask *task, ClaProgram program, const ClaBuffer *scratch,
                       const ClaProduct *product, const ClaTiling *tiling)
{
    gsize parts = cla_divide_up(product->depth, tiling->part_depth);
    ClaProduct first = *product;
    ClaView a = product->a;
    ClaView b = product->b;

    if (parts > 1) {
        first.c = (ClaView){scratch, 0, product->n, 1};
        first.subtract = FALSE;
    }
    CLA_STEP(task, program, "gemm_multiply", parts * count_tiles(product, &tiling->tile),
             SIDES(product), CLA_UINT(tiling->part_depth), CLA_MEMORY(a.buffer), CLA_UINT(a.offset),
             CLA_UINT(MAX(a.row_step, a.column_step)), CLA_MEMORY(b.buffer), CLA_UINT(b.offset),
             CLA_UINT(MAX(b.row_step, b.column_step)), CLA_PRODUCT_RESULT(task, &first),
             CLA_UINT(first.subtract));
    if (parts > 1)
        CLA_STEP(task, program, "gemm_add_parts",
                 cla_divide_up(product->m * product->n, program.group), CLA_UINT(product->m),
                 CLA_UINT(product->n), CLA_UINT(parts), CLA_MEMORY(scratch),
                 CLA_PRODUCT_RESULT(task, product), CLA_UINT(product->subtract));
}

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    ClaTiling tiling = cla_tiling_choose(task, product);
    ClaProgram program = build(task, workspace, product, &tiling);

    if (tiling.packed)
        add_packed(task, program, workspace->scratch, product, &tiling.tile);
    else
        add_direct(task, program, workspace->scratch[0], product, &tiling);
}

const ClaProductMethod cla_product_gpu = {.prepare = prepare, .add_steps = add_steps};
