/* Building the .cl files that are compiled in. */
#pragma once

#include "worker/program.h"

/* Rows of ClaParameterValues that many benchmarks share. */
#define CLA_PARAMETER_CPU_VECTOR                                                                   \
    {                                                                                              \
        "cpu", "VECTOR_BYTES",                                                                     \
        {                                                                                          \
            16, 32, 64                                                                             \
        }                                                                                          \
    }
#define CLA_PARAMETER_GPU_VECTOR                                                                   \
    {                                                                                              \
        "gpu", "VECTOR_BYTES",                                                                     \
        {                                                                                          \
            8, 16, 32                                                                              \
        }                                                                                          \
    }
#define CLA_PARAMETER_GPU_GROUP                                                                    \
    {                                                                                              \
        "gpu", "GROUP",                                                                            \
        {                                                                                          \
            32, 64, 128, 256, 512, 1024                                                            \
        }                                                                                          \
    }

typedef struct {
    const char *file;      /* its path under src/benchmarks; prelude.cl goes first */
    const char *helpers;   /* a file that goes between those two, or NULL */
    gboolean matrix_units; /* it uses mma.cl */
    const char *defines;   /* build options of the benchmark's own, or NULL */
    gsize group;           /* in place of the profile's GROUP, unless 0 */
    gsize width;           /* in place of cla_kernels_width(), unless 0 */
    gsize local_bytes;     /* of the GPU variant; the CPU variant uses none */
    gboolean once;         /* as in ClaBuild */
} ClaKernels;

/* The text of those of the @count @files that are not NULL. The caller frees the result. */
char *cla_kernels_source(const char *const *files, guint count);

/* The task's precision in bits, or 0 if it has none. */
int cla_kernels_precision(const ClaTask *task);

/* The lanes that fill the profile's VECTOR_BYTES in the task's precision. */
gsize cla_kernels_width(ClaTask *task);

/* Builds with PRECISION, WIDTH, GPU_VARIANT and each of the profile's parameters defined. */
ClaProgram cla_kernels_build(ClaTask *task, ClaKernels kernels);

/* The work-groups for a FOR_EACH over @count things that gives each work-item as many as the
 * profile's parameter @items says. At least one. */
gsize cla_kernels_groups(ClaTask *task, gsize count, const char *items);
