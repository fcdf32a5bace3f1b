#include "benchmarks/builtin/numbers.h"

#include <float.h>

#define EVERYDAY_RANGE 1024

static const struct {
    int digits;
    long double least_normal;
    long double most;
} reals[] = {
    [CLA_SCALAR_HALF] = {11, 0x1p-14, 65504},
    [CLA_SCALAR_FLOAT] = {FLT_MANT_DIG, FLT_MIN, FLT_MAX},
    [CLA_SCALAR_DOUBLE] = {DBL_MANT_DIG, DBL_MIN, DBL_MAX},
};

ClaScalar cla_integer_type(gsize size, gboolean is_signed)
{
    return CLA_SCALAR_CHAR + 2 * g_bit_nth_lsf(size, -1) + !is_signed;
}

long double cla_integer_wrap(ClaScalar scalar, ClaWide value)
{
    int spare = 64 - cla_number_bits(scalar);
    guint64 high = (guint64) value << spare;

    if (cla_integer_is_signed(scalar))
        return (gint64) high >> spare;
    return high >> spare;
}

long double cla_number_most(ClaScalar scalar)
{
    if (cla_scalar_is_real(scalar))
        return reals[scalar].most;
    return G_MAXUINT64 >> (64 - cla_number_bits(scalar) + cla_integer_is_signed(scalar));
}

static long double least_integer(ClaScalar scalar)
{
    return cla_integer_is_signed(scalar) ? -cla_number_most(scalar) - 1 : 0;
}

long double cla_integer_saturate(ClaScalar scalar, long double value)
{
    return CLAMP(value, least_integer(scalar), cla_number_most(scalar));
}

long double cla_integer_round(long double value, ClaRounding rounding)
{
    static long double (*const functions[])(long double) = {rintl, rintl, truncl, ceill, floorl};

    return functions[rounding](value);
}

guint64 cla_number_to_bits(ClaScalar scalar, long double value)
{
    guint64 bytes = 0;

    cla_scalar_store(scalar, &bytes, value);
    return (guint64) cla_scalar_load(cla_integer_type(cla_scalar_size(scalar), FALSE), &bytes);
}

long double cla_number_from_bits(ClaScalar scalar, guint64 bits)
{
    guint64 bytes = 0;

    cla_scalar_store(cla_integer_type(cla_scalar_size(scalar), FALSE), &bytes, bits);
    return cla_scalar_load(scalar, &bytes);
}

gboolean cla_number_is_everyday(ClaScalar scalar, long double value)
{
    if (!cla_scalar_is_real(scalar))
        return fabsl(value) < cla_number_most(scalar) - 1;
    if (value == 0)
        return !signbit(value);
    return fabsl(value) >= 1.0L / EVERYDAY_RANGE && fabsl(value) <= EVERYDAY_RANGE;
}

static gboolean are_same(long double a, long double b)
{
    return (a == b && !signbit(a) == !signbit(b)) || (isnan(a) && isnan(b));
}

gboolean cla_numbers_repeat(const long double *values, gsize count, gsize period)
{
    for (gsize i = period; i < count; i++)
        if (!are_same(values[i], values[i - period]))
            return FALSE;
    return TRUE;
}

int cla_real_digits(ClaScalar scalar)
{
    return reals[scalar].digits;
}

long double cla_real_least_normal(ClaScalar scalar)
{
    return reals[scalar].least_normal;
}

long double cla_real_round(ClaScalar scalar, long double value, ClaRounding rounding)
{
    if (!isfinite(value))
        return value;

    long double unit = cla_scalar_last_place(scalar, value);
    long double rounded = unit * cla_integer_round(value / unit, rounding);
    gboolean inwards =
        rounding == CLA_ROUND_ZERO || rounding == (value > 0 ? CLA_ROUND_DOWN : CLA_ROUND_UP);

    if (fabsl(rounded) <= reals[scalar].most)
        return rounded;
    return copysignl(inwards ? reals[scalar].most : INFINITY, value);
}
