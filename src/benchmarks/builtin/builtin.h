/* OpenCL C's built-in functions, as rows of tables. An overload is one of them in one type and
 * width, with the code that calls it. */
#pragma once

#include "model/image-shape.h"
#include "worker/benchmark.h"

#include <math.h>

/* Sets of ClaScalar. */
#define CLA_TYPE_BIT(name) (1U << CLA_SCALAR_##name)
#define CLA_SIGNED_TYPES                                                                           \
    (CLA_TYPE_BIT(CHAR) | CLA_TYPE_BIT(SHORT) | CLA_TYPE_BIT(INT) | CLA_TYPE_BIT(LONG))
#define CLA_INTEGER_TYPES (CLA_SIGNED_TYPES | CLA_SIGNED_TYPES << 1)
#define CLA_REAL_TYPES (CLA_TYPE_BIT(HALF) | CLA_TYPE_BIT(FLOAT) | CLA_TYPE_BIT(DOUBLE))
#define CLA_ALL_TYPES (CLA_INTEGER_TYPES | CLA_REAL_TYPES)

/* The work-items in a group, unless a table says otherwise. */
#define CLA_BUILTIN_GROUP 16

/* Limits that are no number of units in the last place. Where the specification sets none, only a
 * gross error on a tame value counts. */
#define CLA_EXACT 0
#define CLA_ROUNDED 0.5
#define CLA_NO_LIMIT INFINITY

/* The error allowed, in units in the last place. */
typedef struct {
    float fp32;
    float fp64;
    float embedded; /* in either of those */
    float fp16;
    float embedded_fp16;
} ClaErrorLimits;

typedef enum {
    CLA_ROUND_USUAL,
    CLA_ROUND_EVEN,
    CLA_ROUND_ZERO,
    CLA_ROUND_UP,
    CLA_ROUND_DOWN,
} ClaRounding;

typedef enum {
    CLA_BUILTIN_SIGNED_ZERO = 1 << 0, /* the sign of a zero that it gives is prescribed */
    CLA_BUILTIN_FLUSHES = 1 << 1,     /* it need not have denormals on any device */
    CLA_BUILTIN_EVERYDAY = 1 << 2,    /* its limit holds only for everyday values */
    CLA_BUILTIN_SATURATES = 1 << 3,
    CLA_BUILTIN_SINCE_1_2 = 1 << 4,
    CLA_BUILTIN_OPERATOR = 1 << 5, /* under the embedded profile, its zeros may all be positive */
} ClaBuiltinFlags;

typedef struct ClaOverload ClaOverload;

/* One lane of a call, for a function that treats each alike. */
typedef struct {
    const ClaOverload *overload;
    ClaScalar type;
    long double x, y, z;
    /* The reference may set these. */
    long double second; /* what it stores through a pointer */
    long double slack;  /* an error that is allowed beside the limit */
    gboolean undefined; /* the specification gives no answer */
} ClaLane;

typedef struct {
    long double value;
    long double tolerance;
    gboolean signed_zero; /* the other zero would be wrong */
} ClaAnswer;

/* A kernel's arguments, under the names that its code has for them. */
typedef enum {
    CLA_SLOT_A,
    CLA_SLOT_B,
    CLA_SLOT_C,
    CLA_SLOT_OUT,
    CLA_SLOT_OUT2,
    CLA_SLOTS,
} ClaSlotIndex;

/* One work-item's part of each. Those of the other work-items lie before and after it. */
typedef struct {
    const ClaOverload *overload;
    guint index;
    long double *a, *b, *c; /* seeded, everyday values */
    ClaAnswer *out, *out2;
} ClaItem;

typedef struct {
    const char *name;
    guint types;
    const char *forms; /* as cla_overloads_list_forms() reads them */
    ClaErrorLimits limits;
    guint flags; /* ClaBuiltinFlags */
    /* The host's reference is one of these. The first gives the result before rounding; the second
     * fills in the answers, and may change the inputs first. */
    long double (*lane)(ClaLane *lane);
    void (*item)(const ClaItem *item);
    const char *code; /* for its table's way of listing overloads */
    ClaScalar result; /* likewise */
    ClaRounding rounding;
} ClaBuiltin;

