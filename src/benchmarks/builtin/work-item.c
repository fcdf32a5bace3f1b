/* The work-item functions in a range of one dimension, the fences and prefetch. The probes have
 * other ranges, and barriers. */
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define GROUPS 3
#define ITEMS (GROUPS * CLA_BUILTIN_GROUP)

/* Every third work-item asks about a dimension that the range lacks. */
#define QUERY(name, within, beyond)                                                                \
    static void expect_##name(const ClaItem *item)                                                 \
    {                                                                                              \
        G_GNUC_UNUSED guint i = item->index;                                                       \
                                                                                                   \
        *item->a = i % 3 ? 0 : 1 + i % 2;                                                          \
        item->out->value = *item->a == 0 ? (within) : (beyond);                                    \
    }

QUERY(get_global_id, i, 0)
QUERY(get_global_offset, 0U, 0)
QUERY(get_global_size, ITEMS, 1)
QUERY(get_group_id, i / CLA_BUILTIN_GROUP, 0)
QUERY(get_local_id, i % CLA_BUILTIN_GROUP, 0)
QUERY(get_local_size, CLA_BUILTIN_GROUP, 1)
QUERY(get_num_groups, GROUPS, 1)

static void expect_one(const ClaItem *item)
{
    item->out->value = 1;
}

static void expect_same(const ClaItem *item)
{
    item->out->value = *item->a;
}

static void list(ClaListing *listing, ClaScalar type)
{
    ClaOverload *overload = cla_listing_add(listing, type, 1, "$F", listing->function->code);

    overload->slots[CLA_SLOT_A] = overload->slots[CLA_SLOT_OUT] = (ClaSlot){type, 1, .count = 1};
}

/* clang-format off */
#define ROW(name, expect, text) {name, CLA_TYPE_BIT(UINT), .item = expect, .code = text}
#define ASK(name) ROW(#name, expect_##name, "out[i] = $F(a[i]);")
#define FENCE(name) ROW(name, expect_same, "out[i] = ~a[i];\n$F(CLK_GLOBAL_MEM_FENCE);\nout[i] = ~out[i];")

static const ClaBuiltin functions[] = {
    ROW("get_work_dim", expect_one, "out[i] = $F();"),
    ASK(get_global_id), ASK(get_global_offset), ASK(get_global_size), ASK(get_group_id),
    ASK(get_local_id), ASK(get_local_size), ASK(get_num_groups),
    FENCE("mem_fence"), FENCE("read_mem_fence"), FENCE("write_mem_fence"),
    ROW("prefetch", expect_same, "$F(a + i, 1);\nout[i] = a[i];"),
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_work_item = {
    .name = "builtin.work-item",
    .title = N_("Work-item functions"),
    .summary = N_("Asks for each work-item’s place in the range, and calls the fences."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, 12, .items = ITEMS},
};
