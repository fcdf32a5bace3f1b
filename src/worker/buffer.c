#include "worker/buffer.h"

#include "core/memory.h"
#include "worker/channel.h"
#include "worker/code.h"

#include <string.h>
#include <unistd.h>

#define POISON 0xFF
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

static void poison(ClaTask *task, ClaBuffer *buffer)
{
    gsize size = MIN(bytes_of(buffer), POISON_CHUNK);
    gsize step = size / cla_element_size(buffer->element);
    g_autofree char *chunk = memset(g_malloc(size), POISON, size);

    for (gsize first = 0; first < buffer->count; first += step)
        cla_buffer_write(task, buffer, first, MIN(step, buffer->count - first), chunk);
}

ClaBuffer *cla_buffer_new(ClaTask *task, ClaElement element, gsize count, guint flags)
{
    ClaBuffer *buffer = g_new(ClaBuffer, 1);

    *buffer = (ClaBuffer){.element = element, .count = count, .flags = flags};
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
    if (buffer->host) {
        memcpy(buffer->host + first * size, data, count * size);
        return;
    }
    /* Drivers allocate lazily, so a lack of memory may show only when a write has finished. */
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    if (CLA_CALL(task->attempt, clEnqueueWriteBuffer, task->session->queue, buffer->handle, CL_TRUE,
                 first * size, count * size, data, 0, NULL, NULL))
        CLA_CALL(task->attempt, clFinish, task->session->queue);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

void cla_buffer_read(ClaTask *task, const ClaBuffer *buffer, gsize first, gsize count, void *data)
{
    gsize size = cla_element_size(buffer->element);

    if (!cla_task_ok(task))
        return;
    if (buffer->host) {
        memcpy(data, buffer->host + first * size, count * size);
        return;
    }
    cla_channel_enter(CLA_STAGE_VERIFY);
    CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_TRUE,
             first * size, count * size, data, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
}

void cla_buffer_enqueue_write(ClaTask *task, ClaBuffer *buffer, const ClaBuffer *from)
{
    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clEnqueueWriteBuffer, task->session->queue, buffer->handle,
                 CL_FALSE, 0, bytes_of(buffer), from->host, 0, NULL, NULL);
}

void cla_buffer_enqueue_read(ClaTask *task, const ClaBuffer *buffer, ClaBuffer *to)
{
    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clEnqueueReadBuffer, task->session->queue, buffer->handle, CL_FALSE,
                 0, bytes_of(buffer), to->host, 0, NULL, NULL);
}

const void *cla_buffer_map(ClaTask *task, const ClaBuffer *buffer)
{
    return map(task, buffer, CL_MAP_READ);
}

static void unmap(ClaTask *task, const ClaBuffer *buffer, const void *mapped, ClaAttempt *outcome)
{
    CLA_CALL(outcome, clEnqueueUnmapMemObject, task->session->queue, buffer->handle,
             (void *) mapped, 0, NULL, NULL);
}

void cla_buffer_unmap(ClaTask *task, const ClaBuffer *buffer, const void *mapped)
{
    unmap(task, buffer, mapped, task->attempt);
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
