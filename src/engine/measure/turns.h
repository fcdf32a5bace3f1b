/* The order of a round's jobs. Those with inputs of one kind and size follow each other, so that
 * they can share them; and the contexts of a piece of hardware take short turns, so that whatever
 * else the machine does meets them all alike. */
#pragma once

#include "engine/job-loop.h"

typedef struct ClaTurns ClaTurns;

/* Runs the job of @size that was added with @item. @shares is as in ClaJob. It may add more. */
typedef void (*ClaTurnFunc)(gpointer item, gint64 size, gboolean shares);

ClaTurns *cla_turns_new(ClaJobLoop *loop);
void cla_turns_free(ClaTurns *turns);

void cla_turns_add(ClaTurns *turns, const ClaSweep *sweep, gint64 size, gpointer item);

/* Blocks until all are done or cancelled, and leaves no worker running. */
void cla_turns_run(ClaTurns *turns, ClaTurnFunc run);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTurns, cla_turns_free)
