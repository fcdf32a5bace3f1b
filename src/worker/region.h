/* Parts of buffers: sub-buffers, and copies of rectangles. */
#pragma once

#include "worker/buffer.h"

/* A buffer seen as slices of rows, and a corner in it. Lengths along a row are in bytes. */
typedef struct {
    size_t origin[3];
    size_t row_pitch;
    size_t slice_pitch;
} ClaCorner;

typedef struct {
    ClaCorner to;
    ClaCorner from;
    size_t size[3];
} ClaRectangle;

/* A sub-buffer that the task owns, of the @count elements of @parent from @first on. */
ClaBuffer *cla_region_new_sub_buffer(ClaTask *task, const ClaBuffer *parent, gsize first,
                                     gsize count);

/* Enqueues a write, a read or a copy, by which of the buffers is on the host. */
void cla_region_enqueue_copy(ClaTask *task, const ClaBuffer *to, const ClaBuffer *from,
                             const ClaRectangle *rectangle);
