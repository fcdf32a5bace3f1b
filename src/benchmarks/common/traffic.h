/* Counting the memory traffic of benchmarks that it bounds. */
#pragma once

#include "worker/task.h"

/* Records that one operation moves at least @bytes, within a working set of @footprint bytes. Part
 * of a working set stays in a cache until it is well beyond the cache's size. */
static inline void cla_traffic_count(ClaTask *task, double bytes, double footprint)
{
    task->attempt->bytes = bytes;
    if (footprint < 2.0 * task->job->cache_bytes)
        task->attempt->flags |= CLA_FLAG_CACHED;
}
