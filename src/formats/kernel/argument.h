/* One `arg_in`, `arg_out` or `arg_seen` of a test. */
#pragma once

#include "model/image-shape.h"
#include "model/scalar.h"

typedef enum {
    CLA_ARGUMENT_VALUE,
    CLA_ARGUMENT_BUFFER,
    CLA_ARGUMENT_LOCAL,
    CLA_ARGUMENT_IMAGE,
    CLA_ARGUMENT_SAMPLER,
    CLA_ARGUMENT_SAME, /* the buffer or image of an earlier argument */
} ClaArgumentKind;

typedef enum {
    CLA_FILL_VALUES, /* over and over, if they are too few */
    CLA_FILL_RANDOM,
    CLA_FILL_NULL, /* a null pointer, unless the kernel takes local memory there */
    CLA_FILL_FILE,
} ClaFill;

typedef enum {
    CLA_ROLE_INPUT,
    CLA_ROLE_EXPECTED,
    CLA_ROLE_SEEN, /* what a captured launch left: only its index and its path are known */
} ClaArgumentRole;

typedef struct {
    guint index;
    guint line; /* of the header */
    char *text; /* as it was given there, with single spaces */
    ClaArgumentKind kind;
    ClaScalar scalar;
    gboolean untyped; /* it is given as bytes */
    guint lanes;
    gsize length; /* in vectors; 0 until a file has told it */
    ClaFill fill;
    GArray *values; /* of long double */
    char *path;
    gboolean has_tolerance;
    long double tolerance;
    gboolean in_ulp;
    guint same;
    ClaImageShape image;
    cl_bool normalised; /* these three are a sampler's */
    cl_addressing_mode addressing;
    cl_filter_mode filter;
} ClaTestArgument;

void cla_test_argument_free(ClaTestArgument *argument);

static inline gboolean cla_test_argument_is_memory(const ClaTestArgument *argument)
{
    return (argument->kind == CLA_ARGUMENT_BUFFER || argument->kind == CLA_ARGUMENT_IMAGE) &&
           argument->fill != CLA_FILL_NULL;
}

/* Where the value at @index starts. Three lanes take the room of four. */
gsize cla_test_argument_offset(const ClaTestArgument *argument, gsize index);

gsize cla_test_argument_size(const ClaTestArgument *argument);

/* How far a result may be from @expected. */
long double cla_test_argument_tolerance(const ClaTestArgument *argument, long double expected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTestArgument, cla_test_argument_free)
