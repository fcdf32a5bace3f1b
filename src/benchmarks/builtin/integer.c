/* The integer functions. */
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define WRAP(value) cla_integer_wrap(lane->overload->slots[CLA_SLOT_OUT].scalar, value)
#define SATURATE(value) cla_integer_saturate(lane->type, value)
#define BITS cla_number_bits(lane->type)

static ClaWide multiply_high(const ClaLane *lane)
{
    return (ClaWide) ((unsigned __int128) (ClaWide) lane->x * (ClaWide) lane->y >> BITS);
}

static long double multiply_saturating(const ClaLane *lane)
{
    ClaWide result = 0;

    if (__builtin_mul_overflow((ClaWide) lane->x, (ClaWide) lane->y, &result) ||
        __builtin_add_overflow(result, (ClaWide) lane->z, &result))
        return cla_number_most(lane->type);
    return SATURATE(result);
}

static ClaWide multiply_24_bits(ClaLane *lane)
{
    long double least = cla_integer_is_signed(lane->type) ? -(1 << 23) : 0;

    lane->undefined =
        fminl(lane->x, lane->y) < least || fmaxl(lane->x, lane->y) >= least + (1 << 24);
    return (ClaWide) lane->x * (ClaWide) lane->y;
}

static ClaWide rotate_left(const ClaLane *lane)
{
    unsigned __int128 bits = cla_number_to_bits(lane->type, lane->x);
    guint64 count = cla_number_to_bits(lane->type, lane->y) % BITS;

    return (ClaWide) (bits << count | bits >> (BITS - count));
}

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(abs, fabsl(x), CLA_INTEGER_TYPES, "UT", 0)                                                   \
    X(abs_diff, fabsl(x - y), CLA_INTEGER_TYPES, "UTT", 0)                                         \
    X(add_sat, SATURATE(x + y), CLA_INTEGER_TYPES, "TTT", 0)                                       \
    X(clz, BITS - (x == 0 ? 0 : ilogbl(cla_number_to_bits(lane->type, x)) + 1),                    \
      CLA_INTEGER_TYPES, "TT", 0)                                                                  \
    X(hadd, ((ClaWide) x + (ClaWide) y) >> 1, CLA_INTEGER_TYPES, "TTT", 0)                         \
    X(mad24, WRAP(multiply_24_bits(lane) + (ClaWide) z), CLA_TYPE_BIT(INT) | CLA_TYPE_BIT(UINT), "TTTT", 0)\
    X(mad_hi, WRAP(multiply_high(lane) + (ClaWide) z), CLA_INTEGER_TYPES, "TTTT", 0)               \
    X(mad_sat, multiply_saturating(lane), CLA_INTEGER_TYPES, "TTTT", 0)                            \
    X(mul24, WRAP(multiply_24_bits(lane)), CLA_TYPE_BIT(INT) | CLA_TYPE_BIT(UINT), "TTT", 0)               \
    X(mul_hi, WRAP(multiply_high(lane)), CLA_INTEGER_TYPES, "TTT", 0)                              \
    X(popcount, __builtin_popcountll(cla_number_to_bits(lane->type, x)), CLA_INTEGER_TYPES, "TT",  \
      CLA_BUILTIN_SINCE_1_2)                                                                       \
    X(rhadd, ((ClaWide) x + (ClaWide) y + 1) >> 1, CLA_INTEGER_TYPES, "TTT", 0)                    \
    X(rotate, WRAP(rotate_left(lane)), CLA_INTEGER_TYPES, "TTT", 0)                                \
    X(sub_sat, SATURATE(x - y), CLA_INTEGER_TYPES, "TTT", 0)                                       \
    X(upsample, ldexpl(x, BITS) + y, CLA_INTEGER_TYPES & ~(CLA_TYPE_BIT(LONG) | CLA_TYPE_BIT(ULONG)),      \
      "WTU", 0)

#define REFERENCE(name, formula, ...) CLA_LANE_REFERENCE(host_##name, formula)
#define ROW(name, formula, types, forms, own) {#name, types, forms, .flags = own, host_##name},

FUNCTIONS(REFERENCE)

static const ClaBuiltin functions[] = {FUNCTIONS(ROW) {0}};
/* clang-format on */

const ClaBenchmark cla_builtin_integer = {
    .name = "builtin.integer",
    .title = N_("Integer functions"),
    .summary = N_("Checks every integer function, in each integer type."),
    .method = &cla_builtin_method,
    .detail =
        &(const ClaBuiltinTable){functions, cla_overloads_list_forms, .functions_per_program = 8},
};
