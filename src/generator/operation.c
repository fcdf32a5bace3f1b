#include "generator/operation.h"

const ClaOperationInfo cla_operations[] = {
    [CLA_OP_NONE] = {"", CLA_FORM_OTHER, 0},
    [CLA_OP_ADD] = {"+", CLA_FORM_INFIX, 2},
    [CLA_OP_SUBTRACT] = {"-", CLA_FORM_INFIX, 2},
    [CLA_OP_MULTIPLY] = {"*", CLA_FORM_INFIX, 2},
    [CLA_OP_DIVIDE] = {"/", CLA_FORM_INFIX, 2},
    [CLA_OP_REMAINDER] = {"%", CLA_FORM_INFIX, 2},
    [CLA_OP_AND] = {"&", CLA_FORM_INFIX, 2},
    [CLA_OP_OR] = {"|", CLA_FORM_INFIX, 2},
    [CLA_OP_XOR] = {"^", CLA_FORM_INFIX, 2},
    [CLA_OP_SHIFT_LEFT] = {"<<", CLA_FORM_INFIX, 2},
    [CLA_OP_SHIFT_RIGHT] = {">>", CLA_FORM_INFIX, 2},
    [CLA_OP_LESS] = {"<", CLA_FORM_INFIX, 2},
    [CLA_OP_AT_LEAST] = {">=", CLA_FORM_INFIX, 2},
    [CLA_OP_EQUAL] = {"==", CLA_FORM_INFIX, 2},
    [CLA_OP_UNEQUAL] = {"!=", CLA_FORM_INFIX, 2},
    [CLA_OP_BOTH] = {"&&", CLA_FORM_INFIX, 2},
    [CLA_OP_EITHER] = {"||", CLA_FORM_INFIX, 2},
    [CLA_OP_NOT] = {"!", CLA_FORM_PREFIX, 1},
    [CLA_OP_NEGATE] = {"-", CLA_FORM_PREFIX, 1},
    [CLA_OP_COMPLEMENT] = {"~", CLA_FORM_PREFIX, 1},
    [CLA_OP_MIN] = {"min", CLA_FORM_FUNCTION, 2},
    [CLA_OP_MAX] = {"max", CLA_FORM_FUNCTION, 2},
    [CLA_OP_CLAMP] = {"clamp", CLA_FORM_FUNCTION, 3},
    [CLA_OP_FABS] = {"fabs", CLA_FORM_FUNCTION, 1},
    [CLA_OP_MUL_HI] = {"mul_hi", CLA_FORM_FUNCTION, 2},
    [CLA_OP_ROTATE] = {"rotate", CLA_FORM_FUNCTION, 2},
    [CLA_OP_CLZ] = {"clz", CLA_FORM_FUNCTION, 1},
    [CLA_OP_SUB_SAT] = {"sub_sat", CLA_FORM_FUNCTION, 2},
    [CLA_OP_CHOOSE] = {"?", CLA_FORM_OTHER, 3},
    [CLA_OP_CONVERT] = {"convert_", CLA_FORM_OTHER, 1},
    [CLA_OP_REINTERPRET] = {"as_", CLA_FORM_OTHER, 1},
};

static gboolean is_less(ClaBase base, gint64 a, gint64 b)
{
    return cla_base_is_unsigned(base) ? (guint64) a < (guint64) b : a < b;
}

/* Unsigned integers wrap round, and everything else has to fit. */
static gboolean settle(ClaBase base, gboolean overflowed, gint64 *result)
{
    if (!cla_base_is_unsigned(base))
        return !overflowed && cla_base_holds(base, *result);
    *result = cla_base_wrap(base, *result);
    return TRUE;
}

static gboolean divide(ClaOperation operation, ClaBase base, gint64 a, gint64 b, gint64 *result)
{
    gboolean quotient = operation == CLA_OP_DIVIDE;

    if (b == 0)
        return FALSE;
    if (cla_base_is_unsigned(base)) {
        *result = quotient ? (guint64) a / (guint64) b : (guint64) a % (guint64) b;
        return TRUE;
    }
    if (b == -1 && (a == G_MININT64 || !cla_base_holds(base, -a)))
        return FALSE;
    *result = quotient ? a / b : a % b;
    return TRUE;
}

