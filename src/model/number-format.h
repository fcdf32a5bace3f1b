/* The number formats that benchmarks run in. To add one, give it a row here and its type in
 * benchmarks/common/prelude.cl, and name it among the precisions of a benchmark. */
#pragma once

#include "model/scalar.h"

#include <float.h>
#include <glib/gi18n.h>

typedef struct {
    ClaScalar type;   /* that kernels compute in; on matrix units, that holds an operand */
    ClaScalar stored; /* that buffers hold, and that the host's values are converted to */
    int digits;       /* of the significand, in bits */
    double roundoff;  /* half the distance from 1 to the next number */
    double least_normal;
    const char *extension; /* that a device needs for it, or NULL */
    const char *lack;      /* what a row says of a device without that */
} ClaNumberFormat;

/* NONE is for transfers, latencies and integers. */
#define CLA_NUMBER_FORMATS(X)                                                                      \
    X(NONE, "", CLA_SCALAR_UINT, CLA_SCALAR_UINT, DBL_MANT_DIG, 0, 0, NULL, NULL)                  \
    X(FP16, "fp16", CLA_SCALAR_HALF, CLA_SCALAR_FLOAT, 11, 0x1p-11, 0x1p-14, "cl_khr_fp16",        \
      N_("The device has no fp16 under this SDK."))                                                \
    X(BF16, "bf16", CLA_SCALAR_USHORT, CLA_SCALAR_FLOAT, 8, 0x1p-8, FLT_MIN, NULL, NULL)           \
    X(TF32, "tf32", CLA_SCALAR_FLOAT, CLA_SCALAR_FLOAT, 11, 0x1p-11, FLT_MIN, NULL, NULL)          \
    X(FP32, "fp32", CLA_SCALAR_FLOAT, CLA_SCALAR_FLOAT, 24, 0x1p-24, FLT_MIN, NULL, NULL)          \
    X(FP64, "fp64", CLA_SCALAR_DOUBLE, CLA_SCALAR_DOUBLE, 53, 0x1p-53, DBL_MIN, "cl_khr_fp64",     \
      N_("The device has no fp64 under this SDK."))                                                \
    X(INT8, "int8", CLA_SCALAR_CHAR, CLA_SCALAR_INT, 7, 0, 0, NULL, NULL)

#define CLA_NUMBER_FORMAT_ID(id, ...) CLA_PRECISION_##id,
typedef enum {
    CLA_NUMBER_FORMATS(CLA_NUMBER_FORMAT_ID)
} ClaPrecision;

#define CLA_FIRST_PRECISION (CLA_PRECISION_NONE + 1)

/* A set of precisions is a mask of these. */
#define CLA_PRECISION_BIT(precision) (1U << (precision))
#define CLA_ALL_PRECISIONS (~CLA_PRECISION_BIT(CLA_PRECISION_NONE))

/* Those that only matrix units compute in. */
#define CLA_MATRIX_ONLY_PRECISIONS                                                                 \
    (CLA_PRECISION_BIT(CLA_PRECISION_BF16) | CLA_PRECISION_BIT(CLA_PRECISION_TF32) |               \
     CLA_PRECISION_BIT(CLA_PRECISION_INT8))

/* Both are indexed by ClaPrecision. The names end with NULL. */
extern const ClaNumberFormat cla_number_formats[];
extern const char *const cla_precision_names[];
