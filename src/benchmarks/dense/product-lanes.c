/* Launches product-lanes.cl. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/product.h"

/* As in the kernels. */
#define VECTOR_BYTES 16
#define SIDE_VECTORS 4
#define PACK_STEPS 16

static gsize find_width(const ClaTask *task)
{
    return VECTOR_BYTES / cla_values_size(task);
}

static gsize count_panels(const ClaTask *task, gsize lines)
{
    return cla_divide_up(lines, SIDE_VECTORS * find_width(task));
}

static ClaProgram build(ClaTask *task, ClaWorkspace *workspace)
{
    return cla_workspace_build(task, workspace,
                               (ClaKernels){"dense/product-lanes.cl",
                                            {"common/views.cl"},
                                            .defines = "",
                                            .width = find_width(task)});
}

static void prepare(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS])
{
    gsize panel = product->depth * SIDE_VECTORS * find_width(task);

    cla_views_require(task, find_width(task));
    build(task, workspace);
    scratch[0] = count_panels(task, product->m) * panel;
    scratch[1] = count_panels(task, product->n) * panel;
}

/* Packs the rows of @from. */
static void add_pack(ClaTask *task, ClaProgram program, ClaView from, gsize lines, gsize depth,
                     const ClaBuffer *packed)
{
    gsize items = count_panels(task, lines) * SIDE_VECTORS * cla_divide_up(depth, PACK_STEPS);

    CLA_STEP(task, program, "gemm_pack", cla_divide_up(items, program.group),
             CLA_PRODUCT_SOURCE(from, lines, depth), CLA_MEMORY(packed));
}

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    ClaProgram program = build(task, workspace);
    ClaBuffer *const *packed = workspace->scratch;
    gsize depth = product->depth;
    gsize slab = cla_task_parameter(task, "SLAB");
    gsize tiles = count_panels(task, product->m) * count_panels(task, product->n);

    if (!workspace->views.first)
        workspace->views = cla_views_new(task, packed[0], packed[1]);
    add_pack(task, program, product->a, product->m, depth, packed[0]);
    add_pack(task, program, cla_view_transpose(product->b), product->n, depth, packed[1]);
    for (gsize first = 0; first < depth && cla_task_ok(task); first += slab)
        CLA_STEP_WITH_VIEWS(task, program, "gemm_multiply", cla_divide_up(tiles, program.group),
                            workspace->views, CLA_UINT(product->m), CLA_UINT(product->n),
                            CLA_UINT(depth), CLA_MEMORY(packed[0]), CLA_MEMORY(packed[1]),
                            CLA_PRODUCT_RESULT(task, product),
                            CLA_UINT(product->subtract || first > 0), CLA_UINT(first),
                            CLA_UINT(MIN(slab, depth - first)));
}

const ClaProductMethod cla_product_lanes = {.prepare = prepare, .add_steps = add_steps};
