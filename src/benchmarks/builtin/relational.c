/* The relational functions. */
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define BITS(value) cla_number_to_bits(lane->type, value)

static long double truth(const ClaLane *lane, gboolean holds)
{
    if (!holds)
        return 0;
    return lane->overload->width > 1 ? -1 : 1;
}

/* A vector goes by the top bit of each lane. */
static long double select_of(ClaLane *lane)
{
    ClaScalar mask = lane->overload->slots[CLA_SLOT_C].scalar;
    guint64 bits = cla_number_to_bits(mask, lane->z);

    return (lane->overload->width > 1 ? bits >> (cla_number_bits(mask) - 1) : bits) ? lane->y
                                                                                    : lane->x;
}

CLA_LANE_REFERENCE(bitselect_of,
                   cla_number_from_bits(lane->type, (BITS(x) & ~BITS(z)) | (BITS(y) & BITS(z))))

/* Gives every lane or all but one the top bit, or none or only one. Returns how many have it. */
static guint set_top_bits(const ClaItem *item)
{
    guint width = item->overload->width;
    guint count = 0;

    for (guint i = 0; i < width; i++) {
        gboolean odd_one = item->index & 2 && i == item->index / 4 % width;
        gboolean negative = (item->index % 2 == 1) != odd_one;

        if ((item->a[i] < 0) != negative)
            item->a[i] = -item->a[i] - 1;
        count += negative;
    }
    return count;
}

static void expect_any(const ClaItem *item)
{
    item->out->value = set_top_bits(item) > 0;
}

static void expect_all(const ClaItem *item)
{
    item->out->value = set_top_bits(item) == item->overload->width;
}

/* clang-format off */
#define TESTS(X)                                                                                   \
    X(isequal, x == y, "RTT")                                                                      \
    X(isnotequal, x != y, "RTT")                                                                   \
    X(isgreater, x > y, "RTT")                                                                     \
    X(isgreaterequal, x >= y, "RTT")                                                               \
    X(isless, x < y, "RTT")                                                                        \
    X(islessequal, x <= y, "RTT")                                                                  \
    X(islessgreater, x < y || x > y, "RTT")                                                        \
    X(isordered, !isunordered(x, y), "RTT")                                                        \
    X(isunordered, isunordered(x, y), "RTT")                                                       \
    X(isfinite, isfinite(x), "RT")                                                                 \
    X(isinf, isinf(x), "RT")                                                                       \
    X(isnan, isnan(x), "RT")                                                                       \
    X(isnormal, isfinite(x) && fabsl(x) >= cla_real_least_normal(lane->type), "RT")                \
    X(signbit, signbit(x), "RT")

#define REFERENCE(name, formula, forms) CLA_LANE_REFERENCE(host_##name, truth(lane, formula))
#define ROW(name, formula, forms) {#name, CLA_REAL_TYPES, forms, .lane = host_##name},

TESTS(REFERENCE)

static const ClaBuiltin functions[] = {
    TESTS(ROW)
    {"any", CLA_SIGNED_TYPES, "iT", .item = expect_any},
    {"all", CLA_SIGNED_TYPES, "iT", .item = expect_all},
    {"bitselect", CLA_ALL_TYPES, "TTTT", .lane = bitselect_of},
    {"select", CLA_ALL_TYPES, "TTTS|TTTU", .lane = select_of},
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_relational = {
    .name = "builtin.relational",
    .title = N_("Relational functions"),
    .summary = N_("Checks the functions that compare, classify and select."),
    .method = &cla_builtin_method,
    .detail =
        &(const ClaBuiltinTable){functions, cla_overloads_list_forms, .functions_per_program = 18},
};
