/* STREAM's four kernels and axpy: z = a·x + y, or part of that. */
#include "benchmarks/common/compare.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/common/views.h"
#include "benchmarks/registry.h"
#include "benchmarks/vector/vector.h"
#include "worker/native.h"

const ClaSizeAxis cla_vector_size_axis = {
    .label = N_("elements"),
    .unit = "elements",
    .first = 1 << 10,
    .last = 1 << 28,
    .factor = 4,
    .cpu_size = 1 << 24,
    .gpu_size = 1 << 26,
    .simulator_size = 1 << 12,
    .trial_size = 1 << 20,
    .growth = 1,
};

typedef struct {
    const char *kernel;
    gboolean scales;   /* x is multiplied by a */
    gboolean adds;     /* y is added */
    gboolean in_place; /* z is y */
} Formula;

typedef struct {
    const ClaTask *task;
    double a;
    ClaRandom x;
    ClaRandom y;
    ClaBuffer *z;
} Stream;

static void prepare(ClaTask *task, gpointer state)
{
    const Formula *formula = task->detail;
    Stream *stream = state;
    gsize n = task->job->size;
    gboolean has_y = formula->adds && !formula->in_place;
    double bytes = (double) n * cla_values_size(task);
    double footprint = (2 + has_y) * bytes;

    if (!cla_values_reserve(task, (2.0 + has_y) * n, n))
        return;
    stream->task = task;
    stream->a = formula->scales ? cla_random_real(cla_values_stream(task, 1), 0) : 1;
    stream->x = cla_values_stream(task, 2);
    stream->y = cla_values_stream(task, 3);
    cla_views_require(task, cla_kernels_width(task));

    /* A CPU's profile gives axpy parameters of its own. */
    gboolean alone = formula->in_place && !cla_task_is_gpu_variant(task);
    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){"vector/stream.cl",
                                             {"common/views.cl"},
                                             .defines = alone ? "-DONLY_AXPY=1" : NULL});
    ClaBuffer *x = cla_values_random(task, n, stream->x);
    ClaBuffer *y = has_y ? cla_values_random(task, n, stream->y) : x;

    stream->z = formula->in_place ? cla_values_random_in_place(task, n, stream->y)
                                  : cla_values_output(task, n);

    ClaViews views = cla_views_new(task, x, y);
    CLA_STEP_WITH_VIEWS(
        task, program, formula->kernel,
        cla_kernels_groups(task, n / cla_kernels_width(task), "ITEMS"), views, CLA_UINT(n),
        CLA_UINT(!formula->in_place && footprint > task->job->cache_bytes),
        CLA_VALUE(task, stream->a), CLA_MEMORY(x), CLA_MEMORY(y), CLA_MEMORY(stream->z));
    task->attempt->work = (2 + formula->adds) * bytes;
    task->attempt->intensity = (formula->scales + formula->adds) * (double) n / task->attempt->work;
    cla_traffic_count(task, task->attempt->work, footprint);
}

static void expect(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Stream stream = *(const Stream *) data;
    const Formula formula = *(const Formula *) stream.task->detail;
    /* In place, each operation has added the product again, with errors of its own. */
    double turns = formula.in_place ? stream.task->operations : 1;
    /* Up to two roundings on the device and two here; a copy has none. */
    double allowed =
        formula.scales || formula.adds ? 4 * cla_task_format(stream.task)->roundoff : 0;

    for (gsize i = 0; i < count; i++) {
        double product = turns * stream.a * cla_random_real(stream.x, first + i);
        double addend = formula.adds ? cla_random_real(stream.y, first + i) : 0;

        claims[i].expected = product + addend;
        claims[i].scale = turns * (fabs(product) + fabs(addend));
        claims[i].tolerance = allowed * claims[i].scale;
    }
}

static void verify(ClaTask *task, gpointer state)
{
    cla_compare_buffer(task, "z", ((const Stream *) state)->z, expect, state, 1);
}

static const ClaMethod method = {
    .state_size = sizeof(Stream), .prepare = prepare, .verify = verify};
static const ClaMethod triad_method = {.state_size = sizeof(Stream),
                                       .prepare = prepare,
                                       .verify = verify,
                                       .time_native = cla_native_time_triad};
static const ClaMethod in_place_method = {
    .state_size = sizeof(Stream), .accumulates = TRUE, .prepare = prepare, .verify = verify};

static const ClaParameterValues parameters[] = {
    {"cpu", "GROUP", {1, 2, 8}},
    {"cpu", "ITEMS", {512, 2048, 8192}},
    CLA_PARAMETER_CPU_VECTOR,
    CLA_PARAMETER_GPU_GROUP,
    {"gpu", "ITEMS", {1, 2, 4, 8}},
    CLA_PARAMETER_GPU_VECTOR,
    CLA_PARAMETER_LANES_GROUP,
    {"lanes", "ITEMS", {64, 256, 1024}},
    {"lanes", "VECTOR_BYTES", {16, 32}},
    {0},
};

#define COMMON                                                                                     \
    .unit = "GB/s", .parameters = parameters, .precisions = CLA_FP32_AND_FP64,                     \
    .size_axis = &cla_vector_size_axis

const ClaBenchmark cla_vector_copy = {
    .name = "vector.copy",
    .title = N_("Copy"),
    .summary = N_("Copies one vector to another: z = x."),
    .rank = CLA_RANK_QUICK,
    .method = &method,
    .detail = &(const Formula){.kernel = "copy"},
    COMMON,
};

const ClaBenchmark cla_vector_scale = {
    .name = "vector.scale",
    .title = N_("Scale"),
    .summary = N_("Multiplies a vector by a number: z = a·x."),
    .rank = CLA_RANK_QUICK,
    .method = &method,
    .detail = &(const Formula){.kernel = "scale", .scales = TRUE},
    COMMON,
};

const ClaBenchmark cla_vector_add = {
    .name = "vector.add",
    .title = N_("Add"),
    .summary = N_("Adds two vectors: z = x + y."),
    .rank = CLA_RANK_QUICK,
    .method = &method,
    .detail = &(const Formula){.kernel = "add", .adds = TRUE},
    COMMON,
};

const ClaBenchmark cla_vector_triad = {
    .name = "vector.triad",
    .title = N_("Triad"),
    .summary = N_("The usual measure of memory bandwidth: z = a·x + y."),
    .rank = CLA_RANK_HEADLINE,
    .method = &triad_method,
    .detail = &(const Formula){.kernel = "triad", .scales = TRUE, .adds = TRUE},
    COMMON,
};

const ClaBenchmark cla_vector_axpy = {
    .name = "vector.axpy",
    .title = N_("Axpy"),
    .summary = N_("Adds a multiple of one vector to another, in place: z = a·x + z."),
    .rank = CLA_RANK_QUICK,
    .method = &in_place_method,
    .detail = &(const Formula){.kernel = "axpy", .scales = TRUE, .adds = TRUE, .in_place = TRUE},
    COMMON,
};
