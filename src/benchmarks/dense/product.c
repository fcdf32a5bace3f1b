#include "benchmarks/dense/product.h"

#include "benchmarks/common/values.h"

/* As in product-cpu.cl. */
#define CPU_TILE_M 6
#define CPU_TILE_VECTORS 2

/* A CPU's work-item packs about 256 values of each of 32 stored rows, whichever way they run. */
#define PACK_ALONG 256
#define PACK_ACROSS 32

#define BLOCKS_PER_CORE 4

/* As in product-tensor.cl. */
#define WARP 32
#define TENSOR_PADDING 4

const ClaSizeAxis cla_product_size_axis = {
    .label = N_("matrix order"),
    .unit = "rows",
    .first = 16,
    .last = 8192,
    .factor = 2,
    .cpu_size = 1024,
    .gpu_size = 8192,
    .simulator_size = 32,
    .growth = 3,
};

/* Whether the @group work-items can share out the packed vectors of a slab. */
static gboolean can_fetch(const ClaProduct *product, gsize width, gsize group)
{
    return product->tile_k * product->tile_m % (width * group) == 0 &&
           product->tile_k * product->tile_n % (width * group) == 0;
}

static ClaKernels shape_for_gpu(ClaTask *task, const ClaProduct *product)
{
    gsize own_m = cla_task_parameter(task, "OWN_M");
    gsize own_n = cla_task_parameter(task, "OWN_N");
    gsize width = cla_kernels_width(task);
    gsize across = product->tile_n / own_n;
    gsize group = MAX(product->tile_m / own_m * across, 1);

    cla_task_require(task, product->tile_m % own_m == 0 && product->tile_n % own_n == 0 &&
                               own_m % width == 0 && own_n % width == 0 &&
                               product->tile_k % 2 == 0 &&
                               across % cla_task_parameter(task, "PATCH_N") == 0 &&
                               can_fetch(product, width, group));
    return (ClaKernels){"dense/product-gpu.cl", "dense/pack-gpu.cl", .group = group,
                        .local_bytes = 2 * product->tile_k * (product->tile_m + product->tile_n) *
                                       cla_values_size(task)};
}

static ClaKernels shape_for_matrix_units(ClaTask *task, const ClaProduct *product)
{
    gsize warp_m = cla_task_parameter(task, "WARP_M");
    gsize warp_n = cla_task_parameter(task, "WARP_N");
    gsize group = WARP * MAX(product->tile_m / warp_m * (product->tile_n / warp_n), 1);

    cla_task_require(task, product->tile_m % warp_m == 0 && product->tile_n % warp_n == 0 &&
                               warp_m % 16 == 0 && warp_n % 16 == 0 && product->tile_k % 8 == 0 &&
                               can_fetch(product, 2, group));
    return (ClaKernels){"dense/product-tensor.cl", "dense/pack-gpu.cl", TRUE, .group = group,
                        .local_bytes = 2 * product->tile_k * sizeof(double) *
                                       (product->tile_m + product->tile_n + 2 * TENSOR_PADDING)};
}

gboolean cla_product_init(ClaProduct *product, ClaTask *task, gsize n, gboolean tensor)
{
    gboolean gpu = cla_task_is_gpu_variant(task);

    if (!cla_task_require(task, gpu || !tensor))
        return FALSE;
    *product = (ClaProduct){
        .gpu = gpu,
        .tile_k = gpu ? cla_task_parameter(task, "TILE_K") : 1,
        .tile_m = gpu ? cla_task_parameter(task, "TILE_M") : CPU_TILE_M,
        .tile_n =
            gpu ? cla_task_parameter(task, "TILE_N") : CPU_TILE_VECTORS * cla_kernels_width(task),
    };

    double depth = cla_round_up(n, product->tile_k);
    double a_count = depth * cla_round_up(n, product->tile_m);
    double b_count = depth * cla_round_up(n, product->tile_n);

    if (!cla_values_reserve(task, 3.0 * n * n + a_count + b_count, MAX(a_count, b_count)))
        return FALSE;

    ClaKernels kernels = {"dense/product-cpu.cl", .group = 1};
    if (tensor)
        kernels = shape_for_matrix_units(task, product);
    else if (gpu)
        kernels = shape_for_gpu(task, product);
    product->program = cla_kernels_build(task, kernels);
    product->packed_a = cla_values_output(task, (gsize) a_count);
    product->packed_b = cla_values_output(task, (gsize) b_count);
    return cla_task_ok(task);
}

