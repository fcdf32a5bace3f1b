/* C = A·B for matrices stored by rows, either operand transposed or not. */
#include "benchmarks/common/values.h"
#include "benchmarks/dense/gemm-verify.h"
#include "benchmarks/registry.h"
#include "benchmarks/tensor/units.h"
#include "model/shape.h"

/* What the check holds for each row and each step of the depth, without stripes. */
#define CHECK_BYTES (4 * sizeof(ClaTerms))

typedef struct {
    ClaGemm gemm;
    ClaWorkspace workspace;
} State;

typedef struct {
    ClaRandom random;
    double scale;
} Stream;

static ClaView view_operand(gsize rows, gsize columns, char transposition)
{
    return transposition == 't' ? (ClaView){NULL, 0, 1, rows} : (ClaView){NULL, 0, columns, 1};
}

static void draw(gconstpointer data, gsize first, gsize count, double *values)
{
    Stream stream = *(const Stream *) data;

    for (gsize i = 0; i < count; i++)
        values[i] = stream.scale * cla_random_real(stream.random, first + i);
}

static ClaBuffer *make_operand(ClaTask *task, gsize count, Stream stream)
{
    if (cla_task_format(task)->type == cla_values_element(task))
        return cla_values_random(task, count, stream.random);
    return cla_values_generate_operand(task, count, draw, &stream);
}

/* Returns the bytes of the three matrices. */
static double reserve(ClaTask *task, ClaShape shape)
{
    double m = shape.m;
    double n = shape.n;
    double k = shape.k;
    double bytes = (m + n) * k * cla_units_operand_size(task) + m * n * cla_values_size(task);

    cla_reserve(task, (ClaNeeds){bytes, (m + n + k) * CHECK_BYTES, fmax(m, n) * k,
                                 cla_task_format(task)->type});
    cla_values_reserve(task, 0, m * n);
    return bytes;
}

static void prepare(ClaTask *task, gpointer data)
{
    State *state = data;
    ClaGemm *gemm = &state->gemm;
    ClaProduct *product = &gemm->product;
    ClaShape shape = cla_shape_of_job(task->job);
    /* A run of version 0.1.0 that is resumed has no case for the matrix units. */
    const char *transpositions = *task->job->case_name ? task->job->case_name : "nn";
    double bytes = reserve(task, shape);

    *product = (ClaProduct){shape.m,
                            shape.n,
                            shape.k,
                            view_operand(shape.m, shape.k, transpositions[0]),
                            view_operand(shape.k, shape.n, transpositions[1]),
                            .c = view_operand(shape.m, shape.n, 'n')};
    if (!cla_product_prepare(task, &state->workspace, product))
        return;
    gemm->a = cla_values_stream(task, 1);
    gemm->b = cla_values_stream(task, 2);
    /* Integers use every digit too. */
    gemm->scale =
        cla_scalar_is_real(cla_values_element(task)) ? 1 : 1 << cla_task_format(task)->digits;
    product->a.buffer =
        make_operand(task, product->m * product->depth, (Stream){gemm->a, gemm->scale});
    product->b.buffer =
        make_operand(task, product->depth * product->n, (Stream){gemm->b, gemm->scale});
    product->c.buffer = cla_values_output(task, product->m * product->n);
    cla_product_add_steps(task, &state->workspace, product);
    task->attempt->work = 2.0 * shape.m * shape.n * shape.k;
    task->attempt->intensity = task->attempt->work / bytes;
}

static void verify(ClaTask *task, gpointer state)
{
    cla_gemm_verify(task, &((const State *) state)->gemm);
}

static const char *const cases[] = {"nn", "nt", "tn", "tt", NULL};
static const ClaMethod method = {.state_size = sizeof(State), .prepare = prepare, .verify = verify};

#define COMMON                                                                                     \
    .unit = "GFLOP/s", .cases = cases, .takes_shape = TRUE, .size_axis = &cla_product_size_axis,   \
    .method = &method

const ClaBenchmark cla_dense_gemm = {
    .name = "dense.gemm",
    .title = N_("Matrix multiply"),
    .summary = N_("Multiplies two matrices, which takes arithmetic more than memory."),
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_HEADLINE,
    .parameters = (const ClaParameterValues[]){CLA_PRODUCT_PARAMETERS, {0}},
    COMMON,
};

const ClaBenchmark cla_dense_gemm_tensor = {
    .name = "dense.gemm-tensor",
    .title = N_("Matrix multiply on matrix units"),
    .summary =
        N_("Multiplies two matrices on a GPU’s matrix units, with sums of at least 32 bits."),
    .precisions = CLA_UNITS_PRECISIONS,
    .rank = CLA_RANK_STANDARD,
    .needs_matrix_units = TRUE,
    .parameters = (const ClaParameterValues[]){{"gpu", "TILE_M", {32, 64, 128}},
                                               {"gpu", "TILE_N", {32, 64, 128}},
                                               {"gpu", "TILE_K", {8, 16}},
                                               {"gpu", "WARP_M", {16, 32, 64}},
                                               {"gpu", "WARP_N", {16, 32, 64}},
                                               {"gpu", "SLABS", {2, 3}},
                                               {"gpu", "BAND", {1, 4, 8, 16}},
                                               {0}},
    COMMON,
};
