/* Launches tensor-product.cl, for whole matrices and with nothing to subtract. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/shares.h"
#include "benchmarks/dense/tensor-pack.h"
#include "benchmarks/tensor/units.h"

/* A product with few tiles is split until each compute unit has so many work-groups. */
#define GROUPS_PER_UNIT 4

/* Adding up the parts takes a launch, which only a deep product repays. */
#define LEAST_SPLIT_BYTES 4096
#define LEAST_PART_BYTES 512

/* The members are the parameters of tensor-product.cl. */
typedef struct {
    gsize m;
    gsize n;
    gsize warp_m;
    gsize warp_n;
} Tile;

typedef struct {
    ClaUnits units;
    Tile tile;
    gsize chunks;     /* of a line in a slab */
    gsize per_chunk;  /* values */
    gsize slabs;      /* in the depth */
    gsize part_slabs; /* what a work-group takes of those */
    gboolean always_packs;
} Layout;

/* An operand as the product reads it. The steps are in chunks. */
typedef struct {
    ClaView source; /* whose rows are the lines */
    gsize lines;
    gboolean packed;
    gsize row_step;
    gsize slab_step;
} Operand;

static gsize count_items(const Layout *layout, Tile tile)
{
    return layout->units.warp * MAX(tile.m / tile.warp_m * (tile.n / tile.warp_n), 1);
}

static gsize count_tiles(const ClaProduct *product, Tile tile)
{
    return cla_shares_new(product, tile.m, tile.n, 1).tiles;
}

static ClaShares share_out(const ClaProduct *product, const Layout *layout)
{
    return cla_shares_split(cla_shares_new(product, layout->tile.m, layout->tile.n, 1), 0,
                            cla_divide_up(layout->slabs, layout->part_slabs));
}

static gboolean is_valid(const Layout *layout, Tile tile)
{
    const ClaUnits *units = &layout->units;

    if (tile.warp_m % units->m != 0 || tile.warp_n % units->n != 0)
        return FALSE;
    if (tile.m % tile.warp_m != 0 || tile.n % tile.warp_n != 0)
        return FALSE;

    gsize items = count_items(layout, tile);
    return layout->chunks * CLA_CHUNK_BYTES % (2 * units->bytes) == 0 &&
           tile.m * layout->chunks % items == 0 && tile.n * layout->chunks % items == 0;
}

/* Halves the profile's tile where that is too large for the product, and then shares out the depth.
 */
static void fit_product(const ClaTask *task, const ClaProduct *product, Layout *layout)
{
    gsize units = cla_context_guess_units(task->device);
    gsize slab_bytes = layout->chunks * CLA_CHUNK_BYTES;
    Tile own = layout->tile;
    Tile half = {own.m / 2, own.n / 2, own.warp_m / 2, own.warp_n / 2};

    if (is_valid(layout, half) &&
        (count_tiles(product, own) < units || product->m <= half.m || product->n <= half.n))
        layout->tile = half;

    gsize parts = GROUPS_PER_UNIT * units / count_tiles(product, layout->tile);
    if (parts > 1 && layout->slabs * slab_bytes >= LEAST_SPLIT_BYTES)
        layout->part_slabs =
            MAX(cla_divide_up(layout->slabs, parts), cla_divide_up(LEAST_PART_BYTES, slab_bytes));
}

static Layout lay_out(ClaTask *task, const ClaProduct *product)
{
    Layout layout = {cla_units_choose(task),
                     {cla_task_parameter(task, "TILE_M"), cla_task_parameter(task, "TILE_N"),
                      cla_task_parameter(task, "WARP_M"), cla_task_parameter(task, "WARP_N")},
                     MAX(cla_task_parameter(task, "TILE_K") / 2, 1),
                     CLA_CHUNK_BYTES / cla_units_operand_size(task),
                     .always_packs = cla_task_parameter_or(task, "ALWAYS_PACK", 0) > 0};

    layout.slabs = cla_divide_up(product->depth, layout.chunks * layout.per_chunk);
    layout.part_slabs = layout.slabs;
    if (cla_task_ok(task) && cla_task_require(task, is_valid(&layout, layout.tile)) &&
        !layout.always_packs)
        fit_product(task, product, &layout);
    return layout;
}

