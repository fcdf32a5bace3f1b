/* Copying between the host and the device, and on the device. */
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
 * shows: a write or a copy inverts them at its source, and a read spoils them at its destination.
 */
typedef struct {
    ClaBuffer *from;
    ClaBuffer *to;
    guint8 ends[2];    /* as the source has them now */
    guint8 arrived[2]; /* on the device, as last read back */
    gboolean inverted; /* on the device, since the last copy */
    double shortest_map;
} Transfer;

/* Part of a buffer on its way to the host. */
typedef struct {
    gsize first; /* a multiple of 8 */
    const guint8 *bytes;
    gboolean differs; /* atomic */
} Piece;

static guint8 draw_byte(gsize index)
{
    guint64 word = cla_random_bits((ClaRandom){.seed = SEED}, index / sizeof word);

    return ((guint8 *) &word)[index % sizeof word];
}

/* @first is a multiple of 8. */
static void draw_bytes(G_GNUC_UNUSED gconstpointer data, gsize first, gsize count, void *to)
{
    guint8 *bytes = to;
    gsize done = 0;

    for (guint64 word; done + sizeof word <= count; done += sizeof word) {
        word = cla_random_bits((ClaRandom){.seed = SEED}, (first + done) / sizeof word);
        memcpy(bytes + done, &word, sizeof word);
    }
    for (; done < count; done++)
        bytes[done] = draw_byte(first + done);
}

