/* The host memory through which data goes to and from buffers. */
#pragma once

#include "model/attempt.h"

#include <CL/cl.h>

/* After a buffer, and after the staging area, this many bytes of this value must stay as they are.
 */
#define CLA_GUARD_BYTES 256
#define CLA_GUARD_VALUE 0xA5

/* The bytes to move at a time: enough to share among the cores, and few enough to stay in their
 * caches between being made and sent. */
gsize cla_staging_piece(void);

/* Room for @size bytes, good until the next call, or NULL if there is no memory. A guard follows
 * it. Unless it is page-locked, so does a page that cannot be touched, at which an SDK that
 * overruns it far is stopped in the act. */
void *cla_staging_get(gsize size);

/* From now on, pieces go through page-locked memory, which a discrete card reads several times as
 * fast; if the SDK has none to give, they go as before. */
void cla_staging_pin(cl_context context, cl_command_queue queue);

/* Releases that memory, with failures going to @outcome. */
void cla_staging_unpin(cl_command_queue queue, ClaAttempt *outcome);

/* Whether the guard at @bytes is as it was written. */
gboolean cla_guard_is_intact(const void *bytes);
