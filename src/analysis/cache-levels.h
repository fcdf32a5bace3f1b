/* Where the caches end, along a sweep over working sets. */
#pragma once

#include "analysis/ranking.h"

typedef struct {
    gint64 bytes;
    /* From 1 on, as the system reports it for a CPU. A GPU's driver does not, so there it is 0, and
     * the bytes are the last size before the figures fall. */
    guint level;
} ClaCacheLevel;

/* The ClaCacheLevel items of @context in @group, ascending; none unless its benchmark maps the
 * caches. The caller unrefs the array. */
GArray *cla_cache_levels_find(const ClaResultGroup *group, const ClaContext *context);

/* "L2", or "step". The caller frees the result. */
char *cla_cache_level_name(const ClaCacheLevel *level);
