/* The collective functions of sub-groups. An SDK chooses their size, so a work-item takes its input
 * by its place in its sub-group, and gives 1 if the result is the host's for that place. */
#include "base/text.h"
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define GROUP 32
#define TYPES (CLA_ALL_TYPES & ~(CLA_TYPE_BIT(INT) - 1))

#define PLACE "uint k = get_sub_group_local_id(), last = get_sub_group_size() - 1;\n"

static gboolean is_named(const ClaItem *item, const char *part)
{
    return strstr(item->overload->function->name, part) != NULL;
}

/* Small and whole, so that sums are exact; with a trend, so that extremes keep changing. */
static long double make_input(const ClaItem *item, int place)
{
    int rising = place + (place % 3 == 2 ? 0 : 3);
    ClaScalar type = item->overload->type;

    return (is_named(item, "min") ? GROUP + 3 - rising : rising) -
           (cla_scalar_is_real(type) || cla_integer_is_signed(type) ? 6 : 0);
}

static long double find_identity(const ClaItem *item)
{
    ClaScalar type = item->overload->type;
    long double most = cla_scalar_is_real(type) ? INFINITY : cla_number_most(type);

    if (is_named(item, "min"))
        return most;
    if (is_named(item, "max") && (cla_scalar_is_real(type) || cla_integer_is_signed(type)))
        return -most - 1;
    return 0;
}

static void expect_fold(const ClaItem *item)
{
    long double result = find_identity(item);

    for (int place = 0; place < (int) item->index + !is_named(item, "exclusive"); place++) {
        long double input = make_input(item, place);

        if (is_named(item, "add"))
            result += input;
        else
            result = is_named(item, "min") ? fminl(result, input) : fmaxl(result, input);
    }
    *item->a = make_input(item, (int) item->index);
    *item->b = result;
    item->out->value = 1;
}

static void expect_true(const ClaItem *item)
{
    item->out->value = 1;
}

static void list(ClaListing *listing, ClaScalar type)
{
    const ClaDevice *device = listing->device;
    gboolean intel = cla_text_listed(device->extensions, "cl_intel_subgroups");
    gboolean khronos = cla_text_listed(device->extensions, "cl_khr_subgroups") &&
                       (device->version >= 30 || device->language_version >= 20);

    if (!intel && !khronos && !device->sub_groups)
        return;

    ClaOverload *overload = cla_listing_add(listing, type, 1, "$F($t)", listing->function->code);
    overload->slots[CLA_SLOT_A] = overload->slots[CLA_SLOT_B] = (ClaSlot){type, 1, .count = 1};
    overload->slots[CLA_SLOT_OUT] = (ClaSlot){CLA_SCALAR_INT, 1, .count = 1};
    if (!intel) {
        overload->extensions = khronos ? "cl_khr_subgroups" : NULL;
        overload->options = device->version >= 30 ? "-cl-std=CL3.0" : "-cl-std=CL2.0";
    }
}

/* clang-format off */
#define FOLD(name, place)                                                                          \
    {"sub_group_" name, TYPES, .item = expect_fold, .code = PLACE "out[i] = $F(a[k]) == b[" place "];"}
#define FOLDS(name, place) FOLD(name "_add", place), FOLD(name "_min", place), FOLD(name "_max", place)

static const ClaBuiltin functions[] = {
    {"sub_group_all", CLA_TYPE_BIT(INT), .item = expect_true,
     .code = PLACE "out[i] = !$F(k < last) & !!$F(k + 1);"},
    {"sub_group_any", CLA_TYPE_BIT(INT), .item = expect_true,
     .code = PLACE "out[i] = !$F(k > last) & !!$F(k == last);"},
    {"sub_group_broadcast", TYPES, .item = expect_true,
     .code = PLACE "out[i] = $F(a[k], last) == a[last];"},
    {"get_sub_group_id", CLA_TYPE_BIT(INT), .item = expect_true,
     .code = "uint next = $F() + 1, count = get_num_sub_groups();\n"
             "out[i] = next == count || (next < count && get_sub_group_size() == get_max_sub_group_size());"},
    /* Only the last sub-group may be smaller. */
    {"get_max_sub_group_size", CLA_TYPE_BIT(INT), .item = expect_true,
     .code = "uint size = get_sub_group_size();\n"
             "out[i] = size == $F() || (size < $F() && get_sub_group_id() + 1 == get_num_sub_groups());"},
    {"get_num_sub_groups", CLA_TYPE_BIT(INT), .item = expect_true,
     .code = "out[i] = $F() == 1 + (get_local_size(0) - 1) / get_max_sub_group_size();"},
    FOLDS("reduce", "last"),
    FOLDS("scan_inclusive", "k"),
    FOLDS("scan_exclusive", "k"),
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_sub_group = {
    .name = "builtin.sub-group",
    .title = N_("Sub-group functions"),
    .summary = N_("Checks each query, vote, broadcast, reduction and scan of sub-groups."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, 3, .items = GROUP, .group = GROUP},
};
