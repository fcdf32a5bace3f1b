/* Launches product-thin.cl, on matrices that each fill a buffer. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/thin-tiling.h"

#define VIEW(view)                                                                                 \
    CLA_MEMORY((view).buffer), CLA_UINT((view).row_step), CLA_UINT((view).column_step)

static ClaProgram build(ClaTask *task, ClaWorkspace *workspace, const ClaThinTiling *tiling)
{
    g_autofree char *defines = g_strdup_printf("-DROWS=%zu -DVECTORS=%zu -DALONG_DEPTH=%d",
                                               tiling->rows, tiling->vectors, tiling->along_depth);

    return cla_workspace_build(
        task, workspace, (ClaKernels){"dense/product-thin.cl", .defines = defines, .group = 1});
}

/* The sums of the first part. The rows are an odd number of vectors long, so that those of a tile
 * do not compete for a place in the cache. */
static ClaView view_sums(const ClaThinTiling *tiling, const ClaBuffer *buffer)
{
    gsize n = tiling->product.n;

    return (ClaView){buffer, 0,
                     n < tiling->width ? n : (cla_divide_up(n, tiling->width) | 1) * tiling->width,
                     1};
}

static void prepare(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS])
{
    ClaThinTiling tiling = cla_thin_tiling_choose(task, product);

    build(task, workspace, &tiling);
    scratch[0] = tiling.items * tiling.panel_vectors * tiling.width;
    if (!tiling.writes_c)
        scratch[1] = tiling.parts * tiling.product.m * view_sums(&tiling, NULL).row_step;
}

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    ClaThinTiling tiling = cla_thin_tiling_choose(task, product);
    ClaProgram program = build(task, workspace, &tiling);
    const ClaProduct *seen = &tiling.product;
    ClaView to = tiling.writes_c ? seen->c : view_sums(&tiling, workspace->scratch[1]);
    gsize part_step = seen->m * to.row_step;

    CLA_STEP(task, program, "gemm_multiply", tiling.items, CLA_UINT(seen->m), CLA_UINT(seen->n),
             CLA_UINT(seen->depth), VIEW(seen->a), VIEW(seen->b), VIEW(to), CLA_UINT(part_step),
             CLA_UINT(tiling.block_m), CLA_UINT(tiling.block_n), CLA_UINT(tiling.part_depth),
             CLA_UINT(tiling.slab), CLA_MEMORY(workspace->scratch[0]),
             CLA_UINT(tiling.panel_vectors));
    if (tiling.writes_c)
        return;

    ClaView sums = tiling.turned ? cla_view_transpose(to) : to;
    gsize each = MAX(CLA_THIN_MAX_TURNS / (tiling.parts + 2), 1);
    CLA_STEP(task, program, "gemm_add_parts", cla_divide_up(product->m * product->n, each),
             CLA_UINT(product->m), CLA_UINT(product->n), VIEW(sums), CLA_UINT(part_step),
             CLA_UINT(tiling.parts), CLA_MEMORY(product->c.buffer), CLA_UINT(each));
}

const ClaProductMethod cla_product_thin = {.prepare = prepare, .add_steps = add_steps};
