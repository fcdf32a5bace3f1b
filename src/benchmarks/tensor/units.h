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

/* Builds @kernels after the files of @units, which leave room for two helpers. */
ClaProgram cla_units_build(ClaTask *task, const ClaUnits *units, ClaKernels kernels);

/* The bytes of an operand's value. */
static inline gsize cla_units_operand_size(const ClaTask *task)
{
    return cla_scalar_size(cla_task_format(task)->type);
}
