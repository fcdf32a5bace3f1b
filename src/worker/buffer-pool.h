/* Buffers that one job leaves for the next. Allocating, touching and filling them anew would take
 * longer than the measurement does. */
#pragma once

#include "model/attempt.h"

#include <CL/cl.h>

/* Which of ClaRandom's streams a buffer holds. The seed is 0 for none. */
typedef struct {
    guint64 seed;
    guint64 digits;
} ClaContents;

typedef struct {
    cl_mem handle;
    gsize capacity; /* bytes */
    gsize used;     /* those that @contents are in */
    ClaContents contents;
} ClaPooledBuffer;

void cla_buffer_pool_add(ClaPooledBuffer pooled);

/* Each hands out a spare, or one whose handle is NULL: one whose @used bytes hold @contents; or one
 * with no contents worth keeping and room for @bytes, though not for far more. */
ClaPooledBuffer cla_buffer_pool_take_filled(gsize used, ClaContents contents);
ClaPooledBuffer cla_buffer_pool_take_empty(gsize bytes);

gsize cla_buffer_pool_bytes(void);

/* Releases them all, with failures going to @outcome. */
void cla_buffer_pool_release(ClaAttempt *outcome);
