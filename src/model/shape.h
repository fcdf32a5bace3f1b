/* The sides of a matrix product: C has m rows and n columns, and each is a sum of k terms. */
#pragma once

#include "model/attempt.h"

typedef struct {
    gint64 m;
    gint64 n;
    gint64 k;
} ClaShape;

/* "8x4x2". The caller frees the result. */
char *cla_shape_format(ClaShape shape);

/* That of @job's shape, or else the square of its size. A side that cannot be read is 1. */
ClaShape cla_shape_of_job(const ClaJob *job);

/* Gives @job the shape in @text, and as its size the order of a square with as much work. */
void cla_shape_apply(const char *text, ClaJob *job);
