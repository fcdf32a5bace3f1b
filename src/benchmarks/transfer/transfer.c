/* Copying between the host and the device. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"

#define SEED 1
#define CHUNK ((gsize) 4 << 20)

/* A map has moved nothing if it takes less than this share of the time to copy what it shows. */
#define ZERO_COPY_SHARE 0.1

typedef struct {
    ClaBuffer *from;
    ClaBuffer *to;
    double map_share; /* of the time to copy */
} Transfer;

/* Stores the random bytes from @first on, a multiple of 8, in @words. */
static void draw_bytes(gsize first, gsize count, guint64 *words)
{
    for (gsize i = 0; i < cla_divide_up(count, sizeof *words); i++)
        words[i] = cla_random_bits((ClaRandom){.seed = SEED}, first / sizeof *words + i);
}

static void allocate(ClaTask *task, Transfer *transfer, guint from_flags, guint to_flags)
{
    gsize size = task->job->size;
    g_autofree guint64 *words = g_malloc(CHUNK);

    /* A driver may keep a second copy on the host for staging or mapping. */
    if (!cla_buffers_reserve(
            task,
            (ClaNeeds){.device_bytes = size, .host_bytes = 2.0 * size, .largest_count = size}))
        return;
    transfer->from = cla_buffer_new(task, CLA_ELEMENT_BYTE, size, from_flags);
    transfer->to = cla_buffer_new(task, CLA_ELEMENT_BYTE, size, to_flags | CLA_BUFFER_OUTPUT);
    cla_buffer_declare_random(transfer->from, SEED, 0);
    for (gsize first = 0; first < size && cla_task_ok(task); first += CHUNK) {
        draw_bytes(first, MIN(CHUNK, size - first), words);
        cla_buffer_write(task, transfer->from, first, MIN(CHUNK, size - first), words);
    }
    task->attempt->work = size;
    /* No cache makes a bus faster. */
    if (task->device->unified_memory)
        cla_traffic_count(task, 0, 2.0 * size);
}

static guint pinning(const ClaTask *task)
{
    return g_str_equal(task->job->case_name, "pinned") ? CLA_BUFFER_PINNED : 0;
}

static void prepare_write(ClaTask *task, gpointer state)
{
    allocate(task, state, CLA_BUFFER_HOST | pinning(task), 0);
}

static void prepare_read(ClaTask *task, gpointer state)
{
    allocate(task, state, 0, CLA_BUFFER_HOST | pinning(task));
}

static void prepare_map(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;
    guint64 first_word = 0;

    allocate(task, transfer, pinning(task), CLA_BUFFER_HOST);
    draw_bytes(0, 1, &first_word);
    CLA_STEP(task,
             cla_kernels_build(task, (ClaKernels){.file = "transfer/transfer.cl", .group = 1}),
             "stamp", 1, CLA_UINT(*(guint8 *) &first_word), CLA_MEMORY(transfer->from));
}

static void launch_write(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    cla_buffer_enqueue_write(task, transfer->to, transfer->from);
    cla_steps_finish(task);
}

static void launch_read(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    cla_buffer_enqueue_read(task, transfer->from, transfer->to);
    cla_steps_finish(task);
}

static void launch_map(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    cla_steps_enqueue(task);
    transfer->map_share = cla_buffer_read_mapped(task, transfer->from, transfer->to);
}

static void verify(ClaTask *task, gpointer state)
{
    const Transfer *transfer = state;
    gsize size = transfer->to->count;
    g_autofree guint64 *words = g_malloc0(CHUNK);
    g_autofree guint8 *bytes = g_malloc0(CHUNK);

    for (gsize first = 0; first < size && cla_task_ok(task); first += CHUNK) {
        gsize count = MIN(CHUNK, size - first);

        draw_bytes(first, count, words);
        cla_buffer_read(task, transfer->to, first, count, bytes);
        if (memcmp(bytes, words, count) != 0)
            for (gsize i = 0; i < count; i++)
                if (!cla_check_exact(task, "byte", first + i, bytes[i], ((guint8 *) words)[i]))
                    return;
    }
}

static void verify_map(ClaTask *task, gpointer state)
{
    const Transfer *transfer = state;

    verify(task, state);
    if (task->device->unified_memory || transfer->map_share < ZERO_COPY_SHARE)
        task->attempt->flags |= CLA_FLAG_ZERO_COPY;
}

static const ClaLadder ladder = {
    .label = N_("bytes"),
    .first = 1 << 12,
    .last = 1 << 30,
    .factor = 4,
    .cpu_size = 1 << 26,
    .gpu_size = 1 << 28,
    .simulator_size = 1 << 16,
    .growth = 1,
};

static const char *const cases[] = {"pageable", "pinned", NULL};

#define COMMON .unit = "GB/s", .cases = cases, .rank = CLA_RANK_QUICK, .ladder = &ladder

const ClaBenchmark cla_transfer_write = {
    .name = "transfer.write",
    .title = N_("Write to device"),
    .summary = N_("Copies host memory into a buffer."),
    .method = &(const ClaMethod){.state_size = sizeof(Transfer),
                                 .prepare = prepare_write,
                                 .launch = launch_write,
                                 .verify = verify},
    COMMON,
};

const ClaBenchmark cla_transfer_read = {
    .name = "transfer.read",
    .title = N_("Read from device"),
    .summary = N_("Copies a buffer into host memory."),
    .method = &(const ClaMethod){.state_size = sizeof(Transfer),
                                 .prepare = prepare_read,
                                 .launch = launch_read,
                                 .verify = verify},
    COMMON,
};

const ClaBenchmark cla_transfer_map = {
    .name = "transfer.map",
    .title = N_("Map and read"),
    .summary = N_("Maps a buffer that a kernel has just changed, copies it out and unmaps it."),
    .method = &(const ClaMethod){.state_size = sizeof(Transfer),
                                 .prepare = prepare_map,
                                 .launch = launch_map,
                                 .verify = verify_map},
    COMMON,
};
