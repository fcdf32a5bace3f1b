/* OpenCL C's scalar types, as the host holds them. A long double has room for each of their
 * values. */
#pragma once

#include <glib.h>

typedef enum {
    CLA_SCALAR_CHAR,
    CLA_SCALAR_UCHAR,
    CLA_SCALAR_SHORT,
    CLA_SCALAR_USHORT,
    CLA_SCALAR_INT,
    CLA_SCALAR_UINT,
    CLA_SCALAR_LONG,
    CLA_SCALAR_ULONG,
    CLA_SCALAR_HALF,
    CLA_SCALAR_FLOAT,
    CLA_SCALAR_DOUBLE,
} ClaScalar;

extern const char *const cla_scalar_names[];

static inline gboolean cla_scalar_is_real(ClaScalar scalar)
{
    return scalar >= CLA_SCALAR_HALF;
}

gsize cla_scalar_size(ClaScalar scalar);

long double cla_scalar_load(ClaScalar scalar, gconstpointer from);

/* A real is rounded, and an integer keeps its low bits. */
void cla_scalar_store(ClaScalar scalar, gpointer to, long double value);

/* The distance between the real type's numbers around @value. */
long double cla_scalar_last_place(ClaScalar scalar, long double value);

/* @value with every digit that tells it from its neighbours. The caller frees the result. */
char *cla_scalar_format(ClaScalar scalar, long double value);
