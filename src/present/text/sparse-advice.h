/* What a programmer can do with a ranking of the sparse formats. */
#pragma once

#include "analysis/sparse-ranking.h"

/* Sentences on when a conversion from CSR to the winner pays, and on the traits of the matrix that
 * the winner makes use of. Empty if the run does not tell. The caller frees the result. */
char *cla_sparse_advice(const ClaSparseRanking *ranking);