static void allocate(ClaTask *task, Transfer *transfer, guint from_flags, guint to_flags)
{
    gsize size = task->job->size;
    double on_host = (from_flags | to_flags) & CLA_BUFFER_HOST ? size : 0;

    /* A driver may keep a second copy on the host for staging or mapping. */
    if (!cla_reserve(task, (ClaNeeds){2.0 * size - on_host, 2 * on_host, .largest_count = size}))
        return;
    transfer->from = cla_buffer_new_random(task, CLA_SCALAR_UCHAR, size, from_flags,
                                           (ClaContents){.seed = SEED});
    transfer->to = cla_buffer_new(task, CLA_SCALAR_UCHAR, size, to_flags | CLA_BUFFER_OUTPUT);
    if (!transfer->from->filled)
        cla_elements_write(task, transfer->from, size, SHARE, draw_bytes, NULL);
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

/* The first is the write, and the second the read. */
static void prepare_both(ClaTask *task, gpointer state)
{
    Transfer *transfers = state;

    allocate(task, &transfers[0], CLA_BUFFER_HOST | CLA_BUFFER_PINNED, 0);
    allocate(task, &transfers[1], 0, CLA_BUFFER_HOST | CLA_BUFFER_PINNED);
    task->attempt->work *= 2;
}

/* As for vector.copy, each byte counts when it is read and when it is written. */
static void prepare_copy(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    allocate(task, transfer, CLA_BUFFER_CHANGES, 0);
    task->attempt->work *= 2;
    cla_traffic_count(task, 0, task->attempt->work);
    CLA_STEP(task,
             cla_kernels_build(task, (ClaKernels){.file = "transfer/transfer.cl", .group = 1}),
             "invert_ends", 1, CLA_UINT(task->job->size - 1), CLA_MEMORY(transfer->from));
}

static void invert_ends(Transfer *transfer)
{
    for (guint end = 0; end < 2; end++)
        transfer->ends[end] = ~transfer->ends[end];
}

static void set_ends(const ClaBuffer *on_host, guint8 first, guint8 last)
{
    on_host->host[0] = (char) first;
    on_host->host[on_host->count - 1] = (char) last;
}

static void renew_source(const ClaTask *task, Transfer *transfer)
{
    if (task->operations > 1)
        invert_ends(transfer);
    set_ends(transfer->from, transfer->ends[0], transfer->ends[1]);
}

static void spoil_destination(const Transfer *transfer)
{
    set_ends(transfer->to, ~transfer->ends[0], ~transfer->ends[1]);
}

static void launch_write(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    renew_source(task, transfer);
    cla_buffer_enqueue_write(task, transfer->to, transfer->from);
    cla_steps_finish(task);
}

static void launch_both(ClaTask *task, gpointer state)
{
    Transfer *transfers = state;

    renew_source(task, &transfers[0]);
    spoil_destination(&transfers[1]);
    cla_buffer_exchange(task, transfers[0].to, transfers[0].from, transfers[1].to,
                        transfers[1].from);
}

static void launch_copy(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    if (transfer->inverted)
        invert_ends(transfer);
    transfer->inverted = FALSE;
    cla_buffer_enqueue_copy(task, transfer->to, transfer->from);
    cla_steps_finish(task);
}

static void launch_read(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    spoil_destination(transfer);
    cla_buffer_enqueue_read(task, transfer->from, transfer->to);
    cla_steps_finish(task);
}

static void launch_map(ClaTask *task, gpointer state)
{
    Transfer *transfer = state;

    spoil_destination(transfer);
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

static const char *confirm_both(ClaTask *task, gpointer state)
{
    Transfer *transfers = state;
    const char *fault = confirm(task, &transfers[1]);

    return fault ? fault : confirm(task, &transfers[0]);
}

static const char *confirm_copy(ClaTask *task, gpointer state)
{
    const char *fault = confirm(task, state);

    cla_steps_enqueue(task);
    cla_steps_finish(task);
    cla_steps_account(task);
    ((Transfer *) state)->inverted = TRUE;
    return fault;
}

static gboolean compare_bytes(gpointer data, gsize first, gsize count)
{
    Piece *piece = data;
    guint8 right[SHARE];

    draw_bytes(NULL, piece->first + first, count, right);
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

        Piece piece = {first, cla_buffer_read(task, transfer->to, first, count), is_end};
        if (piece.bytes && !is_end)
            cla_parallel_run(compare_bytes, &piece, count, SHARE);
        if (piece.bytes && piece.differs)
            name_wrong_byte(task, transfer, &piece, count);
    }
}

static void verify_both(ClaTask *task, gpointer state)
{
    Transfer *transfers = state;

    verify(task, &transfers[0]);
    verify(task, &transfers[1]);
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

#define SIZES_FROM(least)                                                                          \
    {                                                                                              \
        .label = N_("bytes"), .unit = "bytes", .first = (least), .last = 1 << 30, .factor = 4,     \
        .cpu_size = 1 << 26, .gpu_size = 1 << 28, .simulator_size = 1 << 16, .growth = 1           \
    }

static const ClaSizeAxis size_axis = SIZES_FROM(1 << 12);

/* Smaller ones would only show the cost of a command again. */
static const ClaSizeAxis bulk_axis = SIZES_FROM(1 << 22);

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
    .shows_all_cases = TRUE,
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
    .shows_all_cases = TRUE,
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

const ClaBenchmark cla_transfer_both = {
    .name = "transfer.both",
    .title = N_("Both ways at once"),
    .summary = N_("Writes one buffer and reads another in two queues, with pinned host memory."),
    .unit = "GB/s",
    .rank = CLA_RANK_STANDARD,
    .size_axis = &bulk_axis,
    .method = &(const ClaMethod){.state_size = 2 * sizeof(Transfer),
                                 .prepare = prepare_both,
                                 .launch = launch_both,
                                 .confirm = confirm_both,
                                 .verify = verify_both},
};

const ClaBenchmark cla_transfer_copy = {
    .name = "transfer.copy",
    .title = N_("Copy on the device"),
    .summary = N_("Has the SDK copy one buffer to another, and counts both reading and writing."),
    .unit = "GB/s",
    .rank = CLA_RANK_STANDARD,
    .size_axis = &bulk_axis,
    .method = &(const ClaMethod){.state_size = sizeof(Transfer),
                                 .prepare = prepare_copy,
                                 .launch = launch_copy,
                                 .confirm = confirm_copy,
                                 .verify = verify},
};
