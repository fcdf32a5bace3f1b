#include "model/scalar.h"

#include <CL/cl_half.h>
#include <float.h>
#include <math.h>
#include <string.h>

typedef union {
    gint8 i8;
    guint8 u8;
    gint16 i16;
    guint16 u16;
    gint32 i32;
    guint32 u32;
    gint64 i64;
    guint64 u64;
    float narrow;
    double wide;
} Any;

const char *const cla_scalar_names[] = {"char", "uchar", "short", "ushort", "int",    "uint",
                                        "long", "ulong", "half",  "float",  "double", NULL};

gsize cla_scalar_size(ClaScalar scalar)
{
    static const guint8 sizes[] = {1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};

    return sizes[scalar];
}

/* cl_half_to_float() overflows an int when it shifts a sign that is set. */
static float from_half(cl_half bits)
{
    float magnitude = cl_half_to_float(bits & G_MAXINT16);

    return bits > G_MAXINT16 ? -magnitude : magnitude;
}

long double cla_scalar_load(ClaScalar scalar, gconstpointer from)
{
    Any any = {.u64 = 0};

    memcpy(&any, from, cla_scalar_size(scalar));

    const long double values[] = {any.i8,  any.u8,  any.i16, any.u16,    any.i32, any.u32,
                                  any.i64, any.u64, 0,       any.narrow, any.wide};
    return scalar == CLA_SCALAR_HALF ? from_half(any.u16) : values[scalar];
}

void cla_scalar_store(ClaScalar scalar, gpointer to, long double value)
{
    gsize size = cla_scalar_size(scalar);
    Any any;

    if (scalar == CLA_SCALAR_DOUBLE) {
        any.wide = (double) value;
    } else if (scalar == CLA_SCALAR_FLOAT) {
        any.narrow = (float) value;
    } else if (scalar == CLA_SCALAR_HALF) {
        any.u16 = cl_half_from_double((double) value, CL_HALF_RTE);
    } else {
        any.u64 = value < 0 ? (guint64) (gint64) value : (guint64) value;
        if (G_BYTE_ORDER == G_BIG_ENDIAN)
            any.u64 <<= 64 - 8 * size;
    }
    memcpy(to, &any, size);
}

long double cla_scalar_last_place(ClaScalar scalar, long double value)
{
    static const struct {
        int digits;
        int least_exponent;
    } formats[] = {{11, -13}, {FLT_MANT_DIG, FLT_MIN_EXP}, {DBL_MANT_DIG, DBL_MIN_EXP}};
    int least = formats[scalar - CLA_SCALAR_HALF].least_exponent;
    int exponent = value != 0 && isfinite(value) ? ilogbl(value) + 1 : least;

    return ldexpl(1, MAX(exponent, least) - formats[scalar - CLA_SCALAR_HALF].digits);
}

char *cla_scalar_format(ClaScalar scalar, long double value)
{
    char digits[G_ASCII_DTOSTR_BUF_SIZE];

    if (!cla_scalar_is_real(scalar))
        return g_strdup_printf("%.0Lf", value);
    return g_strdup(g_ascii_formatd(
        digits, sizeof digits, scalar == CLA_SCALAR_DOUBLE ? "%.17g" : "%.9g", (double) value));
}
