/* Which sparse format wins, in words. */
#pragma once

#include "analysis/sparse-ranking.h"

/* A paragraph for each matrix, about its first precision and fastest context. The caller unrefs the
 * array. */
GPtrArray *cla_verdicts_of_sparse_formats(const GPtrArray *rankings);
