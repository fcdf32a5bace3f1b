#include "worker/buffer.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"
#include "worker/clock.h"
#include "worker/staging.h"

#include <string.h>
#include <unistd.h>

#define POISON_SEED_BYTES (1 << 20)

/* A smaller buffer costs nothing to make again. */
#define LEAST_POOLED_BYTES (1 << 20)
#define SPARE_DIVISOR 64

/* OpenCL has no empty buffers. */
static gsize bytes_of(const ClaBuffer *buffer)
{
    return MAX(buffer->count, 1) * cla_scalar_size(buffer->element);
}

static void *map(ClaTask *task, const ClaBuffer *buffer, cl_map_flags access, gsize size)
{
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task))
        return NULL;
    void *mapped = clEnqueueMapBuffer(task->session->queue, buffer->handle, CL_TRUE, access, 0,
                                      size, 0, NULL, NULL, &code);
    return cla_cl_error_check(task->attempt, "clEnqueueMapBuffer", code) ? mapped : NULL;
}

static void put(ClaTask *task, ClaBuffer *buffer, gsize offset, gsize size, const void *data)
{
    if (buffer->host) {
        memcpy(buffer->host + offset, data, size);
        return;
    }
    /* Drivers allocate lazily, so a lack of memory may show only when a write has finished. */
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    if (CLA_CALL(task->attempt, clEnqueueWriteBuffer, task->session->queue, buffer->handle, CL_TRUE,
                 offset, size, data, 0, NULL, NULL))
        CLA_CALL(task->attempt, clFinish, task->session->queue);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

static void *stage(ClaTask *task, gsize size)
{
    void *room = cla_task_ok(task) ? cla_staging_get(size) : NULL;

    if (!room)
        cla_task_fail(task, CLA_STATUS_SKIPPED, "Too little memory is free to move the data.");
    return room;
}

static void fill(ClaTask *task, ClaBuffer *buffer, gsize offset, gsize size, int byte)
{
    if (buffer->host) {
        memset(buffer->host + offset, byte, size);
        return;
    }

    gsize piece = MIN(size, cla_staging_piece());
    void *bytes = stage(task, piece);

    if (bytes)
        memset(bytes, byte, piece);
    for (gsize done = 0; done < size && cla_task_ok(task); done += piece)
        put(task, buffer, offset + done, MIN(piece, size - done), bytes);
}

static gboolean is_poolable(const ClaBuffer *buffer)
{
    return !(buffer->flags & (CLA_BUFFER_PINNED | CLA_BUFFER_HOST)) &&
           bytes_of(buffer) >= LEAST_POOLED_BYTES;
}

static gboolean take_from_pool(ClaBuffer *buffer)
{
    ClaPooledBuffer pooled = {0};

    if (!is_poolable(buffer))
        return FALSE;
    if (buffer->contents.seed && !(buffer->flags & CLA_BUFFER_CHANGES))
        pooled = cla_buffer_pool_take_filled(bytes_of(buffer), buffer->contents);
    buffer->filled = pooled.handle != NULL;
    if (!buffer->filled)
        pooled = cla_buffer_pool_take_empty(bytes_of(buffer) + buffer->guard);
    buffer->handle = pooled.handle;
    buffer->capacity = pooled.capacity;
    return buffer->handle != NULL;
}

/* With a little to spare, it will also hold the next job's padded version of the same data. */
static gsize choose_capacity(const ClaTask *task, const ClaBuffer *buffer)
{
    gsize needed = bytes_of(buffer) + buffer->guard;
    gsize roomy = needed + needed / SPARE_DIVISOR;

    if (!task->job->shares || !is_poolable(buffer))
        return needed;
    return (gint64) roomy <= task->device->max_allocation_bytes ? roomy : needed;
}

/* A simulator finds overruns itself, and a user's kernel gets the buffers that its test gives. */
static gsize choose_guard(const ClaTask *task, const ClaBuffer *buffer)
{
    if (task->device->device_type == CLA_DEVICE_SIMULATOR || task->job->kernel_file)
        return 0;
    if ((gint64) bytes_of(buffer) + CLA_GUARD_BYTES > task->device->max_allocation_bytes)
        return 0;
    return CLA_GUARD_BYTES;
}

static void create(ClaTask *task, ClaBuffer *buffer)
{
    cl_mem_flags pinned = buffer->flags & CLA_BUFFER_PINNED ? CL_MEM_ALLOC_HOST_PTR : 0;
    gsize size = buffer->capacity = choose_capacity(task, buffer);
    cl_int code = CL_SUCCESS;

    if (!pinned && (buffer->flags & CLA_BUFFER_HOST)) {
        buffer->host = cla_task_keep(task, g_aligned_alloc(1, size, getpagesize()), g_aligned_free);
        return;
    }
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    buffer->handle =
        clCreateBuffer(task->session->context, CL_MEM_READ_WRITE | pinned, size, NULL, &code);
    if (!cla_cl_error_check(task->attempt, "clCreateBuffer", code))
        buffer->handle = NULL;
    else if (buffer->flags & CLA_BUFFER_HOST)
        buffer->host = map(task, buffer, CL_MAP_READ | CL_MAP_WRITE, size);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

static void allocate(ClaTask *task, ClaBuffer *buffer)
{
    buffer->guard = choose_guard(task, buffer);
    CLA_TRACE(ALLOCATE, buffer->number, bytes_of(buffer), (buffer->flags & CLA_BUFFER_PINNED) != 0,
              (buffer->flags & CLA_BUFFER_HOST) != 0, buffer->guard);
    if (!task->device->unified_memory)
        cla_staging_pin(task->session->context, task->session->queue);
    if (!take_from_pool(buffer))
        create(task, buffer);
    fill(task, buffer, bytes_of(buffer), buffer->guard, CLA_GUARD_VALUE);
}

/* Sends a little, and has the device double that until the buffer is full. */
static void poison_on_device(ClaTask *task, ClaBuffer *buffer)
{
    cl_command_queue queue = task->session->queue;
    gsize size = bytes_of(buffer);

    fill(task, buffer, 0, POISON_SEED_BYTES, CLA_POISON_BYTE);
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    for (gsize done = POISON_SEED_BYTES; done < size && cla_task_ok(task); done *= 2)
        CLA_CALL(task->attempt, clEnqueueCopyBuffer, queue, buffer->handle, buffer->handle, 0, done,
                 MIN(done, size - done), 0, NULL, NULL);
    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clFinish, queue);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

static void poison(ClaTask *task, ClaBuffer *buffer)
{
    CLA_TRACE(POISON, buffer->number);
    if (!task->device->unified_memory && !buffer->host && bytes_of(buffer) > POISON_SEED_BYTES)
        poison_on_device(task, buffer);
    else
        fill(task, buffer, 0, bytes_of(buffer), CLA_POISON_BYTE);
}

ClaBuffer *cla_buffer_new_bare(ClaTask *task, ClaScalar element, gsize count)
{
    ClaBuffer buffer = {element, count, .number = cla_trace_number()};

    g_ptr_array_add(task->buffers, g_memdup2(&buffer, sizeof buffer));
    return task->buffers->pdata[task->buffers->len - 1];
}

ClaBuffer *cla_buffer_new_random(ClaTask *task, ClaScalar element, gsize count, guint flags,
                                 ClaContents contents)
{
    ClaBuffer *buffer = cla_buffer_new_bare(task, element, count);

    buffer->flags = flags;
    buffer->contents = contents;
    if (cla_task_ok(task))
        allocate(task, buffer);
    if (cla_task_ok(task) && contents.seed)
        CLA_TRACE(RANDOM, buffer->number, cla_scalar_size(element), contents.seed, contents.digits);
    return buffer;
}

ClaBuffer *cla_buffer_new(ClaTask *task, ClaScalar element, gsize count, guint flags)
{
    ClaBuffer *buffer = cla_buffer_new_random(task, element, count, flags, (ClaContents){0});

    if (cla_task_ok(task) && (flags & CLA_BUFFER_OUTPUT))
        poison(task, buffer);
    return buffer;
}

void *cla_buffer_stage(ClaTask *task, const ClaBuffer *buffer, gsize count)
{
    return stage(task, count * cla_scalar_size(buffer->element));
}

void cla_buffer_write(ClaTask *task, ClaBuffer *buffer, gsize first, gsize count, const void *data)
{
    gsize size = cla_scalar_size(buffer->element);

    if (!cla_task_ok(task) || count == 0)
        return;
    if (!buffer->contents.seed)
        CLA_TRACE_WITH(WRITE, NULL, data, count * size, buffer->number, first * size, count * size);
    put(task, buffer, first * size, count * size, data);
}

void cla_buffer_rewrite(ClaTask *task, ClaBuffer *buffer, const ClaBuffer *original,
                        const void *data)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE(REWRITE, buffer->number, original->number);
    put(task, buffer, 0, bytes_of(buffer), data);
}

static const void *read_bytes(ClaTask *task, const ClaBuffer *buffer, gsize offset, gsize size)
{
    if (!cla_task_ok(task))
        return NULL;
    if (buffer->host)
        return buffer->host + offset;

    char *bytes = stage(task, size);
    if (!bytes)
        return NULL;
    cla_channel_enter(CLA_STAGE_VERIFY);
    CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_TRUE,
             offset, size, bytes, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    if (!cla_guard_is_intact(bytes + size))
        cla_task_fail(
            task, CLA_STATUS_WRONG,
            "clEnqueueReadBuffer wrote past the end of the %zu bytes that it was to read.", size);
    return cla_task_ok(task) ? bytes : NULL;
}

const void *cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count)
{
    gsize size = cla_scalar_size(buffer->element);

    if (!cla_task_ok(task))
        return NULL;
    task->last_read = buffer;
    CLA_TRACE(READ, buffer->number, first * size, count * size);
    return read_bytes(task, buffer, first * size, count * size);
}

