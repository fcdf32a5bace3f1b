#include "worker/region.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"

ClaBuffer *cla_region_new_sub_buffer(ClaTask *task, const ClaBuffer *parent, gsize first,
                                     gsize count)
{
    ClaBuffer *part = cla_buffer_new_bare(task, parent->element, count);
    gsize size = cla_scalar_size(parent->element);
    cl_buffer_region region = {first * size, count * size};
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task))
        return part;
    CLA_TRACE(SUB_BUFFER, part->number, parent->number, region.origin, region.size);
    cla_channel_enter(CLA_STAGE_ALLOCATE);

    cl_mem handle = clCreateSubBuffer(parent->handle, CL_MEM_READ_WRITE,
                                      CL_BUFFER_CREATE_TYPE_REGION, &region, &code);
    if (cla_cl_error_check(task->attempt, "clCreateSubBuffer", code))
        part->handle = handle;
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    return part;
}

#define THREE(values) (values)[0], (values)[1], (values)[2]
#define PITCHES(corner) (corner)->row_pitch, (corner)->slice_pitch

void cla_region_enqueue_copy(ClaTask *task, const ClaBuffer *to, const ClaBuffer *from,
                             const ClaRectangle *rectangle)
{
    cl_command_queue queue = task->session->queue;
    const ClaCorner *target = &rectangle->to;
    const ClaCorner *source = &rectangle->from;

    if (!cla_task_ok(task))
        return;
    CLA_TRACE(RECTANGLE, to->number, from->number, THREE(target->origin), PITCHES(target),
              THREE(source->origin), PITCHES(source), THREE(rectangle->size));
    if (from->host)
        CLA_CALL(task->attempt, clEnqueueWriteBufferRect, queue, to->handle, CL_FALSE,
                 target->origin, source->origin, rectangle->size, PITCHES(target), PITCHES(source),
                 from->host, 0, NULL, NULL);
    else if (to->host)
        CLA_CALL(task->attempt, clEnqueueReadBufferRect, queue, from->handle, CL_FALSE,
                 source->origin, target->origin, rectangle->size, PITCHES(source), PITCHES(target),
                 to->host, 0, NULL, NULL);
    else
        CLA_CALL(task->attempt, clEnqueueCopyBufferRect, queue, from->handle, to->handle,
                 source->origin, target->origin, rectangle->size, PITCHES(source), PITCHES(target),
                 0, NULL, NULL);
}
