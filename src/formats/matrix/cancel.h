/* Cancelling for loops whose steps are too short to ask at each one. */
#pragma once

#include <gio/gio.h>

/* Whether a loop at @step is to stop, with @error set. Never true at step 0, so that short loops
 * pay nothing. */
static inline gboolean cla_cancelled_at(gsize step, GCancellable *cancellable, GError **error)
{
    return G_UNLIKELY(step % 4096 == 4095) &&
           g_cancellable_set_error_if_cancelled(cancellable, error);
}