void cla_buffer_expect(ClaTask *task, gsize offset, ClaScalar scalar, long double expected,
                       long double tolerance)
{
    /* An expected real may lie between two of its type. */
    ClaScalar exact = cla_scalar_is_real(scalar) ? CLA_SCALAR_DOUBLE : scalar;
    g_autofree char *value = cla_scalar_format(exact, expected);
    g_autofree char *text = g_strdup_printf("%s %.17Lg", value, tolerance);

    CLA_TRACE_WITH(EXPECT, text, NULL, 0, ((const ClaBuffer *) task->last_read)->number, offset,
                   scalar);
}

void cla_buffer_expect_element(ClaTask *task, gsize index, double expected, double tolerance)
{
    ClaScalar scalar = ((const ClaBuffer *) task->last_read)->element;

    cla_buffer_expect(task, index * cla_scalar_size(scalar), scalar, expected, tolerance);
}

void cla_buffer_expect_arrival(ClaTask *task, const ClaBuffer *buffer, gsize index, double expected)
{
    const ClaBuffer *on_host =
        cla_buffer_new(task, buffer->element, buffer->count, CLA_BUFFER_HOST);

    CLA_TRACE(FETCH, on_host->number, buffer->number);
    CLA_TRACE_BARE(FINISH);
    if (cla_buffer_read(task, on_host, 0, on_host->count))
        cla_buffer_expect_element(task, index, expected, 0);
}

