/* The types of a generated kernel. */
#pragma once

#include <glib.h>

#define CLA_MAX_WIDTH 8

/* A kernel has at most one struct and one union. Its reals hold only whole numbers. */
typedef enum {
    CLA_BASE_VOID,
    CLA_BASE_CHAR,
    CLA_BASE_UCHAR,
    CLA_BASE_SHORT,
    CLA_BASE_USHORT,
    CLA_BASE_INT,
    CLA_BASE_UINT,
    CLA_BASE_LONG,
    CLA_BASE_ULONG,
    CLA_BASE_FLOAT,
    CLA_BASE_STRUCT,
    CLA_BASE_UNION,
    CLA_BASES,
} ClaBase;

typedef enum {
    CLA_SPACE_PRIVATE,
    CLA_SPACE_LOCAL,
    CLA_SPACE_GLOBAL,
    CLA_SPACE_INPUT, /* global, and only read */
    CLA_SPACE_CONSTANT,
} ClaSpace;

/* The length of an array with an element for each work-item: of a group in local memory, and of the
 * whole range in a buffer. */
#define CLA_LENGTH_ITEMS G_MAXUINT

typedef struct {
    ClaBase base;
    guint width;  /* 1 unless it is a vector */
    guint length; /* 0 unless it is an array */
    gboolean pointer;
    ClaSpace space; /* of an array, or of what a pointer points to */
} ClaType;

#define CLA_TYPE(base, width) ((ClaType){(base), (width), .length = 0})
#define CLA_TYPE_INT CLA_TYPE(CLA_BASE_INT, 1)
#define CLA_TYPE_UINT CLA_TYPE(CLA_BASE_UINT, 1)
#define CLA_TYPE_VOID CLA_TYPE(CLA_BASE_VOID, 1)

const char *cla_base_name(ClaBase base);

guint cla_base_bits(ClaBase base);

gboolean cla_base_is_unsigned(ClaBase base);

/* The integer of this many @bits. */
ClaBase cla_base_integer(guint bits, gboolean is_unsigned);

/* The value of @base that has the low bits of @bits. */
gint64 cla_base_wrap(ClaBase base, guint64 bits);

/* Whether @base holds @value exactly. */
gboolean cla_base_holds(ClaBase base, gint64 value);

gboolean cla_type_equal(ClaType a, ClaType b);

/* Whether it is a scalar or a vector. */
gboolean cla_type_is_number(ClaType type);

/* Whether it is an array, a struct or a union. */
gboolean cla_type_is_aggregate(ClaType type);

/* Whether it is a scalar that C would promote to int in any operation. */
gboolean cla_type_is_promoted(ClaType type);

/* What an array holds, or a pointer points to. */
ClaType cla_type_element(ClaType type);
