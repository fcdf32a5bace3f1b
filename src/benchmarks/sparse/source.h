/* The matrix of a sparse job, the user's or a generated one. */
#pragma once

#include "model/csr.h"
#include "worker/benchmark.h"

extern const ClaSizeAxis cla_sparse_size_axis;

/* The matrix, which lasts as long as the task, with room reserved for it in CSR and for @vectors
 * vectors. NULL, with the task skipped, if it is too large, empty, or beyond the range of the
 * task's precision. */
const ClaCsr *cla_source_open(ClaTask *task, guint vectors);

/* The least memory traffic of one product, which is what it takes in CSR. */
double cla_source_bytes(const ClaTask *task, const ClaCsr *csr);
