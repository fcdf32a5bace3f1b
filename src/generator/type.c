#include "generator/type.h"

/* Every whole number up to this is a float. */
#define MAX_REAL (1 << 24)

static const struct {
    const char *name;
    guint bits;
    gboolean is_unsigned;
} bases[CLA_BASES] = {
    [CLA_BASE_VOID] = {"void", 0, FALSE},           [CLA_BASE_CHAR] = {"char", 8, FALSE},
    [CLA_BASE_UCHAR] = {"uchar", 8, TRUE},          [CLA_BASE_SHORT] = {"short", 16, FALSE},
    [CLA_BASE_USHORT] = {"ushort", 16, TRUE},       [CLA_BASE_INT] = {"int", 32, FALSE},
    [CLA_BASE_UINT] = {"uint", 32, TRUE},           [CLA_BASE_LONG] = {"long", 64, FALSE},
    [CLA_BASE_ULONG] = {"ulong", 64, TRUE},         [CLA_BASE_FLOAT] = {"float", 32, FALSE},
    [CLA_BASE_STRUCT] = {"struct parts", 0, FALSE}, [CLA_BASE_UNION] = {"union views", 0, FALSE},
};

const char *cla_base_name(ClaBase base)
{
    return bases[base].name;
}

guint cla_base_bits(ClaBase base)
{
    return bases[base].bits;
}

gboolean cla_base_is_unsigned(ClaBase base)
{
    return bases[base].is_unsigned;
}

ClaBase cla_base_integer(guint bits, gboolean is_unsigned)
{
    ClaBase base = CLA_BASE_CHAR;

    while (bases[base].bits != bits || bases[base].is_unsigned != is_unsigned)
        base++;
    return base;
}

gint64 cla_base_wrap(ClaBase base, guint64 bits)
{
    guint spare = (64 - bases[base].bits) % 64;

    return bases[base].is_unsigned ? (gint64) (bits << spare >> spare)
                                   : (gint64) (bits << spare) >> spare;
}

gboolean cla_base_holds(ClaBase base, gint64 value)
{
    if (base == CLA_BASE_FLOAT)
        return value >= -MAX_REAL && value <= MAX_REAL;
    return cla_base_wrap(base, value) == value;
}

gboolean cla_type_equal(ClaType a, ClaType b)
{
    return a.base == b.base && a.width == b.width && a.length == b.length &&
           a.pointer == b.pointer && a.space == b.space;
}

gboolean cla_type_is_number(ClaType type)
{
    return bases[type.base].bits > 0 && type.length == 0 && !type.pointer;
}

gboolean cla_type_is_aggregate(ClaType type)
{
    return !type.pointer && (type.length > 0 || type.base >= CLA_BASE_STRUCT);
}

gboolean cla_type_is_promoted(ClaType type)
{
    return cla_type_is_number(type) && type.width == 1 && bases[type.base].bits < 32;
}

ClaType cla_type_element(ClaType type)
{
    return CLA_TYPE(type.base, type.width);
}
