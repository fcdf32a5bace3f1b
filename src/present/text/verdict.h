/* A run in a sentence or two. */
#pragma once

#include "analysis/ranking.h"

/* Which SDK is fastest on each piece of hardware, whether the machine was busy, and which
 * misbehaved. @groups were made from
 * @rows, and those from a run on @system. The caller frees the result. */
char *cla_verdict_of_measurements(const ClaSystem *system, const GPtrArray *rows,
                                  const GPtrArray *groups);

/* How many of a check's @rows failed, and who is to blame. The caller frees the result. */
char *cla_verdict_of_check(const GPtrArray *rows);