static gboolean convert(ClaBase from, ClaBase to, gint64 value, gint64 *result)
{
    *result = value;
    if (from == CLA_BASE_FLOAT)
        return cla_base_holds(to, value) && (value >= 0 || !cla_base_is_unsigned(to));
    return settle(to, value < 0 && cla_base_is_unsigned(from), result);
}

/* The operations that have a result for all operands. OpenCL C takes a shift modulo the width. */
static guint64 compute_bits(ClaOperation operation, ClaBase base, gint64 a, gint64 b)
{
    guint bits = cla_base_bits(base);
    guint shift = b & (bits - 1);
    guint64 own = cla_base_wrap(cla_base_integer(bits, TRUE), a);

    switch (operation) {
    case CLA_OP_AND:
        return a & b;
    case CLA_OP_OR:
        return a | b;
    case CLA_OP_XOR:
        return a ^ b;
    case CLA_OP_COMPLEMENT:
        return ~a;
    case CLA_OP_SHIFT_LEFT:
        return own << shift;
    case CLA_OP_SHIFT_RIGHT:
        return cla_base_is_unsigned(base) ? own >> shift : (guint64) (a >> shift);
    case CLA_OP_MIN:
        return is_less(base, a, b) ? a : b;
    case CLA_OP_MAX:
        return is_less(base, a, b) ? b : a;
    case CLA_OP_FABS:
        return ABS(a);
    case CLA_OP_MUL_HI:
        return (guint64) a * (guint64) b >> bits % 64;
    case CLA_OP_ROTATE:
        return own << shift | own >> (bits - shift) % bits;
    case CLA_OP_CLZ:
        return own ? __builtin_clzll(own) - (64 - bits) : bits;
    case CLA_OP_SUB_SAT:
        return is_less(base, a, b) ? 0 : own - b;
    default:
        return a;
    }
}

gboolean cla_operation_compute(ClaOperation operation, ClaBase from, ClaType to,
                               const gint64 *operands, gint64 *result)
{
    gint64 a = operands[0];
    gint64 b = operands[1];
    gint64 yes = to.width > 1 ? -1 : 1;

    switch (operation) {
    case CLA_OP_ADD:
        return settle(from, __builtin_add_overflow(a, b, result), result);
    case CLA_OP_SUBTRACT:
        return settle(from, __builtin_sub_overflow(a, b, result), result);
    case CLA_OP_MULTIPLY:
        return settle(from, __builtin_mul_overflow(a, b, result), result);
    case CLA_OP_NEGATE:
        return settle(from, __builtin_sub_overflow(0, a, result), result);
    case CLA_OP_DIVIDE:
    case CLA_OP_REMAINDER:
        return divide(operation, from, a, b, result);
    case CLA_OP_LESS:
    case CLA_OP_AT_LEAST:
        *result = yes * (is_less(from, a, b) == (operation == CLA_OP_LESS));
        return TRUE;
    case CLA_OP_EQUAL:
    case CLA_OP_UNEQUAL:
    case CLA_OP_NOT:
        *result = yes * ((a == b) == (operation != CLA_OP_UNEQUAL));
        return TRUE;
    case CLA_OP_BOTH:
        *result = a && b;
        return TRUE;
    case CLA_OP_EITHER:
        *result = a || b;
        return TRUE;
    case CLA_OP_CLAMP:
        *result = CLAMP(a, b, operands[2]);
        return b <= operands[2];
    case CLA_OP_CHOOSE:
        *result = a < 0 ? b : operands[2];
        return TRUE;
    case CLA_OP_CONVERT:
        return convert(from, to.base, a, result);
    default:
        *result = cla_base_wrap(to.base, compute_bits(operation, from, a, b));
        return TRUE;
    }
}
