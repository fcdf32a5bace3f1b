/* Puts entries in order. */
#pragma once

#include "formats/matrix/entries.h"

/* Sorts by key, in place and in linear time whatever the keys. Equal keys end up in no particular
 * order. Fails only if cancelled. */
gboolean cla_sort_entries(ClaEntry *items, gsize count, GCancellable *cancellable, GError **error);
