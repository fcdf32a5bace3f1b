/* Images, whose pixels come from and go to buffers on the host. */
#pragma once

#include "model/image-shape.h"
#include "worker/buffer.h"

typedef struct {
    ClaBuffer *memory; /* for a kernel's argument */
    ClaImageShape shape;
    cl_mem_flags access;
} ClaImage;

/* Whether the device has images of @shape's type and format with that @access. */
gboolean cla_image_is_offered(ClaTask *task, const ClaImageShape *shape, cl_mem_flags access);

/* An image that the task owns, with the @pixels. */
ClaImage cla_image_new_shaped(ClaTask *task, const ClaBuffer *pixels, const ClaImageShape *shape,
                              cl_mem_flags access);

/* Likewise, in two dimensions and with four channels of a byte each. @type is CL_UNSIGNED_INT8 or
 * CL_UNORM_INT8. */
ClaImage cla_image_new(ClaTask *task, const ClaBuffer *pixels, gsize width, cl_channel_type type,
                       cl_mem_flags access);

/* A view is an image of a buffer's own memory, in one dimension, with four uint to a pixel. */
#define CLA_VIEW_PIXEL_BYTES sizeof(cl_uint4)

/* Ends the task as unfit unless the device has views of so many @pixels. */
void cla_image_require_view(ClaTask *task, gsize pixels);

/* A view of @buffer's whole pixels, for kernels to read. The task owns it. */
ClaBuffer *cla_image_new_view(ClaTask *task, const ClaBuffer *buffer);

/* Both block. A reproducer does not write again. */
void cla_image_write(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels);
void cla_image_read(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels);
