#include "worker/image.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"

#define ORIGIN ((const size_t[]){0, 0, 0})
#define MAX_FORMATS 1024

gboolean cla_image_is_offered(ClaTask *task, const ClaImageShape *shape, cl_mem_flags access)
{
    cl_image_format formats[MAX_FORMATS];
    cl_uint count = 0;

    if (!cla_task_ok(task) || !task->abilities->images)
        return FALSE;
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    clGetSupportedImageFormats(task->session->context, access, shape->type, MAX_FORMATS, formats,
                               &count);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    for (guint i = 0; i < MIN(count, MAX_FORMATS); i++)
        if (memcmp(&formats[i], &shape->format, sizeof shape->format) == 0)
            return TRUE;
    return FALSE;
}

static cl_image_desc describe(const ClaImageShape *shape)
{
    cl_image_desc description = {shape->type, .image_width = shape->sides[0]};

    if (shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        description.image_array_size = shape->sides[1];
    else if (shape->type != CL_MEM_OBJECT_IMAGE1D && shape->type != CL_MEM_OBJECT_IMAGE1D_BUFFER)
        description.image_height = shape->sides[1];
    if (shape->type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        description.image_array_size = shape->sides[2];
    if (shape->type == CL_MEM_OBJECT_IMAGE3D)
        description.image_depth = shape->sides[2];
    return description;
}

static void upload(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels)
{
    if (!cla_task_ok(task))
        return;
    cla_channel_enter(CLA_STAGE_ALLOCATE);
    CLA_CALL(task->attempt, clEnqueueWriteImage, task->session->queue, image->memory->handle,
             CL_TRUE, ORIGIN, image->shape.sides, 0, 0, pixels->host, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

ClaImage cla_image_new_shaped(ClaTask *task, const ClaBuffer *pixels, const ClaImageShape *shape,
                              cl_mem_flags access)
{
    ClaImage image = {cla_buffer_new_bare(task, CLA_SCALAR_UINT, 1), *shape, access};
    cl_image_desc description = describe(shape);
    gboolean is_view = shape->type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
    cl_int code = CL_SUCCESS;

    description.buffer = is_view ? pixels->handle : NULL;
    if (!cla_task_ok(task))
        return image;
    CLA_TRACE(IMAGE, image.memory->number, pixels->number, shape->sides[0], shape->sides[1],
              shape->format.image_channel_data_type, access, shape->sides[2],
              shape->format.image_channel_order, shape->type);
    cla_channel_enter(CLA_STAGE_ALLOCATE);

    cl_mem handle =
        clCreateImage(task->session->context, access, &shape->format, &description, NULL, &code);
    if (code == CL_INVALID_IMAGE_SIZE && task->job->kernel_file)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device has no images of this size.");
    if (!cla_cl_error_check(task->attempt, "clCreateImage", code))
        return image;
    image.memory->handle = handle;
    if (is_view)
        cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    else
        upload(task, &image, pixels);
    return image;
}

ClaImage cla_image_new(ClaTask *task, const ClaBuffer *pixels, gsize width, cl_channel_type type,
                       cl_mem_flags access)
{
    return cla_image_new_shaped(
        task, pixels,
        &(ClaImageShape){CL_MEM_OBJECT_IMAGE2D, {CL_RGBA, type}, {width, pixels->count / width, 1}},
        access);
}

void cla_image_require_view(ClaTask *task, gsize pixels)
{
    size_t most = 0;

    if (task->abilities->images && task->abilities->language_version >= 12)
        clGetDeviceInfo(task->abilities->id, CL_DEVICE_IMAGE_MAX_BUFFER_SIZE, sizeof most, &most,
                        NULL);
    if (pixels > most)
        cla_task_misfit(task, "pixels in an image of a buffer", (gint64) pixels, (gint64) most);
}

ClaBuffer *cla_image_new_view(ClaTask *task, const ClaBuffer *buffer)
{
    gsize pixels = buffer->count * cla_scalar_size(buffer->element) / CLA_VIEW_PIXEL_BYTES;
    ClaImageShape shape = {
        CL_MEM_OBJECT_IMAGE1D_BUFFER, {CL_RGBA, CL_UNSIGNED_INT32}, {MAX(pixels, 1), 1, 1}};

    /* OpenCL has no empty images. */
    if (pixels == 0)
        buffer = cla_buffer_new(task, CLA_SCALAR_UCHAR, CLA_VIEW_PIXEL_BYTES, 0);
    cla_image_require_view(task, pixels);
    return cla_image_new_shaped(task, buffer, &shape, CL_MEM_READ_ONLY).memory;
}

void cla_image_write(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels)
{
    const gsize *sides = image->shape.sides;

    if (!cla_task_ok(task))
        return;
    CLA_TRACE(WRITE_IMAGE, pixels->number, image->memory->number, sides[0], sides[1], sides[2]);
    upload(task, image, pixels);
}

void cla_image_read(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels)
{
    const gsize *sides = image->shape.sides;

    if (!cla_task_ok(task))
        return;
    CLA_TRACE(READ_IMAGE, pixels->number, image->memory->number, sides[0], sides[1], sides[2]);
    cla_channel_enter(CLA_STAGE_VERIFY);
    CLA_CALL(task->attempt, clEnqueueReadImage, task->session->queue, image->memory->handle,
             CL_TRUE, ORIGIN, sides, 0, 0, pixels->host, 0, NULL, NULL);
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
}
