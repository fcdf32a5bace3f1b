#include "worker/buffer.h"

#include "core/memory.h"
#include "worker/channel.h"
#include "worker/code.h"
#include "worker/timing.h"
#include "worker/trace.h"

#include <string.h>
#include <unistd.h>

#define POISON_BYTE 0xFF
#define POISON_CHUNK (1 << 20)

/* The rest is for the driver, the desktop and other programs. */
#define USABLE_SHARE 0.8

gsize cla_element_size(ClaElement element)
{
    static const gsize sizes[] = {sizeof(cl_uchar), sizeof(cl_uint), sizeof(cl_float),
                                  sizeof(cl_double)};

    return sizes[element];
}

static void require(ClaTask *task, double bytes, double limit, const char *what)
{
    if (bytes <= limit)
        return;

    g_autofree char *needed = g_format_size((guint64) MIN(bytes, 1e19));
    g_autofree char *offered = g_format_size((guint64) limit);
    cla_task_fail(task, CLA_STATUS_SKIPPED, "Too large: it needs %s %s, and %s can be had.", needed,
                  what, offered);
}

gboolean cla_buffers_reserve(ClaTask *task, ClaNeeds needs)
{
    const ClaContext *device = task->device;

    require(task, needs.largest_count * cla_element_size(needs.largest_element),
            device->max_allocation_bytes, "of device memory in one buffer");
    require(task, needs.device_bytes, USABLE_SHARE * device->memory_bytes, "of device memory");
    require(task, needs.host_bytes + (device->unified_memory ? needs.device_bytes : 0),
            USABLE_SHARE * cla_memory_available(), "of host memory");
    /* Kernels index with 32 bits, and step past the end before they stop. */
    if (needs.largest_element != CLA_ELEMENT_BYTE && needs.largest_count > G_MAXINT32)
        cla_task_fail(task, CLA_STATUS_SKIPPED, "Too large: it is beyond 32-bit indices.");
    return cla_task_ok(task);
}

/* OpenCL has no empty buffers. */
static gsize bytes_of(const ClaBuffer *buffer)
{
    return MAX(buffer->count, 1) * cla_element_size(buffer->element);
}

static void *map(ClaTask *task, const ClaBuffer *buffer, cl_map_flags access)
{
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task))
        return NULL;
    void *mapped = clEnqueueMapBuffer(task->session->queue, buffer->handle, CL_TRUE, access, 0,
                                      bytes_of(buffer), 0, NULL, NULL, &code);
    return cla_code_check(task->attempt, "clEnqueueMapBuffer", code) ? mapped : NULL;
}

static void allocate(ClaTask *task, ClaBuffer *buffer)
{
    cl_mem_flags pinned = buffer->flags & CLA_BUFFER_PINNED ? CL_MEM_ALLOC_HOST_PTR : 0;
    cl_int code = CL_SUCCESS;

    CLA_TRACE(ALLOCATE, buffer->number, bytes_of(buffer), pinned != 0,
              (buffer->flags & CLA_BUFFER_HOST) != 0);
    if (!pinned && (buffer->flags & CLA_BUFFER_HOST)) {
        buffer->host = cla_task_keep(task, g_aligned_alloc(1, bytes_of(buffer), getpagesize()),
                                     g_aligned_free);
        return;
    }
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    buffer->handle = clCreateBuffer(task->session->context, CL_MEM_READ_WRITE | pinned,
                                    bytes_of(buffer), NULL, &code);
    if (!cla_code_check(task->attempt, "clCreateBuffer", code))
        buffer->handle = NULL;
    else if (buffer->flags & CLA_BUFFER_HOST)
        buffer->host = map(task, buffer, CL_MAP_READ | CL_MAP_WRITE);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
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

static void poison(ClaTask *task, ClaBuffer *buffer)
{
    gsize total = bytes_of(buffer);
    gsize size = MIN(total, POISON_CHUNK);
    g_autofree char *chunk = memset(g_malloc(size), POISON_BYTE, size);

    CLA_TRACE(POISON, buffer->number);
    for (gsize offset = 0; offset < total && cla_task_ok(task); offset += size)
        put(task, buffer, offset, MIN(size, total - offset), chunk);
}

ClaBuffer *cla_buffer_new(ClaTask *task, ClaElement element, gsize count, guint flags)
{
    ClaBuffer *buffer = g_new(ClaBuffer, 1);

    *buffer = (ClaBuffer){
        .element = element, .count = count, .flags = flags, .number = cla_trace_number()};
    g_ptr_array_add(task->buffers, buffer);
    if (cla_task_ok(task))
        allocate(task, buffer);
    if (cla_task_ok(task) && (flags & CLA_BUFFER_OUTPUT))
        poison(task, buffer);
    return buffer;
}

void cla_buffer_write(ClaTask *task, ClaBuffer *buffer, gsize first, gsize count, const void *data)
{
    gsize size = cla_element_size(buffer->element);

    if (!cla_task_ok(task) || count == 0)
        return;
    if (!buffer->random)
        CLA_TRACE_WITH(WRITE, NULL, data, count * size, buffer->number, first * size, count * size);
    put(task, buffer, first * size, count * size, data);
}

void cla_buffer_declare_random(ClaBuffer *buffer, guint64 seed, guint64 digits)
{
    buffer->random = TRUE;
    if (buffer->handle || buffer->host)
        CLA_TRACE(RANDOM, buffer->number, cla_element_size(buffer->element), seed, digits);
}

void cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count, void *data)
{
    gsize size = cla_element_size(buffer->element);

    if (!cla_task_ok(task))
        return;
    task->last_read = buffer;
    CLA_TRACE(READ, buffer->number, first * size, count * size);
    if (buffer->host) {
        memcpy(data, buffer->host + first * size, count * size);
        return;
    }
    cla_channel_enter(CLA_STAGE_VERIFY);
    CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_TRUE,
             first * size, count * size, data, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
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
    static const ClaScalar scalars[] = {CLA_SCALAR_UCHAR, CLA_SCALAR_UINT, CLA_SCALAR_FLOAT,
                                        CLA_SCALAR_DOUBLE};
    ClaScalar scalar = scalars[((const ClaBuffer *) task->last_read)->element];

    cla_buffer_expect(task, index * cla_scalar_size(scalar), scalar, expected, tolerance);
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

    double start = cla_timing_now();
    const void *mapped = map(task, buffer, CL_MAP_READ);
    double middle = cla_timing_now();

    if (!mapped)
        return 0;
    memcpy(to->host, mapped, bytes_of(to));

    double end = cla_timing_now();
    unmap(task, buffer, mapped, task->attempt);
    return (middle - start) / (end - middle);
}

void cla_buffers_poison(ClaTask *task)
{
    for (guint i = 0; i < task->buffers->len && cla_task_ok(task); i++) {
        ClaBuffer *buffer = task->buffers->pdata[i];

        if (buffer->flags & CLA_BUFFER_OUTPUT)
            poison(task, buffer);
    }
}

void cla_buffers_release(ClaTask *task, ClaAttempt *outcome)
{
    CLA_TRACE_BARE(RELEASE);
    for (guint i = 0; i < task->buffers->len; i++) {
        const ClaBuffer *buffer = task->buffers->pdata[i];

        if (buffer->handle && buffer->host) {
            unmap(task, buffer, buffer->host, outcome);
            CLA_CALL(outcome, clFinish, task->session->queue);
        }
        if (buffer->handle)
            CLA_CALL(outcome, clReleaseMemObject, buffer->handle);
    }
}
