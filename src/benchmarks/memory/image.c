/* Reads pixels of four bytes through a sampler, from an image that fits the caches. */
#include "worker/image.h"

#include "benchmarks/common/compare.h"
#include "benchmarks/common/values.h"
#include "benchmarks/memory/memory.h"

#define SIDE 512
#define TOKEN_SIDE 32

/* The work-items for each of a compute unit's teams. */
#define CPU_LINES 32
#define GPU_LINES 1024

typedef struct {
    gsize side;
    guint32 *sums; /* of each line */
    ClaBuffer *results;
} Reading;

static ClaBuffer *draw_pixels(ClaTask *task, const Reading *reading)
{
    gsize side = reading->side;
    g_autofree guint32 *pixels = g_new(guint32, side * side);
    ClaBuffer *on_host = cla_buffer_new(task, CLA_SCALAR_UINT, side * side, CLA_BUFFER_HOST);

    for (gsize i = 0; i < side * side; i++) {
        guint8 channels[sizeof *pixels];

        pixels[i] = (guint32) cla_random_bits((ClaRandom){.seed = 1}, i);
        memcpy(channels, &pixels[i], sizeof channels);
        reading->sums[cla_task_is_gpu_variant(task) ? i % side : i / side] +=
            channels[0] + 3 * channels[1] + 5 * channels[2] + 7 * channels[3];
    }
    cla_buffer_write(task, on_host, 0, side * side, pixels);
    return on_host;
}

static void prepare(ClaTask *task, gpointer state)
{
    Reading *reading = state;
    gsize team = cla_kernels_team(task);
    gsize lines =
        cla_task_is_gpu_variant(task) && !cla_memory_is_token(task) ? GPU_LINES : CPU_LINES;
    gsize groups = cla_memory_count_teams(task) * cla_divide_up(lines, team);

    if (!task->abilities->images || task->abilities->version < 12) {
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, N_("It needs images, and OpenCL 1.2."));
        return;
    }
    reading->side = cla_memory_is_token(task) ? TOKEN_SIDE : SIDE;
    reading->sums = cla_task_array(task, guint32, reading->side);

    ClaProgram program =
        cla_kernels_build(task, (ClaKernels){"memory/image.cl", .group = team, .width = 1});
    ClaImage image = cla_image_new(task, draw_pixels(task, reading), reading->side,
                                   CL_UNSIGNED_INT8, CL_MEM_READ_ONLY);

    reading->results = cla_values_output(task, groups * team);
    CLA_STEP(task, program, "read_lines", groups, CLA_UINT(reading->side), CLA_MEMORY(image.memory),
             CLA_MEMORY(reading->results));
    task->attempt->work = (double) groups * team * reading->side * sizeof(guint32);
}

static void expect(gconstpointer data, gsize first, gsize count, ClaClaim *claims)
{
    const Reading *reading = data;

    for (gsize i = 0; i < count; i++)
        claims[i] =
            (ClaClaim){claims[i].value, .expected = reading->sums[(first + i) % reading->side]};
}

static void verify(ClaTask *task, gpointer state)
{
    cla_compare_buffer(task, "sum", ((const Reading *) state)->results, expect, state, 1);
}

const ClaBenchmark cla_memory_image = {
    .name = "memory.image",
    .title = N_("Image reads"),
    .summary = N_("Reads the pixels of a small image through a sampler, four bytes each."),
    .unit = "GB/s",
    .rank = CLA_RANK_STANDARD,
    .method =
        &(const ClaMethod){.state_size = sizeof(Reading), .prepare = prepare, .verify = verify},
};