/* Packs the rows of @from. */
static void add_pack(ClaTask *task, const ClaProduct *product, const char *kernel, gsize side,
                     gsize lines, gsize depth, ClaView from, const ClaBuffer *packed)
{
    ClaProgram program = product->program;
    gsize panels = cla_divide_up(lines, side);

#define SOURCE                                                                                     \
    CLA_MEMORY(from.buffer), CLA_UINT(from.offset), CLA_UINT(from.row_step),                       \
        CLA_UINT(from.column_step), CLA_UINT(lines), CLA_UINT(depth)
    if (product->gpu) {
        gsize items = panels * side * cla_divide_up(depth, product->tile_k);

        CLA_STEP(task, program, kernel, cla_divide_up(items, program.group), SOURCE,
                 CLA_MEMORY(packed));
        return;
    }

    gsize panels_each = cla_divide_up(from.row_step == 1 ? PACK_ALONG : PACK_ACROSS, side);
    gsize depth_each = from.row_step == 1 ? PACK_ACROSS : PACK_ALONG;
    CLA_STEP(task, program, kernel,
             cla_divide_up(panels, panels_each) * cla_divide_up(depth, depth_each), SOURCE,
             CLA_UINT(panels_each), CLA_UINT(depth_each), CLA_MEMORY(packed));
}

/* Shrinks the profile's block of C until every core has several. */
static void choose_block(ClaTask *task, const ClaProduct *product, gsize m, gsize n, gsize *block_m,
                         gsize *block_n)
{
    gsize wanted = BLOCKS_PER_CORE * task->device->compute_units;

    *block_m = cla_round_up(cla_task_parameter(task, "BLOCK_M"), product->tile_m);
    *block_n = cla_round_up(cla_task_parameter(task, "BLOCK_N"), product->tile_n);
    while (cla_divide_up(m, *block_m) * cla_divide_up(n, *block_n) < wanted) {
        if (*block_n > 2 * product->tile_n)
            *block_n = cla_round_up(*block_n / 2, product->tile_n);
        else if (*block_m > 4 * product->tile_m)
            *block_m = cla_round_up(*block_m / 2, product->tile_m);
        else
            break;
    }
}

void cla_product_add_steps(ClaTask *task, const ClaProduct *product, gsize m, gsize n, gsize depth,
                           ClaView a, ClaView b, ClaView c, gboolean subtract)
{
    ClaProgram program = product->program;
    ClaView b_transposed = {b.buffer, b.offset, b.column_step, b.row_step};

    add_pack(task, product, "gemm_pack_a", product->tile_m, m, depth, a, product->packed_a);
    add_pack(task, product, "gemm_pack_b", product->tile_n, n, depth, b_transposed,
             product->packed_b);

#define OPERANDS                                                                                   \
    CLA_UINT(m), CLA_UINT(n), CLA_UINT(depth), CLA_MEMORY(product->packed_a),                      \
        CLA_MEMORY(product->packed_b), CLA_MEMORY(c.buffer), CLA_UINT(c.offset),                   \
        CLA_UINT(c.row_step), CLA_VALUE(task, subtract ? -1 : 1)
    if (product->gpu) {
        CLA_STEP(task, program, "gemm_multiply",
                 cla_divide_up(m, product->tile_m) * cla_divide_up(n, product->tile_n), OPERANDS,
                 CLA_UINT(subtract));
        return;
    }

    gsize slab = cla_task_parameter(task, "BLOCK_K");
    gsize block_m = 0;
    gsize block_n = 0;

    choose_block(task, product, m, n, &block_m, &block_n);
    /* A launch for each slab keeps a work-item's loops short, and its operands in the caches. */
    for (gsize first = 0; first < depth; first += slab)
        CLA_STEP(task, program, "gemm_multiply",
                 cla_divide_up(m, block_m) * cla_divide_up(n, block_n), OPERANDS,
                 CLA_UINT(subtract || first > 0), CLA_UINT(first),
                 CLA_UINT(MIN(slab, depth - first)), CLA_UINT(block_m), CLA_UINT(block_n));
}

ClaTerms cla_product_weigh_row(const double *row, gsize n, ClaRandom weights)
{
    ClaTerms terms = {0};

    for (gsize j = 0; j < n; j++)
        cla_terms_add(&terms, (long double) row[j] * cla_random_real(weights, j));
    return terms;
}
