/* Copying between the host and the device. */
#include "benchmarks/common/check.h"
#include "benchmarks/common/kernels.h"
#include "benchmarks/common/parallel.h"
#include "benchmarks/common/traffic.h"
#include "benchmarks/common/values.h"
#include "benchmarks/registry.h"
#include "worker/staging.h"

#define SEED 1

/* The bytes that a core draws or compares at a time. */
#define SHARE 32768

/* Bytes a second. No link between a host and a device comes near it. */
#define FASTEST_LINK 1e12

/* What a map may take that only waits for the queue. */
#define MAP_OVERHEAD_SECONDS 1e-3

/* Each transfer has to bring a new first and last byte, so that one that is dropped or cut short
 * shows: a write inverts them at its source, and a read spoils them at its destination. */
typedef struct {
    ClaBuffer *from;
    ClaBuffer *to;
    guint8 ends[2];    /* as the source has them now */
    guint8 arrived[2]; /* on the device, as last read back */
    double shortest_map;
} Transfer;

/* Part of a buffer on its way to or from the host. */
typedef struct {
    gsize first; /* a multiple of 8 */
    guint8 *bytes;
    gboolean differs; /* atomic */
} Piece;

static guint8 draw_byte(gsize index)
{
    guint64 word = cla_random_bits((ClaRandom){.seed = SEED}, index / sizeof word);

    return ((guint8 *) &word)[index % sizeof word];
}

static gboolean draw_bytes(gpointer data, gsize first, gsize count)
{
    const Piece *piece = data;
    gsize end = first + count;

    for (guint64 word; first + sizeof word <= end; first += sizeof word) {
        word = cla_random_bits((ClaRandom){.seed = SEED}, (piece->first + first) / sizeof word);
        memcpy(piece->bytes + first, &word, sizeof word);
    }
    for (; first < end; first++)
        piece->bytes[first] = draw_byte(piece->first + first);
    return TRUE;
}

static void fill(ClaTask *task, ClaBuffer *buffer)
{
    gsize most = cla_staging_piece();

    for (gsize first = 0; first < buffer->count; first += most) {
        gsize count = MIN(most, buffer->count - first);
        Piece piece = {first, .bytes = cla_buffer_stage(task, buffer, count)};

        if (!piece.bytes)
            return;
        cla_parallel_run(draw_bytes, &piece, count, SHARE);
        cla_buffer_write(task, buffer, first, count, piece.bytes);
    }
}

static void allocate(ClaTask *task, Transfer *transfer, guint from_flags, guint to_flags)
{
    gsize size = task->job->size;

    /* A driver may keep a second copy on the host for staging or mapping. */
    if (!cla_reserve(
            task,
            (ClaNeeds){.device_bytes = size, .host_bytes = 2.0 * size, .largest_count = size}))
        return;
    transfer->from = cla_buffer_new_random(task, CLA_SCALAR_UCHAR, size, from_flags,
                                           (ClaContents){.seed = SEED});
    transfer->to = cla_buffer_new(task, CLA_SCALAR_UCHAR, size, to_flags | CLA_BUFFER_OUTPUT);
    if (!transfer->from->filled)
        fill(task, transfer->from);
    transfer->ends[0] = draw_byte(0);
    transfer->ends[1] = draw_byte(size - 1);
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

    allocate(task, transfer, pinning(task), CLA_BUFFER_HOST);
    transfer->shortest_map = INFINITY;
    CLA_STEP(task,
             cla_kernels_build(task, (ClaKernels){.file = "transfer/transfer.cl", .group = 1}),
             "stamp", 1, CLA_UINT(draw_byte(0)), CLA_MEMORY(transfer->from));
}

static void set_ends(const ClaBuffer *on_host, guint8 first, guint8 last)
{
    on_host->host[0] = (char) first;
    on_host->host[on_host->count - 1] = (char) last;
}

static void launch_write(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    for (guint end = 0; end < 2 && task->operations > 1; end++)
        transfer->ends[end] = ~transfer->ends[end];
    set_ends(transfer->from, transfer->ends[0], transfer->ends[1]);
    cla_buffer_enqueue_write(task, transfer->to, transfer->from);
    cla_steps_finish(task);
}

