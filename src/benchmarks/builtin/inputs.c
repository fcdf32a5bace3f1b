#include "benchmarks/builtin/inputs.h"

#include "benchmarks/builtin/numbers.h"
#include "benchmarks/common/random.h"

#include <float.h>

#define SIMPLE 48

/* The edges for any number of arguments, the most telling first; and those for a single one. */
#define COMMON_EDGES 24
#define LONE_EDGES 20

/* Around these powers of two, some type ends or runs out of digits. */
static const int powers[] = {1, 7, 8, 10, 11, 15, 16, 23, 24, 31, 32, 52, 53, 63, 64};
#define AROUND_POWER 10

/* The edges that each argument gets, by their number. */
static const guint edges[] = {0, COMMON_EDGES + LONE_EDGES + AROUND_POWER *G_N_ELEMENTS(powers),
                              COMMON_EDGES, 9};

static guint count_combinations(guint arity, guint arguments)
{
    return arguments ? edges[arity] * count_combinations(arity, arguments - 1) : 1;
}

guint cla_inputs_count(guint arity)
{
    return SIMPLE + count_combinations(arity, arity) + CLA_INPUTS_SEEDED;
}

static long double pick_real_edge(ClaScalar scalar, guint index)
{
    long double most = cla_number_most(scalar);
    long double normal = cla_real_least_normal(scalar);
    long double tiny = cla_scalar_last_place(scalar, 0);
    long double unit = cla_scalar_last_place(scalar, 1);
    /* clang-format off */
    const long double values[COMMON_EDGES + LONE_EDGES] = {
        0, 1, -1, -0.0L, INFINITY, -INFINITY, NAN, most, tiny,
        -most, normal, 0.5, -0.5, 2, -2, 3, -3, -tiny, 1 + unit, 1 - unit / 2, 1.5, 2 / unit - 1,
        -2.5, normal - tiny,
        /* Hard to round, to reduce, to hold in a narrower type and to raise e to. */
        2.5, 0.5 - unit / 4, -normal, M_PI_2l, M_PIl, 1e22L, 65504, 65519, 65520, 0x1p-14, 0x1p-24,
        0x1p-25, -0x3p-25, FLT_MAX, 0x1.ffffffp127L, 0x1p-150L, 88.7L, -103, 709.7L, -744};
    /* clang-format on */

    if (index < G_N_ELEMENTS(values))
        return values[index];
    index -= G_N_ELEMENTS(values);

    long double power = ldexpl(1, powers[index / AROUND_POWER]);
    long double step = cla_scalar_last_place(scalar, power);
    const long double offsets[AROUND_POWER / 2] = {0, step, -step / 2, -0.5, -1};
    return (index % 2 ? -1 : 1) * (power + offsets[index % AROUND_POWER / 2]);
}

static ClaWide pick_integer_edge(ClaScalar scalar, guint index)
{
    int bits = cla_number_bits(scalar);
    ClaWide half = (ClaWide) 1 << (bits - 1);
    ClaWide root = (ClaWide) 1 << bits / 2;
    /* clang-format off */
    const ClaWide values[COMMON_EDGES] = {
        0, 1, -1, half - 1, half, 2, -2, half + 1, root,
        3, -3, half - 2, bits - 1, bits, bits + 1, half / 2, -half / 2, root - 1, 127, -128,
        (1 << 23) - 1, -(1 << 23), (1 << 24) - 1, -1074};
    /* clang-format on */

    if (index < COMMON_EDGES)
        return values[index];
    index -= COMMON_EDGES;
    if (index < LONE_EDGES)
        return 65503 + index;
    index -= LONE_EDGES;

    const int offsets[AROUND_POWER / 2] = {0, 1, -1, 3, -2};
    return (index % 2 ? -1 : 1) *
           (((ClaWide) 1 << powers[index / AROUND_POWER]) + offsets[index % AROUND_POWER / 2]);
}

static guint64 draw_bits(guint argument, guint index, guint part)
{
    return cla_random_bits((ClaRandom){.seed = 1 + argument}, 2 * (guint64) index + part);
}

