/* Images in two dimensions, whose pixels have four channels of one byte each. */
#pragma once

#include "worker/buffer.h"

typedef struct {
    ClaBuffer *memory; /* for a kernel's argument */
    gsize width;
    gsize height;
} ClaImage;

/* An image that the task owns, with the @pixels of a buffer on the host. @type is
 * CL_UNSIGNED_INT8 or CL_UNORM_INT8. */
ClaImage cla_image_new(ClaTask *task, const ClaBuffer *pixels, gsize width, cl_channel_type type,
                       cl_mem_flags access);

/* Blocks, and copies @image to a buffer on the host. */
void cla_image_read(ClaTask *task, const ClaImage *image, const ClaBuffer *pixels);
