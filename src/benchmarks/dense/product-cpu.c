/* Launches product-cpu.cl. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/product.h"

/* As in the kernels. */
#define TILE_M 6

/* The greatest depth for one launch. */
#define SHALLOW 256

/* That launch reads A again for each panel of B, so A should stay in a core's own cache. */
#define MAX_SHALLOW_BYTES (512 << 10)

/* A work-item packs about 256 values of each of 32 stored rows, whichever way they run. */
#define PACK_ALONG 256
#define PACK_ACROSS 32

#define BLOCKS_PER_CORE 4

/* For Mesa's limit on a work-item's loops. */
#define MAX_SHALLOW_ROWS 384

static gsize count_vectors(const ClaTask *task)
{
    return cla_task_parameter_or(task, "OWN_VECTORS", 2);
}

static gsize find_tile_n(ClaTask *task)
{
    return count_vectors(task) * cla_kernels_width(task);
}

static gboolean is_shallow(const ClaTask *task, const ClaProduct *product)
{
    if (cla_task_parameter_or(task, "ALWAYS_PACK", 0))
        return FALSE;
    return product->depth <= SHALLOW &&
           product->m * product->depth * cla_values_size(task) <= MAX_SHALLOW_BYTES;
}

static ClaProgram build(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    g_autofree char *defines = g_strdup_printf("-DOWN_VECTORS=%zu%s", count_vectors(task),
                                               is_shallow(task, product) ? " -DSHALLOW" : "");

    return cla_workspace_build(
        task, workspace, (ClaKernels){"dense/product-cpu.cl", .defines = defines, .group = 1});
}

/* The rows of C that a work-item takes in a shallow product. */
static gsize choose_rows(ClaTask *task, const ClaProduct *product)
{
    gsize across = cla_divide_up(product->n, find_tile_n(task));
    gsize down = cla_divide_up(BLOCKS_PER_CORE * cla_context_guess_units(task->device), across);

    return MIN(cla_round_up(cla_divide_up(product->m, down), 4 * TILE_M), MAX_SHALLOW_ROWS);
}

static void prepare(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS])
{
    build(task, workspace, product);
    scratch[1] = product->depth * cla_round_up(product->n, find_tile_n(task));
    if (is_shallow(task, product))
        scratch[1] *= cla_divide_up(product->m, choose_rows(task, product));
    else
        scratch[0] = product->depth * cla_round_up(product->m, TILE_M);
}

static void add_shallow(ClaTask *task, ClaProgram program, const ClaBuffer *panels,
                        const ClaProduct *product)
{
    gsize rows = choose_rows(task, product);
    ClaView a = product->a;
    ClaView b = product->b;

    CLA_STEP(task, program, "gemm_multiply",
             cla_divide_up(product->n, find_tile_n(task)) * cla_divide_up(product->m, rows),
             CLA_UINT(product->m), CLA_UINT(product->n), CLA_UINT(product->depth),
             CLA_MEMORY(a.buffer), CLA_UINT(a.offset), CLA_UINT(a.row_step),
             CLA_UINT(a.column_step), CLA_MEMORY(b.buffer), CLA_UINT(b.offset),
             CLA_UINT(b.row_step), CLA_UINT(b.column_step), CLA_PRODUCT_RESULT(task, product),
             CLA_UINT(product->subtract), CLA_UINT(rows), CLA_MEMORY(panels));
}

/* Packs the rows of @from. */
static void add_pack(ClaTask *task, ClaProgram program, const char *kernel, gsize side, gsize lines,
                     gsize depth, ClaView from, const ClaBuffer *packed)
{
    gsize panels = cla_divide_up(lines, side);
    gsize panels_each = cla_divide_up(from.row_step == 1 ? PACK_ALONG : PACK_ACROSS, side);
    gsize depth_each = from.row_step == 1 ? PACK_ACROSS : PACK_ALONG;

    CLA_STEP(task, program, kernel,
             cla_divide_up(panels, panels_each) * cla_divide_up(depth, depth_each),
             CLA_PRODUCT_SOURCE(from, lines, depth), CLA_UINT(panels_each), CLA_UINT(depth_each),
             CLA_MEMORY(packed));
}

/* Shrinks the profile's block of C until every core has several. */
static void choose_block(ClaTask *task, gsize m, gsize n, gsize *block_m, gsize *block_n)
{
    gsize wanted = BLOCKS_PER_CORE * task->device->compute_units;
    gsize tile_n = find_tile_n(task);

    *block_m = cla_round_up(cla_task_parameter(task, "BLOCK_M"), TILE_M);
    *block_n = cla_round_up(cla_task_parameter(task, "BLOCK_N"), tile_n);
    while (cla_divide_up(m, *block_m) * cla_divide_up(n, *block_n) < wanted) {
        if (*block_n > 2 * tile_n)
            *block_n = cla_round_up(*block_n / 2, tile_n);
        else if (*block_m > 4 * TILE_M)
            *block_m = cla_round_up(*block_m / 2, TILE_M);
        else
            break;
    }
}

static void add_packed(ClaTask *task, ClaProgram program, ClaBuffer *const packed[2],
                       const ClaProduct *product)
{
    gsize m = product->m;
    gsize n = product->n;
    gsize depth = product->depth;
    gsize slab = cla_task_parameter(task, "BLOCK_K");
    gsize block_m = 0;
    gsize block_n = 0;

    add_pack(task, program, "gemm_pack_a", TILE_M, m, depth, product->a, packed[0]);
    add_pack(task, program, "gemm_pack_b", find_tile_n(task), n, depth,
             cla_view_transpose(product->b), packed[1]);
    choose_block(task, m, n, &block_m, &block_n);
    /* A launch for each slab keeps a work-item's loops short, and its operands in the caches. */
    for (gsize first = 0; first < depth && cla_task_ok(task); first += slab)
        CLA_STEP(task, program, "gemm_multiply",
                 cla_divide_up(m, block_m) * cla_divide_up(n, block_n), CLA_UINT(m), CLA_UINT(n),
                 CLA_UINT(depth), CLA_MEMORY(packed[0]), CLA_MEMORY(packed[1]),
                 CLA_PRODUCT_RESULT(task, product), CLA_UINT(product->subtract || first > 0),
                 CLA_UINT(first), CLA_UINT(MIN(slab, depth - first)), CLA_UINT(block_m),
                 CLA_UINT(block_n));
}

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    ClaProgram program = build(task, workspace, product);

    if (is_shallow(task, product))
        add_shallow(task, program, workspace->scratch[1], product);
    else
        add_packed(task, program, workspace->scratch, product);
}

const ClaProductMethod cla_product_cpu = {.prepare = prepare, .add_steps = add_steps};
