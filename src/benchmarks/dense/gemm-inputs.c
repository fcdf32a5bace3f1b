#include "benchmarks/dense/gemm-inputs.h"

#include "benchmarks/common/check.h"
#include "benchmarks/common/values.h"
#include "benchmarks/tensor/units.h"
#include "model/shape.h"

/* What the check holds for each row and each step of the depth, without stripes. */
#define CHECK_BYTES (4 * sizeof(ClaTerms))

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

gboolean cla_gemm_prepare(ClaTask *task, ClaGemm *gemm)
{
    ClaProduct *product = &gemm->product;
    ClaShape shape = cla_shape_of_job(task->job);
    /* A run of version 0.1.0, which may be diagnosed, has no case for the matrix units. */
    const char *transpositions = *task->job->case_name ? task->job->case_name : "nn";
    double bytes = reserve(task, shape);

    *product = (ClaProduct){shape.m,
                            shape.n,
                            shape.k,
                            view_operand(shape.m, shape.k, transpositions[0]),
                            view_operand(shape.k, shape.n, transpositions[1]),
                            .c = view_operand(shape.m, shape.n, 'n')};
    if (!cla_product_prepare(task, &gemm->workspace, product))
        return FALSE;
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
    cla_product_settle(task, &gemm->workspace, product);
    task->attempt->work = 2.0 * shape.m * shape.n * shape.k;
    task->attempt->intensity = task->attempt->work / bytes;
    return cla_task_ok(task);
}