void cla_buffer_enqueue_write(ClaTask *task, ClaBuffer *buffer, const ClaBuffer *from)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE(SEND, buffer->number, from->number);
    CLA_CALL(task->attempt, clEnqueueWriteBuffer, task->session->queue, buffer->handle, CL_FALSE, 0,
             bytes_of(buffer), from->host, 0, NULL, NULL);
}

void cla_buffer_enqueue_read(ClaTask *task, const ClaBuffer *buffer, ClaBuffer *to)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE(FETCH, to->number, buffer->number);
    CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_FALSE, 0,
             bytes_of(buffer), to->host, 0, NULL, NULL);
}

void cla_buffer_enqueue_copy(ClaTask *task, ClaBuffer *to, const ClaBuffer *from)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE(COPY, to->number, from->number);
    CLA_CALL(task->attempt, clEnqueueCopyBuffer, task->session->queue, from->handle, to->handle, 0,
             0, bytes_of(to), 0, NULL, NULL);
}

void cla_buffer_exchange(ClaTask *task, ClaBuffer *to_device, const ClaBuffer *from_host,
                         ClaBuffer *to_host, const ClaBuffer *from_device)
{
    cl_command_queue first = task->session->queue;

    if (!cla_task_ok(task))
        return;
    CLA_TRACE(EXCHANGE, to_device->number, from_host->number, to_host->number, from_device->number);

    cl_command_queue second = cla_session_second_queue(task->session, task->attempt);
    if (second &&
        CLA_CALL(task->attempt, clEnqueueWriteBuffer, first, to_device->handle, CL_FALSE, 0,
                 bytes_of(to_device), from_host->host, 0, NULL, NULL) &&
        CLA_CALL(task->attempt, clFlush, first) &&
        CLA_CALL(task->attempt, clEnqueueReadBuffer, second, from_device->handle, CL_FALSE, 0,
                 bytes_of(to_host), to_host->host, 0, NULL, NULL) &&
        CLA_CALL(task->attempt, clFinish, second))
        CLA_CALL(task->attempt, clFinish, first);
}

