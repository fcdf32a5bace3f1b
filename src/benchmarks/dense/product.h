/* The steps of a matrix product, for GEMM and for the updates of a triangular solve. */
#pragma once

#include "benchmarks/common/kernels.h"
#include "benchmarks/common/views.h"
#include "worker/benchmark.h"

extern const ClaSizeAxis cla_product_size_axis;

/* Rows of ClaParameterValues. */
/* clang-format off */
#define CLA_PRODUCT_PARAMETERS                                                                     \
    CLA_PARAMETER_CPU_VECTOR,                                                                      \
    {"cpu", "OWN_VECTORS", {2, 4}},                                                                \
    {"cpu", "BLOCK_K", {128, 256, 384, 512, 1024}},                                                      \
    {"cpu", "BLOCK_M", {48, 96, 144, 192}},                                                        \
    {"cpu", "BLOCK_N", {64, 128, 256, 512, 1024}},                                                 \
    CLA_PARAMETER_LANES_GROUP,                                                                     \
    {"lanes", "SLAB", {128, 256, 512, 1024}},                                                      \
    {"gpu", "TILE_M", {32, 64, 128, 256}},                                                         \
    {"gpu", "TILE_N", {16, 32, 64, 128, 256}},                                                     \
    {"gpu", "TILE_K", {4, 8, 16, 32}},                                                             \
    {"gpu", "OWN_M", {4, 8, 16}},                                                                  \
    {"gpu", "OWN_N", {4, 8, 16}},                                                                  \
    {"gpu", "TURN_SLABS", {1, 2}},                                                                 \
    {"gpu", "PATCH_N", {2, 4, 8, 16}},                                                             \
    {"gpu", "BAND", {1, 4, 8, 16}}
/* clang-format on */

/* Part of a buffer, seen as a matrix: element (i, j) is at offset + i·row_step + j·column_step. */
typedef struct {
    const ClaBuffer *buffer;
    gsize offset;
    gsize row_step;
    gsize column_step;
} ClaView;

static inline ClaView cla_view_transpose(ClaView view)
{
    return (ClaView){view.buffer, view.offset, view.column_step, view.row_step};
}

/* C = A·B, or with `subtract` C −= A·B. C is m × n, and stored by rows. */
typedef struct {
    gsize m;
    gsize n;
    gsize depth;
    ClaView a;
    ClaView b;
    ClaView c;
    gboolean subtract;
} ClaProduct;

#define CLA_SCRATCH_BUFFERS 3

/* The buffers and programs that a task's products share. Start from {0}. */
typedef struct {
    ClaBuffer *scratch[CLA_SCRATCH_BUFFERS];
    ClaBuffer *maps; /* for Hopper's copy engine */
    ClaViews views;  /* of the first two scratch buffers, once they are needed */
    GHashTable *programs;
} ClaWorkspace;

/* One way to carry out products. */
typedef struct {
    /* Builds what @product takes, and gives the values that each scratch buffer must hold. */
    void (*prepare)(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS]);
    void (*add_steps)(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product);
    /* Optional: what cla_product_settle() does. */
    void (*settle)(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product);
} ClaProductMethod;

extern const ClaProductMethod cla_product_cpu;
extern const ClaProductMethod cla_product_gpu;
extern const ClaProductMethod cla_product_lanes;
extern const ClaProductMethod cla_product_tensor;
extern const ClaProductMethod cla_product_thin;
extern const ClaProductMethod cla_product_wgmma;

/* Builds and allocates what @product takes besides its matrices, which it need not have yet.
 * Returns cla_task_ok(). */
gboolean cla_product_prepare(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product);

/* Tells the device where the matrices of a prepared @product on matrix units are. The task must
 * have no steps yet. */
void cla_product_settle(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product);

/* Prepares @product, as far as that has not been done, and adds the steps. */
void cla_product_add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product);

/* As cla_kernels_build(), once for each set of defines. */
ClaProgram cla_workspace_build(ClaTask *task, ClaWorkspace *workspace, ClaKernels kernels);

/* The arguments by which a kernel stores to C. */
#define CLA_PRODUCT_RESULT(task, product)                                                          \
    CLA_MEMORY((product)->c.buffer), CLA_UINT((product)->c.offset),                                \
        CLA_UINT((product)->c.row_step), CLA_VALUE(task, (product)->subtract ? -1 : 1)

/* The arguments by which a kernel packs the @lines of @view, which are its rows. */
#define CLA_PRODUCT_SOURCE(view, lines, depth)                                                     \
    CLA_MEMORY((view).buffer), CLA_UINT((view).offset), CLA_UINT((view).row_step),                 \
        CLA_UINT((view).column_step), CLA_UINT(lines), CLA_UINT(depth)
