/* The host memory through which data goes to and from buffers. */
#pragma once

#include <glib.h>

/* After a buffer, and after the staging area, this many bytes of this value must stay as they are.
 */
#define CLA_GUARD_BYTES 256
#define CLA_GUARD_VALUE 0xA5

/* The bytes to move at a time: enough to share among the cores, and few enough to stay in their
 * caches between being made and sent. */
gsize cla_staging_piece(void);

/* Room for @size bytes, good until the next call, or NULL if there is no memory. A guard follows
 * it, and then a page that cannot be touched, so that an SDK that overruns it far is stopped in the
 * act. */
void *cla_staging_get(gsize size);

/* Whether the guard at @bytes is as it was written. */
gboolean cla_guard_is_intact(const void *bytes);
