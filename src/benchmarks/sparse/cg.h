/* A fixed number of iterations of conjugate gradients for A·x = b. */
#pragma once

#include "benchmarks/common/random.h"
#include "model/csr.h"
#include "worker/buffer.h"

#define CLA_CG_ITERATIONS 10

/* The names are those of cg.cl. */
typedef struct {
    const ClaCsr *csr;
    double scale; /* a power of two that brings the largest entry near 1, clear of overflow */
    ClaRandom b;
    double settled;
    double dot_depth;
    ClaBuffer *x;
    ClaBuffer *r;
    ClaBuffer *p;
    ClaBuffer *q;
    ClaBuffer *rho;
    ClaBuffer *curvature;
} ClaCg;

/* A ClaMethod's verify(), for a ClaCg. */
void cla_cg_verify(ClaTask *task, gpointer state);

/* After a relation has failed, tells a reproducer which element of @vectors, the device's x, r, p
 * and q, is far from a solver's on the host. Only a well-conditioned matrix allows that. */
void cla_cg_name_culprit(ClaTask *task, const ClaCg *cg, double *const *vectors);
