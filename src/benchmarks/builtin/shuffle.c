/* The shuffles, from each width of vector to each; and vec_step. */
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

/* Of 2, 4, 8 and 16. */
#define WIDTHS 4

/* Only the mask's low bits count. */
static void expect(const ClaItem *item)
{
    guint width = item->overload->slots[CLA_SLOT_A].width;
    const long double *mask = item->c ? item->c : item->b;

    for (guint i = 0; i < item->overload->width; i++) {
        guint lane = (guint64) mask[i] % (item->c ? 2 * width : width);

        item->out[i].value = lane < width ? item->a[lane] : item->b[lane - width];
    }
}

static void add(ClaListing *listing, ClaScalar type, guint from, guint to)
{
    guint sources = g_str_equal(listing->function->name, "shuffle2") ? 2 : 1;
    ClaScalar mask = cla_integer_type(cla_scalar_size(type), FALSE);
    const char *source = cla_type_name(type, from);
    g_autofree char *name = g_strdup_printf("$F(%s%s%s, %s$n)", source, sources > 1 ? ", " : "",
                                            sources > 1 ? source : "", cla_scalar_names[mask]);
    ClaOverload *overload = cla_listing_add(listing, type, to, name, listing->function->code);

    for (guint i = 0; i < sources; i++)
        overload->slots[i] = (ClaSlot){type, from, .count = 1};
    overload->slots[sources] = (ClaSlot){mask, to, .count = 1};
    overload->slots[CLA_SLOT_OUT] = (ClaSlot){type, to, .count = 1};
}

static void expect_step(const ClaItem *item)
{
    item->out->value = item->overload->width == 3 ? 4 : item->overload->width;
}

static void list(ClaListing *listing, ClaScalar type)
{
    if (listing->function->forms) {
        cla_overloads_list_forms(listing, type);
        return;
    }
    /* This step comes to every pair, and varies both widths. */
    listing->turn += WIDTHS + 3;
    for (guint pair = 0; pair < WIDTHS * WIDTHS; pair++)
        if (cla_listing_takes(listing, pair, WIDTHS * WIDTHS))
            add(listing, type, 2 << pair / WIDTHS, 2 << pair % WIDTHS);
}

static const ClaBuiltin functions[] = {
    {"shuffle", CLA_ALL_TYPES, .item = expect, .code = "out[i] = $F(a[i], b[i]);"},
    {"shuffle2", CLA_ALL_TYPES, .item = expect, .code = "out[i] = $F(a[i], b[i], c[i]);"},
    {"vec_step", CLA_ALL_TYPES, "iT", .item = expect_step},
    {0},
};

const ClaBenchmark cla_builtin_shuffle = {
    .name = "builtin.shuffle",
    .title = N_("Shuffles"),
    .summary = N_("Rearranges the lanes of one vector, and of two."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, .functions_per_program = 3, .loops = TRUE},
};
