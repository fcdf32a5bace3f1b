/* One `arg_in` or `arg_out` of a test in piglit's format. */
#pragma once

#include "model/scalar.h"

typedef enum {
    CLA_FILL_VALUES, /* over and over, if they are too few */
    CLA_FILL_RANDOM,
    CLA_FILL_NULL, /* a null pointer; or, for what is no buffer, local memory of the type's size */
} ClaFill;

typedef struct {
    guint index;
    gboolean is_image; /* or a sampler; nothing below is then known */
    gboolean is_buffer;
    ClaScalar scalar;
    guint lanes;
    gsize length; /* in vectors */
    ClaFill fill;
    GArray *values; /* of long double */
    long double tolerance;
    gboolean in_ulp;
} ClaTestArgument;

/* Reads the @text after the key. The caller frees the result. */
ClaTestArgument *cla_test_argument_parse(const char *text, gboolean is_output, GError **error);

void cla_test_argument_free(ClaTestArgument *argument);

/* Where the value at @index starts. Three lanes take the room of four. */
gsize cla_test_argument_offset(const ClaTestArgument *argument, gsize index);

gsize cla_test_argument_size(const ClaTestArgument *argument);

/* The argument as it lies in memory. The caller frees the result. */
guint8 *cla_test_argument_encode(const ClaTestArgument *argument);

/* How far a result may be from @expected. */
long double cla_test_argument_tolerance(const ClaTestArgument *argument, long double expected);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaTestArgument, cla_test_argument_free)