/* Keeps one digit more than a real type has, so that rounding to that is a tie or next to one. */
static guint64 make_near_tie(guint64 bits, guint64 choice, guint64 unit)
{
    static const int digits[] = {11, FLT_MANT_DIG, DBL_MANT_DIG};
    int spare = (int) g_bit_storage(bits) - digits[choice % 3] - 1;

    return spare > 0 ? (bits >> spare << spare) + (choice / 3 % 3 - 1) * unit : bits;
}

/* From 2 to the power @least up to that of @beyond, in size. */
static long double draw_real(ClaScalar scalar, guint argument, guint index, int least, int beyond)
{
    guint64 choice = draw_bits(argument, index, 1);
    guint64 bits = draw_bits(argument, index, 0) | 1ULL << 63;
    int exponent = least + (int) ((choice >> 32) % (beyond - least));

    if (choice >> 1 & 1)
        bits = make_near_tie(bits, choice >> 2, 1ULL << (64 - cla_real_digits(scalar)));
    return cla_real_round(scalar, ldexpl(bits, exponent - 63) * (choice & 1 ? -1 : 1),
                          CLA_ROUND_ZERO);
}

/* There are four. At first each has long stretches; later they meet in the lanes of a vector. */
static guint choose_kind(guint index)
{
    return (index % CLA_INPUTS_SEEDED < CLA_INPUTS_SEEDED / 2 ? index / (CLA_INPUTS_SEEDED / 8)
                                                              : index) %
           4;
}

static long double pick_seeded_real(ClaScalar scalar, guint argument, guint index)
{
    int beyond = ilogbl(cla_number_most(scalar)) + 1;

    switch (choose_kind(index)) {
    case 0:
        return draw_real(scalar, argument, index, -3, 2);
    case 1:
        return draw_real(scalar, argument, index, -10, 10);
    case 2:
        return draw_real(scalar, argument, index, MAX(-beyond, -30), MIN(beyond, 66));
    default:
        return draw_real(scalar, argument, index, ilogbl(cla_scalar_last_place(scalar, 0)), beyond);
    }
}

static long double pick_seeded_integer(ClaScalar scalar, guint argument, guint index)
{
    guint64 choice = draw_bits(argument, index, 1);
    int length = 1 + (int) ((choice >> 32) % cla_number_bits(scalar));
    const int lengths[] = {3, length, length, 64};
    guint64 bits = draw_bits(argument, index, 0) >> (64 - lengths[choose_kind(index)]);

    if (choose_kind(index) == 2)
        bits = make_near_tie(bits, choice >> 1, 1);
    return cla_integer_wrap(scalar, choice & 1 && cla_integer_is_signed(scalar) ? -bits : bits);
}

static long double pick_simple(ClaScalar scalar, guint argument, guint index)
{
    static const long double reals[] = {1, 2, 0.5, 3, -1, 0.25, -2, 1.5, -0.75, 2.5, 0, 10};
    static const int integers[] = {1, 2, 0, 3, 5, 7, 10, 100, -1, -2, -3, -100};
    guint count = cla_scalar_is_real(scalar) || cla_integer_is_signed(scalar) ? 12 : 8;
    guint place = (argument ? draw_bits(argument, index, 0) : index) % count;

    return cla_scalar_is_real(scalar) ? reals[place] : integers[place];
}

long double cla_inputs_pick(ClaScalar scalar, guint arity, guint argument, guint index)
{
    gboolean real = cla_scalar_is_real(scalar);

    if (index < SIMPLE)
        return pick_simple(scalar, argument, index);
    if (index >= SIMPLE + count_combinations(arity, arity))
        return (real ? pick_seeded_real : pick_seeded_integer)(scalar, argument, index);

    guint stride = count_combinations(arity, argument);
    g_assert(stride > 0 && edges[arity] > 0);

    guint edge = (index - SIMPLE) / stride % edges[arity];
    if (real)
        return cla_real_round(scalar, pick_real_edge(scalar, edge), CLA_ROUND_EVEN);
    return cla_integer_wrap(scalar, pick_integer_edge(scalar, edge));
}

long double cla_inputs_draw(ClaScalar scalar, guint argument, guint index)
{
    if (cla_scalar_is_real(scalar))
        return draw_real(scalar, argument, index, -3, 2);
    return cla_integer_wrap(scalar, draw_bits(argument, index, 0));
}
