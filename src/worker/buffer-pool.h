/* Buffers that one job leaves for the next. Allocating, touching and filling them anew would take
 * longer than the measurement does. */
#pragma once

#include "core/attempt.h"

#include <CL/cl.h>

/* Which of ClaRandom's streams a buffer holds. The seed is 0 for none. */
typedef struct {
    guint64 seed;
    guint64 digits;
} ClaContents;

/* Takes over @handle, a buffer of @bytes. */
void cla_buffer_pool_add(cl_mem handle, gsize bytes, ClaContents contents);

/* Hands out a buffer of @bytes that holds just @contents, or NULL. */
cl_mem cla_buffer_pool_take(gsize bytes, ClaContents contents);

gsize cla_buffer_pool_bytes(void);

/* Releases them all, with failures going to @outcome. */
void cla_buffer_pool_release(ClaAttempt *outcome);
