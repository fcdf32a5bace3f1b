/* Building the .cl files that are compiled in. */
#pragma once

#include "worker/program.h"

/* Rows of ClaParameterValues that many benchmarks share. */
/* clang-format off */
#define CLA_PARAMETER_CPU_VECTOR {"cpu", "VECTOR_BYTES", {16, 32, 64}}
#define CLA_PARAMETER_GPU_VECTOR {"gpu", "VECTOR_BYTES", {8, 16, 32}}
#define CLA_PARAMETER_GPU_GROUP {"gpu", "GROUP", {32, 64, 128, 256, 512, 1024}}
#define CLA_PARAMETER_LANES_GROUP {"lanes", "GROUP", {8, 16, 32}}
/* clang-format on */

#define CLA_MAX_HELPERS 7

typedef struct {
    const char *file;                     /* its path under src/benchmarks; prelude.cl goes first */
    const char *helpers[CLA_MAX_HELPERS]; /* files that go between those two; any may be NULL */
    const char
        *defines; /* build options of the benchmark's own, which override the profile's; or NULL */
    gsize group;  /* in place of the profile's GROUP, unless 0 */
    gsize width;  /* in place of cla_kernels_width(), unless 0 */
    gsize local_bytes; /* of the GPU variant; the CPU variant uses none */
    gboolean once;     /* these two are as in ClaBuild */
    GBytes *(*revise)(GBytes *binary);
} ClaKernels;

/* The text of those of the @count @files that are not NULL. The caller frees the result. */
char *cla_kernels_source(const char *const *files, guint count);

/* The bits of the reals that the task's kernels compute in, or 0 for integers. */
int cla_kernels_precision(const ClaTask *task);

/* The lanes that fill the profile's VECTOR_BYTES in the task's precision. */
gsize cla_kernels_width(ClaTask *task);

/* Builds with PRECISION, WIDTH, GPU_VARIANT and those of the profile's parameters that it names. */
ClaProgram cla_kernels_build(ClaTask *task, ClaKernels kernels);

/* The work-groups for a FOR_EACH over @count things that gives each work-item as many as the
 * profile's parameter @items says. At least one. */
gsize cla_kernels_groups(ClaTask *task, gsize count, const char *items);

/* The work-items of a team, as in prelude.cl, and the work-groups for so many @teams. */
gsize cla_kernels_team(ClaTask *task);
gsize cla_kernels_groups_for_teams(ClaTask *task, gsize teams);
