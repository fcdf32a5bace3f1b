/* Building kernels for the device's matrix units. units.cl explains the terms. */
#pragma once

#include "benchmarks/common/kernels.h"

#define CLA_UNITS_PRECISIONS                                                                       \
    (CLA_MATRIX_ONLY_PRECISIONS | CLA_PRECISION_BIT(CLA_PRECISION_FP16) |                          \
     CLA_PRECISION_BIT(CLA_PRECISION_FP64))

/* One step on the units. */
typedef struct {
    const char *instruction;
    const char *files[3];
    gsize m;
    gsize n;
    gsize bytes;
    gsize warp;
    gboolean asynchronous; /* it is wgmma.cl's, which has kernels of its own */
} ClaUnits;

/* The step for the task's device, precision and profile, which its row is to name. If there is
 * none, the task has failed. */
ClaUnits cla_units_choose(ClaTask *task);

/* Whether the device and the profile have Hopper's warp groups multiply, and their step of @n
 * columns. Unlike cla_units_choose(), that gives one for fp64 too. */
gboolean cla_units_work_in_groups(const ClaTask *task);
ClaUnits cla_units_choose_group(ClaTask *task, gsize n);

/* Builds @kernels after the files of @units, which leave room for three helpers. */
ClaProgram cla_units_build(ClaTask *task, const ClaUnits *units, ClaKernels kernels);

/* The bytes of an operand's value. */
static inline gsize cla_units_operand_size(const ClaTask *task)
{
    return cla_scalar_size(cla_task_format(task)->type);
}
