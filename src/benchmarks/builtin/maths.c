/* The maths functions, and arithmetic. The limits and the special cases are those of the chapter on
 * numerical compliance in the OpenCL C specification; where its versions differ, the laxest. */
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

/* Rounding to long double first would spoil the rounding to double, but not that to fewer digits.
 */
#define ONCE(a, operator, b)                                                                       \
    (lane->type == CLA_SCALAR_DOUBLE ? (long double) ((double) (a) operator(double)(b))            \
                                     : (a)                                                         \
                                       operator(b))

static long double fuse(ClaLane *lane)
{
    if (lane->type == CLA_SCALAR_DOUBLE)
        return fma((double) lane->x, (double) lane->y, (double) lane->z);

    /* The product is exact. An odd last digit stands for all that the sum lost. */
    double product = (double) (lane->x * lane->y);
    double addend = (double) lane->z;
    double sum = product + addend;
    double lost = fabs(product) > fabs(addend) ? product - sum + addend : addend - sum + product;

    if (isfinite(sum) && lost != 0 && !(cla_number_to_bits(CLA_SCALAR_DOUBLE, sum) & 1))
        return nextafter(sum, lost * INFINITY);
    return sum;
}

/* The reduction is exact. */
static long double sin_pi(long double x)
{
    long double rest = remainderl(x, 1);

    if (rest == 0)
        return copysignl(0, x);
    return (fmodl(x - rest, 2) != 0 ? -1 : 1) * sinl(M_PIl * rest);
}

static long double cos_pi(long double x)
{
    return sin_pi(0.5L - fabsl(remainderl(x, 2)));
}

static long double powr_of(ClaLane *lane)
{
    long double x = lane->x, y = lane->y;

    if (x < 0 || isnan(x) || isnan(y) || (y == 0 && (x == 0 || isinf(x))) || (x == 1 && isinf(y)))
        return NAN;
    return powl(fabsl(x), y);
}

static long double rootn_of(ClaLane *lane)
{
    long double size = fabsl(lane->x), n = lane->y;
    gboolean odd = fmodl(n, 2) != 0;

    if (n == 0 || (lane->x < 0 && !odd))
        return NAN;

    long double root = powl(size, 1 / n);
    /* A step of Newton's method makes up for the rounding of the exponent. */
    if (isfinite(root) && root > 0)
        root *= 1 + (size / powl(root, n) - 1) / n;
    return odd ? copysignl(root, lane->x) : root;
}

static long double fract_of(ClaLane *lane)
{
    long double x = lane->x;

    lane->second = floorl(x);
    if (isnan(x))
        return x;
    if (x == 0 || isinf(x))
        return copysignl(0, x);
    return fminl(ONCE(x, -, lane->second), 1 - cla_scalar_last_place(lane->type, 0.5));
}

static long double frexp_of(ClaLane *lane)
{
    int exponent = 0;
    long double fraction = isfinite(lane->x) ? frexpl(lane->x, &exponent) : lane->x;

    lane->second = exponent;
    return fraction;
}

/* The quotient has its sign, and its low seven bits. */
static long double remquo_of(ClaLane *lane)
{
    long double rest = remainderl(lane->x, lane->y);
    long double divisor = fabsl(lane->y);
    long double low = fmodl(fabsl(lane->x), 128 * divisor);
    long double quotient = fmodl(rintl((low - remainderl(low, divisor)) / divisor), 128);

    lane->second = isnan(rest) || quotient == 0 ? 0 : copysignl(quotient, lane->x * lane->y);
    return rest;
}

static long double lgamma_of(ClaLane *lane)
{
    int sign = 0;
    long double logarithm = lgammal_r(lane->x, &sign);

    lane->second = sign;
    return logarithm;
}

static long double nextafter_of(ClaLane *lane)
{
    long double x = lane->x, y = lane->y;

    if (isnan(x) || isnan(y) || x == y)
        return isnan(x) ? x : y;
    if (x == 0)
        return copysignl(cla_scalar_last_place(lane->type, 0), y);
    return cla_number_from_bits(lane->type,
                                cla_number_to_bits(lane->type, x) + ((y > x) == (x > 0) ? 1 : -1));
}

