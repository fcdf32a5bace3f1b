/* Which sparse storage format wins, for each matrix on each context. */
#pragma once

#include "model/row.h"

/* The formats' figures for one matrix and precision on one context, at the largest size at which
 * two or more have one. */
typedef struct {
    GPtrArray *rows; /* of ClaRow, all ok, the fastest first */
} ClaSparseRanking;

/* The rankings in @rows, which they point into, ordered by matrix, precision and context. The
 * caller unrefs the array. */
GPtrArray *cla_sparse_rankings_new(const GPtrArray *rows);

/* Whether it is too close to call between the first and the second. */
gboolean cla_sparse_ranking_is_close(const ClaSparseRanking *ranking);
