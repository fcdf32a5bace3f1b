#include "benchmarks/common/check.h"
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"
#include "worker/image.h"

/* Powers of two, so that normalised coordinates are exact. */
#define WIDTH 32
#define HEIGHT 16
#define CHANNELS 4
#define PIXELS (WIDTH * HEIGHT)

/* OpenCL sets no limit for filtering. Texture units keep well within this many steps of 255. */
#define FILTER_TOLERANCE 2

typedef enum {
    NEAREST,
    LINEAR,
    STORE,
} Case;

/* These are the kernels' names. */
static const char *const cases[] = {"nearest", "linear", "store", NULL};

static const ClaSamplerMode samplers[] = {
    [NEAREST] = {FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST},
    [LINEAR] = {TRUE, CL_ADDRESS_REPEAT, CL_FILTER_LINEAR},
};

typedef struct {
    Case kind;
    const guint32 *pixels;
    ClaImage image;
    ClaBuffer *out;
} Images;

static void prepare(ClaTask *task, gpointer state)
{
    Images *images = state;
    Case kind = images->kind = cla_name_lookup(cases, task->job->case_name);
    ClaArgument arguments[3] = {0};

    cla_probe_require(task, task->abilities->images && task->abilities->version >= 12,
                      "the images of OpenCL 1.2");

    ClaProgram program = cla_probe_build(task, "images");
    images->pixels = cla_probe_draw(task, 2 * PIXELS);
    /* An image that is to be written starts with other pixels. */
    images->image = cla_image_new(
        task,
        cla_probe_upload(task, PIXELS, images->pixels + (kind == STORE) * PIXELS, CLA_BUFFER_HOST),
        WIDTH, kind == LINEAR ? CL_UNORM_INT8 : CL_UNSIGNED_INT8,
        kind == STORE ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY);
    images->out = cla_buffer_new(task, CLA_SCALAR_UCHAR, PIXELS * CHANNELS,
                                 CLA_BUFFER_OUTPUT | (kind == STORE ? CLA_BUFFER_HOST : 0));
    arguments[0] = CLA_MEMORY(images->image.memory);
    arguments[1] =
        CLA_MEMORY(kind == STORE ? cla_probe_upload(task, PIXELS, images->pixels, 0) : images->out);
    arguments[2].sampler = &samplers[kind == LINEAR];
    cla_steps_add_range(
        task, program, cases[kind],
        cla_steps_settle_range(task, (ClaRange){2, .global = {WIDTH, HEIGHT}, .local = {4, 2}}),
        arguments, kind == STORE ? 2 : 3);
}

static double look_up(const Images *images, int x, int y, int channel)
{
    return ((const guint8 *) &images
                ->pixels[(y + HEIGHT) % HEIGHT * WIDTH + (x + WIDTH) % WIDTH])[channel];
}

static double expect(const Images *images, int x, int y, int channel)
{
    if (images->kind == NEAREST)
        return look_up(images, MAX(x - 2, 0), MIN(y + 1, HEIGHT - 1), channel);
    if (images->kind == STORE)
        return look_up(images, x, y, channel);
    return round((look_up(images, x, y, channel) + look_up(images, x - 1, y, channel) +
                  look_up(images, x, y - 1, channel) + look_up(images, x - 1, y - 1, channel)) /
                 4);
}

static void verify(ClaTask *task, gpointer state)
{
    const Images *images = state;

    if (images->kind == STORE)
        cla_image_read(task, &images->image, images->out);

    const guint8 *out = cla_buffer_read(task, images->out, 0, images->out->count);
    for (int i = 0; out && i < PIXELS * CHANNELS && cla_task_ok(task); i++)
        cla_check_near(task, "out", i, out[i],
                       expect(images, i / CHANNELS % WIDTH, i / CHANNELS / WIDTH, i % CHANNELS), 0,
                       images->kind == LINEAR ? FILTER_TOLERANCE : 0);
}

const ClaBenchmark cla_probe_images = {
    .name = "probe.images",
    .title = N_("Images and samplers"),
    .summary = N_("Reads an image through two kinds of sampler, and writes one."),
    .cases = cases,
    .any_local_size = TRUE,
    .method =
        &(const ClaMethod){.state_size = sizeof(Images), .prepare = prepare, .verify = verify},
};
