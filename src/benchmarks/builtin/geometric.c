/* The geometric functions, whose limits depend on the width. */
#include "benchmarks/builtin/answer.h"
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define MAX_WIDTH 4

/* The work-items that get special inputs, where a function promises to cope with them. */
enum {
    HUGE_ITEM = 60,
    TINY_ITEM,
    ZERO_ITEM,
    INFINITE_ITEM
};

static gboolean is_fast(const ClaItem *item)
{
    return g_str_has_prefix(item->overload->function->name, "fast_");
}

/* Each limit is a number, and so much more for each lane. */
static double find_limit(const ClaItem *item, const double limits[4][2])
{
    const ClaOverload *overload = item->overload;
    const double *limit = limits[is_fast(item) ? 3 : overload->type - CLA_SCALAR_HALF];

    if (overload->device->embedded || overload->device->half_truncates)
        return CLA_NO_LIMIT;
    return limit[0] + limit[1] * overload->width;
}

/* Their squares would overflow or vanish. */
static void make_extreme(const ClaItem *item)
{
    const ClaOverload *overload = item->overload;
    int exponent = ilogbl(cla_number_most(overload->type)) * 2 / 3;

    if (is_fast(item) || overload->device->embedded ||
        (item->index != HUGE_ITEM && item->index != TINY_ITEM))
        return;
    for (guint i = 0; i < overload->width; i++) {
        item->a[i] = ldexpl(item->a[i], item->index == HUGE_ITEM ? exponent : -exponent);
        if (item->b)
            item->b[i] = ldexpl(item->b[i], item->index == HUGE_ITEM ? exponent : -exponent);
    }
}

static long double measure(const ClaItem *item)
{
    long double sum = 0;

    for (guint i = 0; i < item->overload->width; i++)
        sum += powl(item->a[i] - (item->b ? item->b[i] : 0), 2);
    return sqrtl(sum);
}

/* For a sum of products that takes so many @operations. */
static ClaAnswer allow_for_products(const ClaItem *item, long double value, guint operations)
{
    const ClaOverload *overload = item->overload;
    long double largest = 0;

    if (overload->device->embedded)
        return cla_answer_within(overload->type, value, CLA_NO_LIMIT);
    for (guint i = 0; i < overload->width; i++)
        largest = fmaxl(largest, fmaxl(fabsl(item->a[i]), fabsl(item->b[i])));
    return (ClaAnswer){value, .tolerance = largest * largest * operations *
                                           cla_scalar_last_place(overload->type, 1)};
}

static void expect_dot(const ClaItem *item)
{
    long double sum = 0;

    for (guint i = 0; i < item->overload->width; i++)
        sum += item->a[i] * item->b[i];
    *item->out = allow_for_products(item, sum, 2 * item->overload->width - 1);
}

static void expect_cross(const ClaItem *item)
{
    for (guint i = 0; i < 3; i++) {
        guint j = (i + 1) % 3, k = (i + 2) % 3;

        item->out[i] =
            allow_for_products(item, item->a[j] * item->b[k] - item->a[k] * item->b[j], 3);
    }
}

/* The limits are for half, float, double and the fast function. */
static void expect_length(const ClaItem *item)
{
    static const double limits[][2] = {{0.25, 0.5}, {2.75, 0.5}, {5.5, 1}, {8191.5, 1}};

    make_extreme(item);
    *item->out = cla_answer_within(item->overload->type, measure(item), find_limit(item, limits));
}

static void expect_distance(const ClaItem *item)
{
    static const double limits[][2] = {{0, 2}, {2.5, 2}, {5.5, 2}, {8191.5, 2}};

    /* So that no difference is a denormal. */
    if (item->index == TINY_ITEM)
        memset(item->b, 0, item->overload->width * sizeof *item->b);
    make_extreme(item);
    *item->out = cla_answer_within(item->overload->type, measure(item), find_limit(item, limits));
}

static void expect_normalize(const ClaItem *item)
{
    static const double limits[][2] = {{1, 1}, {2, 1}, {4.5, 1}, {8192, 1}};
    const ClaOverload *overload = item->overload;

    make_extreme(item);
    if (item->index == ZERO_ITEM) {
        memset(item->a, 0, overload->width * sizeof *item->a);
        return;
    }

    long double length = measure(item);
    gboolean infinite =
        item->index == INFINITE_ITEM && !is_fast(item) && overload->device->infinities;
    for (guint i = 0; i < overload->width; i++)
        item->out[i] = cla_answer_within(overload->type, infinite ? i == 0 : item->a[i] / length,
                                         find_limit(item, limits));
    if (infinite)
        *item->a = INFINITY;
}

static void list(ClaListing *listing, ClaScalar type)
{
    for (guint width = listing->function->item == expect_cross ? 3 : 1; width <= MAX_WIDTH; width++)
        cla_listing_add_forms(listing, type, width);
}

/* Its limit here says only that it rounds. */
#define ROUNDS                                                                                     \
    {                                                                                              \
        1, 1, 1, 1, 1                                                                              \
    }

static const ClaBuiltin functions[] = {
    {"cross", CLA_REAL_TYPES, "TTT", ROUNDS, .item = expect_cross},
    {"distance", CLA_REAL_TYPES, "tTT", ROUNDS, .item = expect_distance},
    {"dot", CLA_REAL_TYPES, "tTT", ROUNDS, .item = expect_dot},
    {"length", CLA_REAL_TYPES, "tT", ROUNDS, .item = expect_length},
    {"normalize", CLA_REAL_TYPES, "TT", ROUNDS, .item = expect_normalize},
    {"fast_distance", CLA_TYPE_BIT(FLOAT), "tTT", ROUNDS, .item = expect_distance},
    {"fast_length", CLA_TYPE_BIT(FLOAT), "tT", ROUNDS, .item = expect_length},
    {"fast_normalize", CLA_TYPE_BIT(FLOAT), "TT", ROUNDS, .item = expect_normalize},
    {0},
};

const ClaBenchmark cla_builtin_geometric = {
    .name = "builtin.geometric",
    .title = N_("Geometric functions"),
    .summary = N_("Checks the products, lengths and distances of vectors."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, .functions_per_program = 8},
};