const void *cla_buffer_enqueue_staged_read(ClaTask *task, const ClaBuffer *buffer)
{
    /* NVIDIA's SDK would take 0.2 ms over this if the memory were not page-locked. */
    void *bytes = stage(task, bytes_of(buffer));

    if (!bytes)
        return NULL;
    memset(bytes, CLA_POISON_BYTE, bytes_of(buffer));
    CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_FALSE, 0,
             bytes_of(buffer), bytes, 0, NULL, NULL);
    return bytes;
}

void cla_buffer_enqueue_read_ends(ClaTask *task, const ClaBuffer *buffer, guint8 *ends)
{
    for (gsize end = 0; end < 2 && cla_task_ok(task); end++)
        CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_FALSE,
                 end * (bytes_of(buffer) - 1), 1, &ends[end], 0, NULL, NULL);
}

static void unmap(ClaTask *task, const ClaBuffer *buffer, const void *mapped, ClaAttempt *outcome)
{
    CLA_CALL(outcome, clEnqueueUnmapMemObject, task->session->queue, buffer->handle,
             (void *) mapped, 0, NULL, NULL);
}

double cla_buffer_read_mapped(ClaTask *task, const ClaBuffer *buffer, ClaBuffer *to)
{
    if (!cla_task_ok(task))
        return 0;
    CLA_TRACE(MAP, to->number, buffer->number);

    double start = cla_clock_now();
    const void *mapped = map(task, buffer, CL_MAP_READ, bytes_of(buffer));
    double seconds = cla_clock_now() - start;

    if (!mapped)
        return 0;
    memcpy(to->host, mapped, bytes_of(to));
    unmap(task, buffer, mapped, task->attempt);
    return seconds;
}

void cla_buffers_poison(ClaTask *task)
{
    for (guint i = 0; i < task->buffers->len && cla_task_ok(task); i++) {
        ClaBuffer *buffer = task->buffers->pdata[i];

        if (buffer->flags & CLA_BUFFER_OUTPUT)
            poison(task, buffer);
    }
}

static void check_guard(ClaTask *task, const ClaBuffer *buffer)
{
    const guint8 *guard = read_bytes(task, buffer, bytes_of(buffer), buffer->guard);
    gsize place = 0;

    if (!guard || cla_guard_is_intact(guard))
        return;
    while (guard[place] == CLA_GUARD_VALUE)
        place++;
    task->last_read = buffer;
    CLA_TRACE(READ, buffer->number, bytes_of(buffer), buffer->guard);
    cla_buffer_expect(task, bytes_of(buffer) + place, CLA_SCALAR_UCHAR, CLA_GUARD_VALUE, 0);
    cla_task_fail(task, CLA_STATUS_WRONG, "It wrote past the end of a buffer of %zu bytes.",
                  bytes_of(buffer));
}

void cla_buffers_check_guards(ClaTask *task)
{
    for (guint i = 0; i < task->buffers->len; i++)
        if (((const ClaBuffer *) task->buffers->pdata[i])->guard)
            check_guard(task, task->buffers->pdata[i]);
}

void cla_buffers_release(ClaTask *task, ClaAttempt *outcome)
{
    gboolean keeping = task->job->shares && cla_task_ok(task);

    CLA_TRACE_BARE(RELEASE);
    if (!keeping)
        cla_buffer_pool_release(outcome);
    for (guint i = 0; i < task->buffers->len; i++) {
        const ClaBuffer *buffer = task->buffers->pdata[i];

        if (!buffer->handle)
            continue;
        if (keeping && is_poolable(buffer)) {
            ClaPooledBuffer pooled = {buffer->handle, buffer->capacity, .used = bytes_of(buffer)};

            if (!(buffer->flags & CLA_BUFFER_CHANGES))
                pooled.contents = buffer->contents;
            cla_buffer_pool_add(pooled);
            continue;
        }
        if (buffer->host) {
            unmap(task, buffer, buffer->host, outcome);
            CLA_CALL(outcome, clFinish, task->session->queue);
        }
        CLA_CALL(outcome, clReleaseMemObject, buffer->handle);
    }
    g_ptr_array_set_size(task->buffers, 0);
}
