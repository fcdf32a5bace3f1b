/* The explicit conversions from each type to each, with every rounding and with saturation. */
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

/* A real is rounded afterwards, as every result is. */
static long double convert(ClaLane *lane)
{
    const ClaBuiltin *function = lane->overload->function;
    ClaRounding rounding = function->rounding ? function->rounding : CLA_ROUND_ZERO;

    if (cla_scalar_is_real(function->result))
        return lane->x;

    long double whole = cla_integer_round(lane->x, rounding);
    long double nearest =
        isnan(whole) || whole == 0 ? 0 : cla_integer_saturate(function->result, whole);
    if (nearest == whole || (function->flags & CLA_BUILTIN_SATURATES))
        return nearest;
    if (cla_scalar_is_real(lane->type))
        return cla_lane_undefined(lane);
    return cla_integer_wrap(function->result, (ClaWide) whole);
}

static void list(ClaListing *listing, ClaScalar type)
{
    const ClaBuiltin *function = listing->function;
    const char *result = cla_scalar_names[function->result];

    if (!(listing->types & 1U << function->result))
        return;

    g_autofree char *name = g_strdup_printf("convert_%s$n%s($T)", result, function->code);
    g_autofree char *code =
        g_strdup_printf("out[i] = convert_%s$n%s(a[i]);", result, function->code);
    /* Between integers there is nothing to round, so a few of those vectors do. */
    gboolean idle =
        function->rounding && !cla_scalar_is_real(type) && !cla_scalar_is_real(function->result);
    for (const guint *width = cla_listing_widths(listing); *width; width++) {
        if (idle && *width > 1 && !cla_listing_takes(listing, 0, 8))
            continue;

        ClaOverload *overload = cla_listing_add(listing, type, *width, name, code);

        overload->slots[CLA_SLOT_A] = (ClaSlot){type, *width, .count = 1};
        overload->slots[CLA_SLOT_OUT] = (ClaSlot){function->result, *width, .count = 1};
    }
}

/* clang-format off */
#define ROW(name, TYPE, suffix, own, mode)                                                         \
    {"convert_" #name suffix, CLA_ALL_TYPES, NULL, {0.5, 0.5, 0.5, 0.5, 0.5},                      \
     CLA_BUILTIN_SIGNED_ZERO | (own), convert, NULL, suffix, CLA_SCALAR_##TYPE, CLA_ROUND_##mode}
#define ROWS(name, TYPE, suffix, flags)                                                            \
    ROW(name, TYPE, suffix, flags, USUAL), ROW(name, TYPE, suffix "_rte", flags, EVEN),            \
    ROW(name, TYPE, suffix "_rtz", flags, ZERO), ROW(name, TYPE, suffix "_rtp", flags, UP),        \
    ROW(name, TYPE, suffix "_rtn", flags, DOWN)
#define INTEGER(name, TYPE) ROWS(name, TYPE, "", 0), ROWS(name, TYPE, "_sat", CLA_BUILTIN_SATURATES)

static const ClaBuiltin functions[] = {
    INTEGER(char, CHAR), INTEGER(uchar, UCHAR), INTEGER(short, SHORT), INTEGER(ushort, USHORT),
    INTEGER(int, INT), INTEGER(uint, UINT), INTEGER(long, LONG), INTEGER(ulong, ULONG),
    ROWS(half, HALF, "", 0), ROWS(float, FLOAT, "", 0), ROWS(double, DOUBLE, "", 0),
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_conversion = {
    .name = "builtin.conversion",
    .title = N_("Conversions"),
    .summary = N_("Converts each type to each other, with every rounding and with saturation."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, .functions_per_program = 10},
};
