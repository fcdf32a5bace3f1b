/* The vector family, and the parts of it that other families build on. */
#pragma once

#include "worker/benchmark.h"

extern const ClaSizeAxis cla_vector_size_axis;

/* Dot products of vectors of one length. */
typedef struct {
    ClaProgram program;
    gsize length;
    ClaBuffer *parts; /* one sum for each team */
    double depth;     /* the most roundings that a term passes through */
} ClaDot;

ClaDot cla_dot_new(ClaTask *task, gsize length);

/* Adds the steps that store @x · @y in @results[@place]. */
void cla_dot_add_steps(ClaTask *task, const ClaDot *dot, const ClaBuffer *x, const ClaBuffer *y,
                       const ClaBuffer *results, gsize place);

/* Adds only the last of those steps, for a kernel that has filled the parts itself. */
void cla_dot_add_total(ClaTask *task, const ClaDot *dot, const ClaBuffer *results, gsize place);