static void launch_read(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    set_ends(transfer->to, ~transfer->ends[0], ~transfer->ends[1]);
    cla_buffer_enqueue_read(task, transfer->from, transfer->to);
    cla_steps_finish(task);
}

static void launch_map(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    set_ends(transfer->to, ~transfer->ends[0], ~transfer->ends[1]);
    cla_steps_enqueue(task);
    transfer->shortest_map =
        fmin(transfer->shortest_map, cla_buffer_read_mapped(task, transfer->from, transfer->to));
}

static const char *confirm(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;
    const ClaBuffer *to = transfer->to;

    if (to->host) {
        transfer->arrived[0] = to->host[0];
        transfer->arrived[1] = to->host[to->count - 1];
    } else {
        cla_buffer_enqueue_read_ends(task, to, transfer->arrived);
        cla_steps_finish(task);
    }
    if (transfer->arrived[0] != transfer->ends[0])
        return "A transfer had not arrived when the SDK said that it was done.";
    if (transfer->arrived[1] != transfer->ends[1])
        return "Only part of a transfer had arrived when the SDK said that it was done.";
    return NULL;
}

static gboolean compare_bytes(gpointer data, gsize first, gsize count)
{
    Piece *piece = data;
    guint8 right[SHARE];

    draw_bytes(&(Piece){piece->first + first, .bytes = right}, 0, count);
    if (memcmp(piece->bytes + first, right, count) != 0)
        g_atomic_int_set(&piece->differs, TRUE);
    return TRUE;
}

static void name_wrong_byte(ClaTask *task, const Transfer *transfer, const Piece *piece,
                            gsize count)
{
    for (gsize index = piece->first; index < piece->first + count; index++) {
        gboolean is_end = index == 0 || index == transfer->to->count - 1;

        if (!cla_check_exact(task, "byte", index, piece->bytes[index - piece->first],
                             is_end ? transfer->ends[index > 0] : draw_byte(index)))
            return;
    }
}

static void verify(ClaTask *task, gpointer state)
{
    const Transfer *transfer = state;
    gsize size = transfer->to->count;
    /* The ends may be inverted, so they are pieces of their own. */
    gsize tail = (size - 1) / sizeof(guint64) * sizeof(guint64);

    for (gsize first = 0, count = 0; first < size && cla_task_ok(task); first += count) {
        gboolean is_end = first == 0 || first == tail;

        count =
            is_end ? MIN(sizeof(guint64), size - first) : MIN(cla_staging_piece(), tail - first);

        Piece piece = {first, (guint8 *) cla_buffer_read(task, transfer->to, first, count), is_end};
        if (piece.bytes && !is_end)
            cla_parallel_run(compare_bytes, &piece, count, SHARE);
        if (piece.bytes && piece.differs)
            name_wrong_byte(task, transfer, &piece, count);
    }
}

/* A map that is faster than any link has moved nothing. Where the device says that it shares the
 * host's memory, it is enough that the time does not say otherwise. */
static void verify_map(ClaTask *task, gpointer state)
{
    const Transfer *transfer = state;
    double allowed = task->attempt->work / FASTEST_LINK +
                     (task->device->unified_memory ? MAP_OVERHEAD_SECONDS : 0);

    verify(task, state);
    if (transfer->shortest_map < allowed)
        task->attempt->flags |= CLA_FLAG_ZERO_COPY;
}

static const ClaSizeAxis size_axis = {
    .label = N_("bytes"),
    .unit = "bytes",
    .first = 1 << 12,
    .last = 1 << 30,
    .factor = 4,
    .cpu_size = 1 << 26,
    .gpu_size = 1 << 28,
    .simulator_size = 1 << 16,
    .growth = 1,
};

static const char *const cases[] = {"pageable", "pinned", NULL};

#define COMMON .unit = "GB/s", .cases = cases, .rank = CLA_RANK_QUICK, .size_axis = &size_axis

const ClaBenchmark cla_transfer_write = {
    .name = "transfer.write",
    .title = N_("Write to device"),
    .summary = N_("Copies host memory into a buffer."),
    .method = &(const ClaMethod){.state_size = sizeof(Transfer),
                                 .prepare = prepare_write,
                                 .launch = launch_write,
                                 .confirm = confirm,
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
                                 .confirm = confirm,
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
                                 .confirm = confirm,
                                 .verify = verify_map},
    COMMON,
};
