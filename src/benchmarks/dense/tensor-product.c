/* Launches tensor-product.cl or tensor-wgmma.cl, for whole matrices and with nothing to subtract.
 */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/product.h"
#include "benchmarks/tensor/units.h"

#define CHUNK_BYTES 16

/* As in tensor-pack.cl: the chunks of a line that neighbouring work-items take. */
#define GATHERED_CHUNKS 8
#define TURNED_CHUNKS 4

typedef struct {
    ClaUnits units;
    gsize tile_m;
    gsize tile_n;
    gsize chunks;    /* of a line in a slab */
    gsize per_chunk; /* values */
    gsize slabs;     /* in the depth */
    gsize group;
    gboolean always_packs;
} Layout;

/* An operand as the product reads it. The steps are in chunks. */
typedef struct {
    ClaView source; /* whose rows are the lines */
    gsize lines;
    gboolean packed;
    gboolean along;
    gsize row_step;
    gsize slab_step;
} Operand;

static void follow_profile(ClaTask *task, Layout *layout)
{
    const ClaUnits *units = &layout->units;
    gsize m = layout->tile_m = cla_task_parameter(task, "TILE_M");
    gsize n = layout->tile_n = cla_task_parameter(task, "TILE_N");
    gsize warp_m = cla_task_parameter(task, "WARP_M");
    gsize warp_n = cla_task_parameter(task, "WARP_N");

    layout->chunks = MAX(cla_task_parameter(task, "TILE_K") / 2, 1);
    layout->group = units->warp * MAX(m / warp_m * (n / warp_n), 1);
    cla_task_require(task, m % warp_m == 0 && n % warp_n == 0);
    cla_task_require(task, warp_m % units->m == 0 && warp_n % units->n == 0);
    cla_task_require(task, layout->chunks * CHUNK_BYTES % (2 * units->bytes) == 0);
    cla_task_require(task, m * layout->chunks % layout->group == 0 &&
                               n * layout->chunks % layout->group == 0);
}

static Layout lay_out(ClaTask *task, const ClaProduct *product)
{
    ClaUnits units = cla_units_choose(task);
    /* With wgmma, two warp groups take one step each. */
    Layout layout = {units,
                     2 * units.m,
                     units.n,
                     units.bytes / CHUNK_BYTES,
                     CHUNK_BYTES / cla_units_operand_size(task),
                     .group = 2 * units.warp,
                     .always_packs = cla_task_parameter_or(task, "ALWAYS_PACK", 0) > 0};

    if (cla_task_ok(task) && !units.asynchronous)
        follow_profile(task, &layout);
    layout.slabs = cla_divide_up(product->depth, layout.chunks * layout.per_chunk);
    return layout;
}

/* Only wgmma can read lines that are neighbours, and only of 16 bits. */
static Operand describe(const Layout *layout, ClaView source, gsize lines, gsize depth)
{
    gsize slab = layout->chunks * layout->per_chunk;
    gboolean whole = !layout->always_packs && depth % slab == 0;
    gsize across = lines / layout->per_chunk;

    if (whole && source.column_step == 1)
        return (Operand){source, lines, FALSE, TRUE, depth / layout->per_chunk, layout->chunks};
    if (whole && layout->units.asynchronous && layout->per_chunk == CHUNK_BYTES / sizeof(cl_half) &&
        lines % layout->per_chunk == 0)
        return (Operand){source, lines, FALSE, FALSE, across, across * slab};
    return (Operand){source, lines, TRUE, TRUE, layout->chunks, lines * layout->chunks};
}

static void describe_both(const Layout *layout, const ClaProduct *product, Operand operands[2])
{
    operands[0] = describe(layout, product->a, product->m, product->depth);
    operands[1] = describe(layout, cla_view_transpose(product->b), product->n, product->depth);
}

static ClaProgram build(ClaTask *task, const Layout *layout, const Operand operands[2])
{
    static const char *const items[] = {[1] = "uchar", [2] = "ushort", [4] = "uint", [8] = "ulong"};
    gboolean asynchronous = layout->units.asynchronous;
    gsize slabs = cla_task_parameter_or(task, "SLABS", 2);
    g_autofree char *defines = g_strdup_printf(
        "-DITEM=%s -DTILE_M=%zu -DTILE_N=%zu -DTILE_K=%zu -DSLABS=%zu -DA_ALONG=%d -DB_ALONG=%d",
        items[cla_units_operand_size(task)], layout->tile_m, layout->tile_n, 2 * layout->chunks,
        slabs, operands[0].along, operands[1].along);
    ClaKernels kernels = {asynchronous ? "dense/tensor-wgmma.cl" : "dense/tensor-product.cl",
                          {"dense/tiles.cl", "dense/tensor-pack.cl"},
                          defines,
                          .group = layout->group};

    if (!asynchronous)
        kernels.local_bytes =
            slabs * (layout->tile_m + layout->tile_n) * layout->chunks * CHUNK_BYTES;
    return cla_units_build(task, &layout->units, kernels);
}

static void prepare(ClaTask *task, G_GNUC_UNUSED ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[2])
{
    Layout layout = lay_out(task, product);
    Operand operands[2];

    if (!cla_task_ok(task))
        return;
    describe_both(&layout, product, operands);
    build(task, &layout, operands);
    for (guint i = 0; i < G_N_ELEMENTS(operands); i++)
        if (operands[i].packed)
            scratch[i] = layout.slabs * operands[i].slab_step * CHUNK_BYTES / cla_values_size(task);
}

static void add_pack(ClaTask *task, ClaProgram program, const Layout *layout,
                     const Operand *operand, gsize depth, const ClaBuffer *packed)
{
    ClaView source = operand->source;
    gsize pitch = layout->slabs * layout->chunks;
    gsize lines = operand->lines;

    if (source.column_step > 1 && lines % layout->per_chunk == 0)
        CLA_STEP(task, program, "tensor_turn",
                 cla_divide_up(lines / layout->per_chunk * cla_round_up(pitch, TURNED_CHUNKS),
                               program.group),
                 CLA_MEMORY(source.buffer), CLA_UINT(lines), CLA_UINT(depth), CLA_UINT(pitch),
                 CLA_MEMORY(packed));
    else
        CLA_STEP(task, program, "tensor_gather",
                 cla_divide_up(lines * cla_round_up(pitch, GATHERED_CHUNKS), program.group),
                 CLA_MEMORY(source.buffer), CLA_UINT(source.row_step), CLA_UINT(source.column_step),
                 CLA_UINT(lines), CLA_UINT(depth), CLA_UINT(pitch), CLA_MEMORY(packed));
}

#define OPERAND(i)                                                                                 \
    CLA_MEMORY(operands[i].packed ? workspace->scratch[i] : operands[i].source.buffer),            \
        CLA_UINT(operands[i].row_step), CLA_UINT(operands[i].slab_step)

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    Layout layout = lay_out(task, product);
    Operand operands[2];

    describe_both(&layout, product, operands);

    ClaProgram program = build(task, &layout, operands);
    for (guint i = 0; i < G_N_ELEMENTS(operands); i++)
        if (operands[i].packed)
            add_pack(task, program, &layout, &operands[i], product->depth, workspace->scratch[i]);
    CLA_STEP(task, program, "gemm_tensor",
             cla_divide_up(product->m, layout.tile_m) * cla_divide_up(product->n, layout.tile_n),
             CLA_UINT(product->m), CLA_UINT(product->n), CLA_UINT(layout.slabs), OPERAND(0),
             OPERAND(1), CLA_MEMORY(product->c.buffer));
}

const ClaProductMethod cla_product_tensor = {prepare, add_steps};
