/* The OpenCL C that calls overloads: many in one program, or one in a kernel of its own. */
#pragma once

#include "benchmarks/builtin/builtin.h"

#define CLA_SOURCE_KERNEL "test"

/* A shared kernel takes a table, with a row for each work-group; the inputs, the constants and the
 * outputs as bytes; and then any image, and any sampler. */
enum {
    CLA_COLUMN_BRANCH,
    CLA_COLUMN_FIRST_ITEM,
    CLA_COLUMN_OFFSETS, /* of each slot, in its bytes */
    CLA_COLUMNS = CLA_COLUMN_OFFSETS + CLA_SLOTS,
};

/* Where an overload is in a shared program. */
typedef struct {
    char kernel[16];
    guint branch;
} ClaSourcePlace;

/* One program for all @overloads, which are of one table. Most compilers take long over each
 * kernel, so it has few. Fills in @places, which has room for each. The caller frees the result. */
char *cla_source_write_shared(const GPtrArray *overloads, ClaSourcePlace *places);

/* A kernel that takes the slots of @overload, and then any sampler. The caller frees the result. */
char *cla_source_write_alone(const ClaOverload *overload);

/* Adds the extensions that @overload needs to @names. */
void cla_source_list_extensions(const ClaOverload *overload, GStrv *names);

/* "image2d_array_t". It lasts for ever. */
const char *cla_source_image_type(cl_mem_object_type type);
