/* The ranges, bits and rounding of OpenCL C's scalar types, whose values are held as long double.
 */
#pragma once

#include "benchmarks/builtin/builtin.h"

/* Has room for the sum or difference of any two integers. */
typedef __int128 ClaWide;

static inline gboolean cla_integer_is_signed(ClaScalar scalar)
{
    return (CLA_SIGNED_TYPES >> scalar & 1) != 0;
}

static inline int cla_number_bits(ClaScalar scalar)
{
    return 8 * (int) cla_scalar_size(scalar);
}

/* The one of @size bytes. */
ClaScalar cla_integer_type(gsize size, gboolean is_signed);

/* Its low bits, as a value of the type. */
long double cla_integer_wrap(ClaScalar scalar, ClaWide value);

/* The nearest value that the type has. */
long double cla_integer_saturate(ClaScalar scalar, long double value);

long double cla_integer_round(long double value, ClaRounding rounding);

/* The largest finite value. */
long double cla_number_most(ClaScalar scalar);

guint64 cla_number_to_bits(ClaScalar scalar, long double value);
long double cla_number_from_bits(ClaScalar scalar, guint64 bits);

/* Whether @value is neither special, nor very large or small, nor at an end of its type. */
gboolean cla_number_is_everyday(ClaScalar scalar, long double value);

/* Whether each of the @count @values is just what the one @period before it is. */
gboolean cla_numbers_repeat(const long double *values, gsize count, gsize period);

/* Those of the significand. */
int cla_real_digits(ClaScalar scalar);

long double cla_real_least_normal(ClaScalar scalar);

/* As IEEE 754 does it, with denormals and overflow. */
long double cla_real_round(ClaScalar scalar, long double value, ClaRounding rounding);
