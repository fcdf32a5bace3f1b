/* Probes of parts of buffers. Each checks what lies around the part too. */
#include "benchmarks/probe/probe.h"
#include "benchmarks/registry.h"
#include "worker/region.h"

#define ITEMS 512

typedef struct {
    ClaBuffer *to;
    ClaBuffer *from;
    ClaBuffer *out;
    guint32 *expected;
} Regions;

static void add_copy(ClaTask *task, const ClaBuffer *to, const ClaBuffer *from)
{
    cla_steps_add_range(task, cla_probe_build(task, "copy"), "probe",
                        cla_steps_settle_range(task, (ClaRange) CLA_PROBE_GROUPS(from->count, 4)),
                        (ClaArgument[]){CLA_MEMORY(from), CLA_MEMORY(to)}, 2);
}

static void verify(ClaTask *task, gpointer state)
{
    const Regions *regions = state;

    cla_probe_compare(task, regions->out, regions->expected);
}

/* Of a buffer's five parts, a kernel copies the second to the fourth. */
static void prepare_sub_buffers(ClaTask *task, gpointer state)
{
    Regions *regions = state;
    gsize part = CLAMP(task->abilities->alignment, 128, 1 << 16) / sizeof(cl_uint);

    regions->expected = cla_probe_draw(task, 5 * part);
    regions->out = cla_probe_upload(task, 5 * part, regions->expected, 0);
    memcpy(regions->expected + 3 * part, regions->expected + part, part * sizeof(cl_uint));
    regions->from = cla_region_new_sub_buffer(task, regions->out, part, part);
    regions->to = cla_region_new_sub_buffer(task, regions->out, 3 * part, part);
    add_copy(task, regions->to, regions->from);
}

const ClaBenchmark cla_probe_sub_buffers = {
    .name = "probe.sub-buffers",
    .title = N_("Sub-buffers"),
    .summary = N_("Copies from one sub-buffer to another, and reads the buffer that holds both."),
    .any_local_size = TRUE,
    .method = &(const ClaMethod){.state_size = sizeof(Regions),
                                 .prepare = prepare_sub_buffers,
                                 .verify = verify},
};

/* No length is a multiple of four bytes, and the pitches differ. */
static const ClaRectangle rectangle = {
    .to = {{5, 1, 2}, 37, 37 * 7}, .from = {{3, 2, 1}, 29, 29 * 9}, .size = {21, 5, 3}};

static gsize find_row(const ClaCorner *corner, gsize y, gsize z)
{
    return corner->origin[0] + (corner->origin[1] + y) * corner->row_pitch +
           (corner->origin[2] + z) * corner->slice_pitch;
}

static gboolean is_case(const ClaTask *task, const char *name)
{
    return g_str_equal(task->job->case_name, name);
}

/* A kernel takes what was written, or makes what is read or copied, so the two must keep their
 * order in the queue. */
static void prepare_rectangle(ClaTask *task, gpointer state)
{
    Regions *regions = state;
    guint32 *source = cla_probe_draw(task, 2 * ITEMS);

    regions->expected = source + ITEMS;
    regions->to = cla_probe_upload(task, ITEMS, regions->expected,
                                   is_case(task, "read") ? CLA_BUFFER_HOST : 0);
    if (is_case(task, "write")) {
        regions->from = cla_probe_upload(task, ITEMS, source, CLA_BUFFER_HOST);
        regions->out = cla_buffer_new(task, CLA_SCALAR_UINT, ITEMS, CLA_BUFFER_OUTPUT);
        add_copy(task, regions->out, regions->to);
    } else {
        regions->from = cla_buffer_new(task, CLA_SCALAR_UINT, ITEMS, CLA_BUFFER_OUTPUT);
        regions->out = regions->to;
        add_copy(task, regions->from, cla_probe_upload(task, ITEMS, source, 0));
    }
    for (gsize z = 0; z < rectangle.size[2]; z++)
        for (gsize y = 0; y < rectangle.size[1]; y++)
            memcpy((char *) regions->expected + find_row(&rectangle.to, y, z),
                   (char *) source + find_row(&rectangle.from, y, z), rectangle.size[0]);
}

static void launch_rectangle(ClaTask *task, gpointer state)
{
    const Regions *regions = state;

    if (!is_case(task, "write"))
        cla_steps_enqueue(task);
    cla_region_enqueue_copy(task, regions->to, regions->from, &rectangle);
    if (is_case(task, "write"))
        cla_steps_enqueue(task);
}

const ClaBenchmark cla_probe_rectangles = {
    .name = "probe.rectangles",
    .title = N_("Rectangular copies"),
    .summary = N_("Writes, reads and copies a box of bytes between buffers of different pitches."),
    .cases = (const char *const[]){"write", "read", "copy", NULL},
    .any_local_size = TRUE,
    .method = &(const ClaMethod){.state_size = sizeof(Regions),
                                 .prepare = prepare_rectangle,
                                 .launch = launch_rectangle,
                                 .verify = verify},
};
