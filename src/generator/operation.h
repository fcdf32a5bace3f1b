/* The operators and built-in functions of generated kernels: how each is written, and what it
 * gives. */
#pragma once

#include "generator/type.h"

typedef enum {
    CLA_OP_NONE, /* in an assignment, a plain one */
    CLA_OP_ADD,
    CLA_OP_SUBTRACT,
    CLA_OP_MULTIPLY,
    CLA_OP_DIVIDE,
    CLA_OP_REMAINDER,
    CLA_OP_AND,
    CLA_OP_OR,
    CLA_OP_XOR,
    CLA_OP_SHIFT_LEFT,
    CLA_OP_SHIFT_RIGHT,
    CLA_OP_LESS,
    CLA_OP_AT_LEAST,
    CLA_OP_EQUAL,
    CLA_OP_UNEQUAL,
    CLA_OP_BOTH,
    CLA_OP_EITHER,
    CLA_OP_NOT,
    CLA_OP_NEGATE,
    CLA_OP_COMPLEMENT,
    CLA_OP_MIN,
    CLA_OP_MAX,
    CLA_OP_CLAMP,
    CLA_OP_FABS,
    CLA_OP_MUL_HI, /* of at most 32 bits */
    CLA_OP_ROTATE,
    CLA_OP_CLZ,
    CLA_OP_SUB_SAT, /* of unsigned integers */
    CLA_OP_CHOOSE,
    CLA_OP_CONVERT,
    CLA_OP_REINTERPRET, /* between integers of one size */
} ClaOperation;

typedef enum {
    CLA_FORM_INFIX,
    CLA_FORM_PREFIX,
    CLA_FORM_FUNCTION,
    CLA_FORM_OTHER,
} ClaOperationForm;

typedef struct {
    const char *text;
    ClaOperationForm form;
    guint operands;
} ClaOperationInfo;

extern const ClaOperationInfo cla_operations[];

/* Works out one lane of @operation. Of its three @operands, the first has the base @from, and those
 * that it does not take are 0. Returns FALSE
 * if OpenCL C leaves the result open, or a real would be rounded. */
gboolean cla_operation_compute(ClaOperation operation, ClaBase from, ClaType to,
                               const gint64 *operands, gint64 *result);
