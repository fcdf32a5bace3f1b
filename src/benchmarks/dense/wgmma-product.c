/* Launches tensor-wgmma.cl, for whole matrices and with nothing to subtract. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/wgmma-tiling.h"
#include "benchmarks/tensor/units.h"

#define ROW_BYTES CLA_WGMMA_ROW_BYTES
#define CHUNKS (ROW_BYTES / CLA_CHUNK_BYTES)

/* As in hopper.cl and tensor-wgmma.cl. */
#define MAP_WORDS 32
#define WARP 32
#define RESULT_BOXES 2
#define BOX_ROWS 16

/* Of the 227 KiB that a work-group can have, the rest is for signals and alignment. */
#define LOCAL_BYTES (224 << 10)
#define MAX_SLABS 12

/* Loaders fill the work-group up to this, which leaves each work-item 96 registers. */
#define LOADING_GROUP 640

/* The maps. All but the last have a scratch buffer that may stand in for them. */
enum {
    A,
    B,
    PARTS = CLA_SHARES_SCRATCH,
    C,
    MATRICES
};

typedef enum {
    AS_STORED,
    ALIGNED, /* the engine needs rows that start at multiples of 16 bytes */
    TURNED,
    IN_PARTS,
} Form;

/* As the copy engine is told of it, in values. */
typedef struct {
    Form form;
    gboolean along;
    gsize rows;
    gsize columns;
    gsize pitch;
    gsize box_rows;
    gsize fetched_rows; /* for a slab */
    gsize slab_rows;    /* from slab to slab, if it is turned */
} Matrix;

typedef struct {
    ClaUnits units;
    ClaWgmmaTiling tiling;
    Matrix matrices[MATRICES];
} Layout;

static Matrix describe_operand(const ClaTask *task, const ClaProduct *product,
                               const ClaWgmmaTiling *tiling, guint operand)
{
    ClaView source = operand == A ? product->a : cla_view_transpose(product->b);
    gsize lines = operand == A ? product->m : product->n;
    gsize side = operand == A ? tiling->shares.m : tiling->shares.n;
    gsize strands = operand == A ? tiling->shares.strands : 1;
    gsize depth = product->depth;
    gsize size = cla_units_operand_size(task);
    gsize per_row = ROW_BYTES / size;
    gsize box_rows = MIN(side, lines / strands);
    Matrix matrix = {AS_STORED, TRUE, lines, depth, .box_rows = box_rows, box_rows};

    if (cla_wgmma_must_turn(source, size)) {
        matrix.form = TURNED;
        matrix.rows = lines * cla_divide_up(depth, per_row);
        matrix.columns = per_row;
        matrix.slab_rows = lines;
    } else if (source.column_step > 1) {
        matrix = (Matrix){AS_STORED, FALSE, depth, lines, .box_rows = per_row, side};
    }
    if (!tiling->loads &&
        matrix.columns * size % (tiling->aligns[operand] ? ROW_BYTES : CLA_CHUNK_BYTES) != 0)
        matrix.form = ALIGNED;
    matrix.pitch = matrix.form == ALIGNED ? cla_round_up(matrix.columns, per_row) : matrix.columns;
    return matrix;
}

static Matrix describe_sums(Form form, gsize rows, gsize columns)
{
    return (Matrix){form, TRUE, rows, columns, columns, .box_rows = BOX_ROWS};
}

static Layout lay_out(ClaTask *task, const ClaProduct *product)
{
    ClaWgmmaTiling tiling = cla_wgmma_tiling_choose(
        product, cla_units_operand_size(task), cla_context_guess_units(task->device),
        cla_task_parameter_or(task, "ALWAYS_PACK", 0) > 0);
    ClaShares shares = tiling.shares;

    return (Layout){cla_units_choose_group(task, shares.n),
                    tiling,
                    {describe_operand(task, product, &tiling, A),
                     describe_operand(task, product, &tiling, B),
                     describe_sums(shares.parts > 1 ? IN_PARTS : AS_STORED,
                                   cla_shares_count_parts(&shares) * shares.m, shares.n),
                     describe_sums(AS_STORED, product->m, product->n)}};
}

static gboolean can_map_result(const ClaTask *task, const Layout *layout)
{
    return layout->matrices[C].pitch * cla_values_size(task) % CLA_CHUNK_BYTES == 0;
}

static ClaProgram build(ClaTask *task, const Layout *layout)
{
    const ClaWgmmaTiling *tiling = &layout->tiling;
    const Matrix *matrices = layout->matrices;
    gsize rows = LOCAL_BYTES / ROW_BYTES - RESULT_BOXES * tiling->shares.m;
    gsize slabs = MIN(rows / (tiling->shares.m + tiling->shares.n), MAX_SLABS);
    gsize multipliers = tiling->shares.m / layout->units.m * layout->units.warp;
    gsize loaders = tiling->loads ? (LOADING_GROUP - multipliers) / WARP : 0;
    g_autofree char *packing = cla_tensor_pack_defines(task, CHUNKS);
    g_autofree char *defines = g_strdup_printf(
        "%s -DTILE_M=%zu -DTILE_N=%zu -DSLABS=%zu -DA_ALONG=%d -DB_ALONG=%d "
        "-DC_MAPPED=%d -DLOADERS=%zu -DNEVER_PACKS=%d -DBAND=%zu",
        packing, tiling->shares.m, tiling->shares.n, slabs, matrices[A].along, matrices[B].along,
        can_map_result(task, layout), loaders, cla_wgmma_reads_across(cla_units_operand_size(task)),
        tiling->band ? tiling->band : cla_task_parameter(task, "BAND"));

    return cla_units_build(task, &layout->units,
                           (ClaKernels){"dense/tensor-wgmma.cl",
                                        {"dense/tiles.cl", "dense/tensor-pack.cl",
                                         "dense/shares.cl", "dense/tensor-load.cl"},
                                        defines,
                                        .group = multipliers + MAX(loaders, 1) * WARP});
}

