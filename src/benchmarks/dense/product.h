/* The steps of a matrix product, for GEMM and for the updates of a triangular solve. */
#pragma once

#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/random.h"
#include "worker/benchmark.h"

extern const ClaSizeAxis cla_product_size_axis;

/* Rows of ClaParameterValues. */
#define CLA_PRODUCT_KNOBS                                                                          \
    CLA_PARAMETER_CPU_VECTOR, {"cpu", "BLOCK_K", {128, 256, 384, 512}},                            \
        {"cpu", "BLOCK_M", {48, 96, 144, 192}}, {"cpu", "BLOCK_N", {64, 128, 256, 512, 1024}},     \
        {"gpu", "TILE_M", {32, 64, 128, 256}}, {"gpu", "TILE_N", {16, 32, 64, 128, 256}},          \
        {"gpu", "TILE_K", {4, 8, 16, 32}}, {"gpu", "OWN_M", {4, 8, 16}},                           \
        {"gpu", "OWN_N", {4, 8, 16}}, {"gpu", "TURN_SLABS", {1, 2}},                               \
        {"gpu", "PATCH_N", {2, 4, 8, 16}},                                                         \
    {                                                                                              \
        "gpu", "BAND",                                                                             \
        {                                                                                          \
            1, 4, 8, 16                                                                            \
        }                                                                                          \
    }

/* Part of a buffer, seen as a matrix: element (i, j) is at offset + i·row_step + j·column_step. */
typedef struct {
    const ClaBuffer *buffer;
    gsize offset;
    gsize row_step;
    gsize column_step;
} ClaView;

typedef struct {
    ClaProgram program;
    gboolean gpu; /* its kernels are shaped for one */
    gsize tile_k; /* what the depth is filled up to a multiple of */
    gsize tile_m;
    gsize tile_n;
    ClaBuffer *packed_a;
    ClaBuffer *packed_b;
} ClaProduct;

/* Reserves room for three matrices of order @n and for packing two of them, and builds: for the
 * matrix units, if @tensor. */
gboolean cla_product_init(ClaProduct *product, ClaTask *task, gsize n, gboolean tensor);

/* Adds the steps for @c = @a·@b, or with @subtract for @c −= @a·@b. @c is @m × @n and stored by
 * rows, and no side is longer than @product was made for. */
void cla_product_add_steps(ClaTask *task, const ClaProduct *product, gsize m, gsize n, gsize depth,
                           ClaView a, ClaView b, ClaView c, gboolean subtract);

/* The @n values of @row times @weights, by which a whole row of a product is checked at once. */
ClaTerms cla_product_weigh_row(const double *row, gsize n, ClaRandom weights);
