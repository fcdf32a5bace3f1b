/* Building kernels. */
#pragma once

#include "worker/task.h"

typedef struct {
    cl_program handle;
    gsize group; /* the work-items in each of its kernels' work-groups */
} ClaProgram;

typedef struct {
    const char *source;
    const char *options;
    gsize group;
    gsize local_bytes; /* the most local memory that one of its kernels declares */
    gboolean once;     /* it will not be asked for again, so the session does not keep it */
} ClaBuild;

/* Builds a program, unless the session has it already or it is beyond the device's limits. One
 * that is built `once` lasts as long as the steps that are made from it before the next build. */
ClaProgram cla_program_build(ClaTask *task, const ClaBuild *build);

gboolean cla_program_has_extension(const ClaTask *task, const char *extension);