/* Implementations choose what a zero and a NaN give. */
static long double ilogb_of(ClaLane *lane)
{
    if (lane->x == 0 || isnan(lane->x))
        return cla_lane_undefined(lane);
    return isinf(lane->x) ? G_MAXINT32 : ilogbl(lane->x);
}

/* The argument of half_sin() and its kin. */
static long double limit_angle(ClaLane *lane)
{
    return fabsl(lane->x) <= 0x1p16L ? lane->x : cla_lane_undefined(lane);
}

/* name, formula, forms, flags, and the limits as in ClaErrorLimits */
#define ZERO CLA_BUILTIN_SIGNED_ZERO
#define EXACT 0, 0, 0, 0, 0
#define ROUNDED 0.5, 0.5, 0.5, 0.5, 0.5
#define NO_LIMIT CLA_NO_LIMIT, CLA_NO_LIMIT, CLA_NO_LIMIT, CLA_NO_LIMIT, CLA_NO_LIMIT

/* clang-format off */
#define FUNCTIONS(X)                                                                               \
    X(acos, acosl(x), "TT", ZERO, 4, 4, 4, 2, 3)                                                   \
    X(acosh, acoshl(x), "TT", ZERO, 4, 4, 4, 2, 3)                                                 \
    X(acospi, acosl(x) / M_PIl, "TT", ZERO, 5, 5, 5, 2, 3)                                         \
    X(asin, asinl(x), "TT", ZERO, 4, 4, 4, 2, 3)                                                   \
    X(asinh, asinhl(x), "TT", ZERO, 4, 4, 4, 2, 3)                                                 \
    X(asinpi, asinl(x) / M_PIl, "TT", ZERO, 5, 5, 5, 2, 3)                                         \
    X(atan, atanl(x), "TT", ZERO, 5, 5, 5, 2, 3)                                                   \
    X(atan2, atan2l(x, y), "TTT", ZERO, 6, 6, 6, 2, 3)                                             \
    X(atan2pi, atan2l(x, y) / M_PIl, "TTT", ZERO, 6, 6, 6, 2, 3)                                   \
    X(atanh, atanhl(x), "TT", ZERO, 5, 5, 5, 2, 3)                                                 \
    X(atanpi, atanl(x) / M_PIl, "TT", ZERO, 5, 5, 5, 2, 3)                                         \
    X(cbrt, cbrtl(x), "TT", ZERO, 2, 2, 4, 2, 2)                                                   \
    X(ceil, ceill(x), "TT", ZERO, EXACT)                                                           \
    X(copysign, copysignl(x, y), "TTT", ZERO, EXACT)                                               \
    X(cos, cosl(x), "TT", 0, 4, 4, 4, 2, 2)                                                        \
    X(cosh, coshl(x), "TT", 0, 4, 4, 4, 2, 3)                                                      \
    X(cospi, cos_pi(x), "TT", ZERO, 4, 4, 4, 2, 2)                                                 \
    X(erf, erfl(x), "TT", ZERO, 16, 16, 16, 4, 4)                                                  \
    X(erfc, erfcl(x), "TT", ZERO, 16, 16, 16, 4, 4)                                                \
    X(exp, expl(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                     \
    X(exp10, exp10l(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                 \
    X(exp2, exp2l(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                   \
    X(expm1, expm1l(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                 \
    X(fabs, fabsl(x), "TT", ZERO, EXACT)                                                           \
    X(fdim, x <= y ? 0 : ONCE(x, -, y), "TTT", ZERO, ROUNDED)                                      \
    X(floor, floorl(x), "TT", ZERO, EXACT)                                                         \
    X(fma, fuse(lane), "TTTT", ZERO, ROUNDED)                                                      \
    X(fmax, fmaxl(x, y), "TTT|TTt", 0, EXACT)                                                      \
    X(fmin, fminl(x, y), "TTT|TTt", 0, EXACT)                                                      \
    X(fmod, fmodl(x, y), "TTT", ZERO, EXACT)                                                       \
    X(fract, fract_of(lane), "TT*T", ZERO, ROUNDED)                                                \
    X(frexp, frexp_of(lane), "TT*I", ZERO, EXACT)                                                  \
    X(hypot, hypotl(x, y), "TTT", ZERO, 4, 4, 4, 2, 3)                                             \
    X(ilogb, ilogb_of(lane), "IT", 0, EXACT)                                                       \
    X(ldexp, ldexpl(x, (int) y), "TTI|TTi", ZERO, ROUNDED)                                         \
    X(lgamma, lgamma_of(lane), "TT", 0, NO_LIMIT)                                                  \
    X(lgamma_r, lgamma_of(lane), "TT*I", 0, NO_LIMIT)                                              \
    X(log, logl(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                     \
    X(log10, log10l(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                 \
    X(log1p, log1pl(x), "TT", ZERO, 2, 2, 4, 2, 3)                                                 \
    X(log2, log2l(x), "TT", ZERO, 3, 3, 4, 2, 3)                                                   \
    X(logb, logbl(x), "TT", 0, EXACT)                                                              \
    X(mad, x * y + z, "TTTT", 0, NO_LIMIT)                                                         \
    X(maxmag, fmaxmagl(x, y), "TTT", 0, EXACT)                                                     \
    X(minmag, fminmagl(x, y), "TTT", 0, EXACT)                                                     \
    X(modf, modfl(x, &lane->second), "TT*T", ZERO, EXACT)                                          \
    X(nan, NAN, "TU", 0, EXACT)                                                                    \
    X(nextafter, nextafter_of(lane), "TTT", 0, EXACT)                                              \
    X(pow, powl(x, y), "TTT", ZERO, 16, 16, 16, 4, 5)                                              \
    X(pown, powl(x, y), "TTI", ZERO, 16, 16, 16, 4, 5)                                             \
    X(powr, powr_of(lane), "TTT", ZERO, 16, 16, 16, 4, 5)                                          \
    X(remainder, remainderl(x, y), "TTT", ZERO, EXACT)                                             \
    X(rint, rintl(x), "TT", ZERO, EXACT)                                                           \
    X(rootn, rootn_of(lane), "TTI", ZERO, 16, 16, 16, 4, 5)                                        \
    X(round, roundl(x), "TT", ZERO, EXACT)                                                         \
    X(rsqrt, 1 / sqrtl(x), "TT", 0, 2, 2, 4, 1, 1)                                                 \
    X(sin, sinl(x), "TT", ZERO, 4, 4, 4, 2, 2)                                                     \
    X(sincos, (lane->second = cosl(x), sinl(x)), "TT*T", ZERO, 4, 4, 4, 2, 2)                      \
    X(sinh, sinhl(x), "TT", ZERO, 4, 4, 4, 2, 3)                                                   \
    X(sinpi, sin_pi(x), "TT", ZERO, 4, 4, 4, 2, 2)                                                 \
    X(sqrt, lane->type == CLA_SCALAR_DOUBLE ? sqrt((double) x) : sqrtl(x), "TT", ZERO,             \
      3, 0.5, 4, 1.5, 1.5)                                                                         \
    X(tan, tanl(x), "TT", ZERO, 5, 5, 5, 2.25, 3)                                                  \
    X(tanh, tanhl(x), "TT", ZERO, 5, 5, 5, 2, 3)                                                   \
    X(tanpi, sin_pi(x) / cos_pi(x), "TT", ZERO, 6, 6, 6, 2, 3)                                     \
    X(tgamma, tgammal(x), "TT", 0, 16, 16, 16, 4, 4)                                               \
    X(trunc, truncl(x), "TT", ZERO, EXACT)

/* Each has a half_ and a native_ form. */
#define FAST_FUNCTIONS(X)                                                                          \
    X(cos, cosl(limit_angle(lane)), "TT")                                                          \
    X(divide, x / y, "TTT")                                                                        \
    X(exp, expl(x), "TT")                                                                          \
    X(exp10, exp10l(x), "TT")                                                                      \
    X(exp2, exp2l(x), "TT")                                                                        \
    X(log, logl(x), "TT")                                                                          \
    X(log10, log10l(x), "TT")                                                                      \
    X(log2, log2l(x), "TT")                                                                        \
    X(powr, powr_of(lane), "TTT")                                                                  \
    X(recip, 1 / x, "TT")                                                                          \
    X(rsqrt, 1 / sqrtl(x), "TT")                                                                   \
    X(sin, sinl(limit_angle(lane)), "TT")                                                          \
    X(sqrt, sqrtl(x), "TT")                                                                        \
    X(tan, tanl(limit_angle(lane)), "TT")

#define OPERATORS(X)                                                                               \
    X(add, +, ROUNDED)                                                                             \
    X(subtract, -, ROUNDED)                                                                        \
    X(multiply, *, ROUNDED)                                                                        \
    X(divide, /, 2.5, 0.5, 3, 1, 1)

#define REFERENCE(name, formula, ...) CLA_LANE_REFERENCE(host_##name, formula)
#define FAST_REFERENCE(name, formula, ...) CLA_LANE_REFERENCE(host_fast_##name, formula)
#define OPERATOR_REFERENCE(name, operator, ...) CLA_LANE_REFERENCE(host_##name, ONCE(x, operator, y))

#define ROW(name, formula, forms, flags, ...)                                                      \
    {#name, CLA_REAL_TYPES, forms, {__VA_ARGS__}, flags, .lane = host_##name},
#define HALF_ROW(name, formula, forms)                                                             \
    {"half_" #name, CLA_TYPE_BIT(FLOAT), forms, {.fp32 = 8192}, CLA_BUILTIN_FLUSHES,                   \
     .lane = host_fast_##name},
#define NATIVE_ROW(name, formula, forms)                                                           \
    {"native_" #name, CLA_TYPE_BIT(FLOAT), forms, {NO_LIMIT}, .lane = host_fast_##name},
#define OPERATOR_ROW(name, operator, ...)                                                          \
    {#name, CLA_REAL_TYPES, "TTT", {__VA_ARGS__}, ZERO | CLA_BUILTIN_OPERATOR, host_##name,        \
     .code = "out[i] = a[i] " #operator " b[i];"},

FUNCTIONS(REFERENCE)
FAST_FUNCTIONS(FAST_REFERENCE)
OPERATORS(OPERATOR_REFERENCE)

static const ClaBuiltin functions[] = {
    OPERATORS(OPERATOR_ROW)
    FUNCTIONS(ROW)
    {"remquo", CLA_REAL_TYPES, "TTT*I", {EXACT}, ZERO, remquo_of, .code = "\nout2[i] %= 128;"},
    FAST_FUNCTIONS(HALF_ROW)
    FAST_FUNCTIONS(NATIVE_ROW)
    {0},
};
/* clang-format on */

static const ClaBuiltinTable table = {functions, cla_overloads_list_forms,
                                      .functions_per_program = 17};

const ClaBenchmark cla_builtin_maths = {
    .name = "builtin.maths",
    .title = N_("Maths functions"),
    .summary =
        N_("Holds arithmetic and every maths function to the accuracy that OpenCL promises."),
    .method = &cla_builtin_method,
    .detail = &table,
};

const ClaBenchmark cla_probe_maths = {
    .name = "probe.maths",
    .title = N_("Everyday maths"),
    .summary =
        N_("Holds arithmetic and the common functions to the accuracy that OpenCL promises."),
    .cases = (const char *const[]){"multiply", "divide", "fma", "sqrt", "rsqrt", "exp", "log",
                                   "pow", "sin", "cos", "tan", "atan2", NULL},
    .precisions = CLA_FP32_AND_FP64,
    .rank = CLA_RANK_STANDARD,
    .method = &cla_builtin_brief_method,
    .detail = &table,
};
