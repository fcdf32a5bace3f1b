/* Asynchronous copies to local memory and from it. */
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define GROUP G_STRINGIFY(CLA_BUILTIN_GROUP)

/* Each work-item reads or writes the place at the other end of its group. The strided copies take
 * every second vector in global memory. */
#define MIRROR "tile[" GROUP " - 1 - lid]"

static const char *const codes[2][2] = {
    {"@event = $F(tile, a + i - lid, " GROUP ", 0);@out[i] = " MIRROR ";",
     MIRROR " = a[i];@event = $F(out + i - lid, tile, " GROUP ", 0);"},
    {"@event = $F(tile, a + 2 * (i - lid), " GROUP ", 2, 0);@out[i] = " MIRROR ";", MIRROR
     " = a[i];\nout[2 * i + 1] = 0;@event = $F(out + 2 * (i - lid), tile, " GROUP ", 2, 0);"},
};

static void expect(const ClaItem *item)
{
    gssize mirror = CLA_BUILTIN_GROUP - 1 - 2 * (gssize) (item->index % CLA_BUILTIN_GROUP);
    const long double *source =
        item->a + mirror * (gssize) cla_slot_values(item->overload->slots[CLA_SLOT_A]);

    for (guint i = 0; i < item->overload->width; i++)
        item->out[i].value = source[i];
}

static void add(ClaListing *listing, ClaScalar type, guint width, gboolean outwards)
{
    gboolean strided = strstr(listing->function->name, "strided") != NULL;
    ClaOverload *overload =
        cla_listing_add(listing, type, width,
                        outwards ? "$F(global $T *, local $T *)" : "$F(local $T *, global $T *)",
                        codes[strided][outwards]);

    overload->slots[CLA_SLOT_A] = overload->slots[CLA_SLOT_OUT] = overload->tile =
        (ClaSlot){type, width, .count = 1};
    overload->slots[outwards ? CLA_SLOT_OUT : CLA_SLOT_A].count += strided;
}

static void list(ClaListing *listing, ClaScalar type)
{
    for (const guint *width = cla_listing_widths(listing); *width; width++)
        for (int outwards = FALSE; outwards <= TRUE; outwards++)
            if (cla_listing_takes(listing, outwards != (*width > 1), 2))
                add(listing, type, *width, outwards);
}

static const ClaBuiltin functions[] = {
    {"async_work_group_copy", CLA_ALL_TYPES, .item = expect},
    {"async_work_group_strided_copy", CLA_ALL_TYPES, .item = expect},
    {0},
};

const ClaBenchmark cla_builtin_async_copy = {
    .name = "builtin.async-copy",
    .title = N_("Asynchronous copies"),
    .summary = N_("Copies vectors to local memory and back, with a stride and without."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, 2,
                                       "event_t event;\n@barrier(CLK_LOCAL_MEM_FENCE);\n@"
                                       "wait_group_events(1, &event);\n@",
                                       .items = 2 * CLA_BUILTIN_GROUP},
};
