/* Whether conjugate gradients can be run on a matrix. */
#pragma once

#include "benchmarks/common/random.h"
#include "model/csr.h"
#include "worker/task.h"

/* Skips the task unless @csr, times @scale, is symmetric and shows no sign of not being positive
 * definite in the task's precision. A proof would take a factorisation; this tries the diagonal,
 * every 2 × 2 minor, and the directions of a long solve for the right-hand side @b. */
void cla_definite_check(ClaTask *task, const ClaCsr *csr, double scale, ClaRandom b);
