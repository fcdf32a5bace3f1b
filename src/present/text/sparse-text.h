/* Which sparse format wins, in words. */
#pragma once

#include "analysis/sparse-ranking.h"

/* A sentence for each of the first few matrices, about its first precision and fastest context. The
 * caller frees the result. */
char *cla_verdict_of_sparse_formats(const GPtrArray *rankings);