static Operand describe(const Layout *layout, ClaView source, gsize lines, gsize depth)
{
    gboolean whole = depth % (layout->chunks * layout->per_chunk) == 0;

    if (whole && !layout->always_packs && source.column_step == 1)
        return (Operand){source, lines, FALSE, depth / layout->per_chunk, layout->chunks};
    return (Operand){source, lines, TRUE, layout->chunks, lines * layout->chunks};
}

static void describe_both(const Layout *layout, const ClaProduct *product, Operand operands[2])
{
    operands[0] = describe(layout, product->a, product->m, product->depth);
    operands[1] = describe(layout, cla_view_transpose(product->b), product->n, product->depth);
}

static ClaProgram build(ClaTask *task, const Layout *layout)
{
    Tile tile = layout->tile;
    gsize slabs = cla_task_parameter_or(task, "SLABS", 2);
    g_autofree char *packing = cla_tensor_pack_defines(task, layout->chunks);
    g_autofree char *defines =
        g_strdup_printf("%s -DSLABS=%zu -DTILE_M=%zu -DTILE_N=%zu -DWARP_M=%zu -DWARP_N=%zu",
                        packing, slabs, tile.m, tile.n, tile.warp_m, tile.warp_n);

    return cla_units_build(
        task, &layout->units,
        (ClaKernels){"dense/tensor-product.cl",
                     {"dense/tiles.cl", "dense/tensor-pack.cl", "dense/shares.cl"},
                     defines,
                     .group = count_items(layout, tile),
                     .local_bytes = slabs * (tile.m + tile.n) * layout->chunks * CLA_CHUNK_BYTES});
}

static void prepare(ClaTask *task, G_GNUC_UNUSED ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS])
{
    Layout layout = lay_out(task, product);
    Operand operands[2];

    if (!cla_task_ok(task))
        return;
    describe_both(&layout, product, operands);
    build(task, &layout);
    for (guint i = 0; i < G_N_ELEMENTS(operands); i++)
        if (operands[i].packed)
            scratch[i] =
                layout.slabs * operands[i].slab_step * CLA_CHUNK_BYTES / cla_values_size(task);

    ClaShares shares = share_out(product, &layout);
    scratch[CLA_SHARES_SCRATCH] = cla_shares_count_scratch(&shares);
}

#define OPERAND(i)                                                                                 \
    CLA_MEMORY(operands[i].packed ? workspace->scratch[i] : operands[i].source.buffer),            \
        CLA_UINT(operands[i].row_step), CLA_UINT(operands[i].slab_step)

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    Layout layout = lay_out(task, product);
    Operand operands[2];

    describe_both(&layout, product, operands);

    ClaProgram program = build(task, &layout);
    for (guint i = 0; i < G_N_ELEMENTS(operands); i++)
        if (operands[i].packed)
            cla_tensor_pack_add_step(task, program, operands[i].source, operands[i].lines,
                                     product->depth, layout.slabs * layout.chunks,
                                     workspace->scratch[i]);

    ClaShares shares = share_out(product, &layout);
    CLA_STEP(task, program, "gemm_tensor", cla_shares_count(&shares), CLA_UINT(product->m),
             CLA_UINT(product->n), CLA_UINT(shares.whole), CLA_UINT(layout.slabs),
             CLA_UINT(layout.part_slabs), OPERAND(0), OPERAND(1),
             CLA_MEMORY(shares.whole ? product->c.buffer : workspace->scratch[CLA_SHARES_SCRATCH]));
    cla_shares_add_step(task, program, &shares, product, workspace);
}

const ClaProductMethod cla_product_tensor = {.prepare = prepare, .add_steps = add_steps};
