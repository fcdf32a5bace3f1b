/* Which sparse format wins, in words. */
#pragma once

#include "analysis/sparse-ranking.h"

/* A paragraph for each precision and, within that, each matrix, about its fastest context. The
 * caller unrefs the array. */
GPtrArray *cla_verdicts_of_sparse_formats(const GPtrArray *rankings);