static void prepare(ClaTask *task, G_GNUC_UNUSED ClaWorkspace *workspace, const ClaProduct *product,
                    gsize scratch[CLA_SCRATCH_BUFFERS])
{
    Layout layout = lay_out(task, product);

    if (!cla_task_ok(task))
        return;
    build(task, &layout);
    for (guint i = 0; i < C; i++) {
        const Matrix *matrix = &layout.matrices[i];
        gsize size = i == PARTS ? cla_values_size(task) : cla_units_operand_size(task);

        if (matrix->form != AS_STORED)
            scratch[i] = matrix->rows * matrix->pitch * size / cla_values_size(task);
    }
}

static const ClaBuffer *find_buffer(const ClaWorkspace *workspace, const ClaProduct *product,
                                    const Layout *layout, guint index)
{
    const ClaView *views[] = {&product->a, &product->b, &product->c, &product->c};

    return layout->matrices[index].form == AS_STORED ? views[index]->buffer
                                                     : workspace->scratch[index];
}

/* A program for CUDA makes its maps on the host, which OpenCL tells no addresses. */
static void settle(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    Layout layout = lay_out(task, product);
    ClaProgram program = build(task, &layout);

    workspace->maps = cla_buffer_new(task, CLA_SCALAR_UINT, MATRICES * MAP_WORDS, 0);
    for (guint i = layout.tiling.loads ? PARTS : A;
         i < (can_map_result(task, &layout) ? MATRICES : PARTS); i++) {
        const Matrix *matrix = &layout.matrices[i];
        gsize strands = i == A || i == C ? layout.tiling.shares.strands : 1;

        if (matrix->rows == 0)
            continue;
        CLA_STEP(task, program, "gemm_describe", 1, CLA_UINT(i),
                 CLA_MEMORY(find_buffer(workspace, product, &layout, i)), CLA_UINT(matrix->rows),
                 CLA_UINT(matrix->columns), CLA_UINT(matrix->pitch), CLA_UINT(strands),
                 CLA_UINT(matrix->box_rows), CLA_MEMORY(workspace->maps));
    }
    cla_steps_run_once(task);
}

#define UNALIGNED(i, view)                                                                         \
    CLA_MEMORY((view).buffer), CLA_UINT(rows[i]), CLA_UINT(layout->matrices[i].columns),           \
        CLA_MEMORY(workspace->scratch[rows[i] ? i : A + B - i])

static void add_packing(ClaTask *task, ClaProgram program, const ClaWorkspace *workspace,
                        const ClaProduct *product, const Layout *layout)
{
    const ClaView sources[] = {product->a, cla_view_transpose(product->b)};
    gsize rows[] = {0, 0};
    gsize chunks = 0;

    for (guint i = A; i <= B; i++) {
        const Matrix *matrix = &layout->matrices[i];

        if (matrix->form == TURNED)
            cla_tensor_pack_add_step(task, program, sources[i], matrix->slab_rows, product->depth,
                                     layout->tiling.slabs * CHUNKS, workspace->scratch[i]);
        if (matrix->form == ALIGNED)
            rows[i] = matrix->rows;
        chunks += rows[i] * matrix->pitch * cla_units_operand_size(task) / CLA_CHUNK_BYTES;
    }
    CLA_STEP(task, program, "gemm_align", cla_divide_up(chunks, program.group),
             UNALIGNED(A, product->a), UNALIGNED(B, product->b));
}

#define BUFFER(i) CLA_MEMORY(find_buffer(workspace, product, &layout, i))

static void add_steps(ClaTask *task, ClaWorkspace *workspace, const ClaProduct *product)
{
    Layout layout = lay_out(task, product);
    ClaProgram program = build(task, &layout);
    const ClaWgmmaTiling *tiling = &layout.tiling;
    const ClaShares *shares = &tiling->shares;
    const Matrix *matrices = layout.matrices;

    add_packing(task, program, workspace, product, &layout);
    CLA_STEP(task, program, "gemm_tensor", cla_wgmma_tiling_count_groups(tiling),
             CLA_UINT(shares->strands), CLA_UINT(cla_divide_up(product->m, shares->strands)),
             CLA_UINT(product->n), CLA_UINT(product->depth), CLA_UINT(tiling->slabs),
             CLA_UINT(tiling->part_slabs), CLA_UINT(shares->whole),
             CLA_UINT(cla_shares_count(shares)), CLA_UINT(tiling->units), CLA_UINT(tiling->turns),
             CLA_UINT((matrices[A].fetched_rows + matrices[B].fetched_rows) * ROW_BYTES),
             CLA_MEMORY(workspace->maps), BUFFER(A), CLA_UINT(matrices[A].slab_rows), BUFFER(B),
             CLA_UINT(matrices[B].slab_rows), BUFFER(PARTS), BUFFER(C));
    cla_shares_add_step(task, program, shares, product, workspace);
}

const ClaProductMethod cla_product_wgmma = {prepare, add_steps, settle};