typedef enum {
    CLA_SLOT_GLOBAL,
    CLA_SLOT_CONSTANT,
    CLA_SLOT_IMAGE,
} ClaSlotKind;

typedef struct {
    ClaScalar scalar;
    guint width;
    guint count; /* of vectors, for each work-item; 0 if there is no such argument */
    ClaSlotKind kind;
    gboolean stored; /* halves that are only loaded or stored, as any device can */
} ClaSlot;

typedef struct ClaBuiltinTable ClaBuiltinTable;

struct ClaOverload {
    const ClaBuiltinTable *table;
    const ClaBuiltin *function;
    const ClaDevice *device;
    ClaScalar type;
    guint width;
    char *name; /* "fmax(float4, float)" */
    /* Statements for the work-item `i`, which is `lid` in its group. Each `@` starts the part for
     * the next place in its table's frame. */
    char *code;
    ClaSlot slots[CLA_SLOTS];
    ClaSlot tile;           /* an array of that name in local memory */
    const char *extensions; /* that it needs beside those of its types, between spaces; or NULL */
    const char *options;    /* to build with, alike throughout its table; or NULL */
    ClaImageShape image;
    const ClaSamplerMode *sampler; /* an argument of that name, after the others; or NULL */
    gboolean everyday;             /* it gets no other values */
};

/* The overloads of one function that are being listed. */
typedef struct {
    const ClaBuiltinTable *table;
    const ClaBuiltin *function;
    const ClaDevice *device;
    guint types; /* that the device has */
    gboolean all_widths;
    guint turn; /* decides what is chosen where not all is taken */
    GPtrArray *overloads;
} ClaListing;

/* The functions of one benchmark. */
struct ClaBuiltinTable {
    const ClaBuiltin *functions; /* ends with one that has no name */
    /* Adds the overloads in @type, which is one of the function's that the device has. */
    void (*list)(ClaListing *listing, ClaScalar type);
    guint functions_per_program;
    /* Optional: statements that all work-items of a group must reach, with `@` for the places. */
    const char *frame;
    /* If work-items depend on each other, how many there have to be; otherwise 0. */
    guint items;
    guint group; /* 0 for the usual */
    /* Its calls have loops. PoCL 7 hangs or crashes on many of those under branches that it knows
     * to be alike for a whole group, so that is hidden from it. */
    gboolean loops;
};

/* For a benchmark whose detail is a ClaBuiltinTable. */
extern const ClaMethod cla_builtin_method;

/* The same for a benchmark that has cases and precisions of its own. It tries only scalars, at
 * everyday values. */
extern const ClaMethod cla_builtin_brief_method;

static inline guint cla_builtin_group(const ClaBuiltinTable *table)
{
    return table->group ? table->group : CLA_BUILTIN_GROUP;
}

static inline gsize cla_slot_values(ClaSlot slot)
{
    return (gsize) slot.width * slot.count;
}

/* Where the value at @index starts. Three lanes take the room of four. */
static inline gsize cla_slot_offset(ClaSlot slot, gsize index)
{
    return (index + (slot.width == 3 ? index / 3 : 0)) * cla_scalar_size(slot.scalar);
}

/* Defines the reference @name of a function that treats each lane alike. */
#define CLA_LANE_REFERENCE(name, formula)                                                          \
    static long double name(ClaLane *lane)                                                         \
    {                                                                                              \
        G_GNUC_UNUSED const long double x = lane->x, y = lane->y, z = lane->z;                     \
                                                                                                   \
        return formula;                                                                            \
    }

/* For a reference to return where there is no answer. */
static inline long double cla_lane_undefined(ClaLane *lane)
{
    lane->undefined = TRUE;
    return 0;
}
