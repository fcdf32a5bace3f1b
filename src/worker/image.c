#include "worker/image.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"

#define ORIGIN ((const size_t[]){0, 0, 0})
#define WHOLE(image) ((const size_t[]){(image).width, (image).height, 1})

ClaImage cla_image_new(ClaTask *task, const ClaBuffer *pixels, gsize width, cl_channel_type type,
                       cl_mem_flags access)
{
    ClaImage image = {cla_buffer_new_bare(task, CLA_SCALAR_UINT, pixels->count), width,
                      pixels->count / width};
    cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, .image_width = width,
                           .image_height = image.height};
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task))
        return image;
    CLA_TRACE(IMAGE, image.memory->number, pixels->number, width, image.height, type, access);
    cla_channel_enter(CLA_STAGE_ALLOCATE);

    cl_mem handle = clCreateImage(task->session->context, access, &(cl_image_format){CL_RGBA, type},
                                  &shape, NULL, &code);
    if (!cla_cl_error_check(task->attempt, "clCreateImage", code))
        return image;
    image.memory->handle = handle;
    CLA_CALL(task->attempt, clEnqueueWriteImage, task->session->queue, handle, CL_TRUE, ORIGIN,
             WHOLE(image), 0, 0, pixels->host, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    return image;
}

void cla_image_read(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE(READ_IMAGE, pixels->number, image->memory->number, image->width, image->height);
    cla_channel_enter(CLA_STAGE_VERIFY);
    CLA_CALL(task->attempt, clEnqueueReadImage, task->session->queue, image->memory->handle,
             CL_TRUE, ORIGIN, WHOLE(*image), 0, 0, pixels->host, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
}
