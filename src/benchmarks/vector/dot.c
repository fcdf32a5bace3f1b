#include "benchmarks/common/kernels.h"
#include "benchmarks/common/reference.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/common/views.h"
#include "benchmarks/registry.h"
#include "benchmarks/vector/vector.h"

/* The terms that the host adds at a time. */
#define HOST_BLOCK 4096

typedef struct {
    ClaDot dot;
    ClaRandom x;
    ClaRandom y;
    ClaBuffer *result;
} Product;

ClaDot cla_dot_new(ClaTask *task, gsize length)
{
    gsize team = cla_kernels_team(task);
    gsize width = cla_kernels_width(task);
    gsize teams = cla_kernels_groups(task, length / width, "SUM_ITEMS") *
                  cla_task_parameter(task, "GROUP") / team;
    gsize depth = cla_task_parameter(task, "SUM_ITEMS") + cla_divide_up(teams, team * width) +
                  2 * (2 * width + g_bit_storage(team));
    ClaKernels kernels = {.file = "vector/dot.cl",
                          .helpers = {"common/views.cl"},
                          .local_bytes = team * cla_values_size(task)};

    cla_views_require(task, width);
    return (ClaDot){.program = cla_kernels_build(task, kernels),
                    .length = length,
                    .parts = cla_values_output(task, teams),
                    .depth = MIN(depth, length)};
}

void cla_dot_add_total(ClaTask *task, const ClaDot *dot, const ClaBuffer *results, gsize place)
{
    CLA_STEP(task, dot->program, "dot_total", 1, CLA_UINT(dot->parts->count),
             CLA_MEMORY(dot->parts), CLA_MEMORY(results), CLA_UINT(place));
}

void cla_dot_add_steps(ClaTask *task, const ClaDot *dot, const ClaBuffer *x, const ClaBuffer *y,
                       const ClaBuffer *results, gsize place)
{
    ClaViews views = cla_views_new(task, x, y);

    CLA_STEP_WITH_VIEWS(
        task, dot->program, "dot_parts", cla_kernels_groups_for_teams(task, dot->parts->count),
        views, CLA_UINT(dot->length), CLA_MEMORY(x), CLA_MEMORY(y), CLA_MEMORY(dot->parts));
    cla_dot_add_total(task, dot, results, place);
}

static void prepare(ClaTask *task, gpointer state)
{
    Product *product = state;
    gsize n = task->job->size;

    if (!cla_values_reserve(task, 2.0 * n, n))
        return;
    product->dot = cla_dot_new(task, n);
    product->x = cla_values_stream(task, 2);
    product->y = cla_values_stream(task, 3);
    product->result = cla_values_output(task, 1);

    ClaBuffer *x = cla_values_random(task, n, product->x);
    ClaBuffer *y = cla_values_random(task, n, product->y);
    cla_dot_add_steps(task, &product->dot, x, y, product->result, 0);
    task->attempt->work = 2.0 * n * cla_values_size(task);
    task->attempt->intensity = 2.0 * n / task->attempt->work;
    cla_traffic_count(task, task->attempt->work, task->attempt->work);
}

static ClaTerms sum_block(gconstpointer data, gsize block)
{
    const Product *product = data;
    ClaTerms terms = {0};

    for (gsize i = block * HOST_BLOCK; i < MIN((block + 1) * HOST_BLOCK, product->dot.length); i++)
        cla_terms_add(&terms, (long double) cla_random_real(product->x, i) *
                                  cla_random_real(product->y, i));
    return terms;
}

static void verify(ClaTask *task, gpointer state)
{
    const Product *product = state;
    gsize count = cla_divide_up(product->dot.length, HOST_BLOCK);
    g_autofree double *result = cla_values_download(task, product->result);
    ClaTerms total = cla_reference_total(sum_block, product, count, HOST_BLOCK);

    cla_check_sum(task, "result", 0, *result, &total, product->dot.depth);
}

static const ClaParameterValues parameters[] = {
    {"cpu", "SUM_ITEMS", {512, 2048, 8192}},
    CLA_PARAMETER_CPU_VECTOR,
    CLA_PARAMETER_GPU_GROUP,
    {"gpu", "SUM_ITEMS", {4, 8, 16, 32, 64}},
    CLA_PARAMETER_GPU_VECTOR,
    CLA_PARAMETER_LANES_GROUP,
    {0},
};

const ClaBenchmark cla_vector_dot = {
    .name = "vector.dot",
    .title = N_("Dot product"),
    .summary = N_("Sums the products of two vectors’ elements, down to one number on the device."),
    .unit = "GB/s",
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_QUICK,
    .parameters = parameters,
    .size_axis = &cla_vector_size_axis,
    .method =
        &(const ClaMethod){.state_size = sizeof(Product), .prepare = prepare, .verify = verify},
};
