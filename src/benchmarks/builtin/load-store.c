/* Loading and storing vectors and halves, in each address space. */
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

typedef enum {
    GLOBAL,
    LOCAL,
    PRIVATE,
    CONSTANT, /* last, since nothing is stored there */
    SPACES
} Space;

static const char *const space_names[] = {"global", "local", "private", "constant"};

/* A work-item's part of memory has one value before its vector, so most are not aligned. */
static const char *const load_codes[] = {
    [GLOBAL] = "out[i] = $F$n(i, a + i + 1);",
    [LOCAL] = "for (int k = 0; k <= $N; k++)\n    tile[($N + 1) * lid + k] = a[($N + 1) * i + k];\n"
              "out[i] = $F$n(lid, tile + lid + 1);",
    [PRIVATE] = "$t own[2 * $N];\nfor (int k = 0; k < $N; k++)\n"
                "    own[$N + k] = a[($N + 1) * i + 1 + k];\nout[i] = $F$n(1, own);",
    [CONSTANT] = "out[i] = $F$n(i, a + i + 1);",
};

static const char *const store_codes[SPACES] = {
    [GLOBAL] = "out[($N + 1) * i] = 0;\n$F$n(a[i], i, out + i + 1);",
    [LOCAL] =
        "tile[($N + 1) * lid] = 0;\n$F$n(a[i], lid, tile + lid + 1);\n"
        "for (int k = 0; k <= $N; k++)\n    out[($N + 1) * i + k] = tile[($N + 1) * lid + k];",
    [PRIVATE] = "$t own[2 * $N];\nown[$N - 1] = 0;\n$F$n(a[i], 1, own);\n"
                "for (int k = 0; k <= $N; k++)\n    out[($N + 1) * i + k] = own[$N - 1 + k];",
};

/* Halves travel as ushort, as in the conformance tests. $H is the function with its width and its
 * rounding, and $U is a vector of them. */
static const char *const half_load_codes[] = {
    [GLOBAL] = "out[i] = $H(i, a);",
    [LOCAL] =
        "tile[lid] = ((global const $U *) a)[i];\nout[i] = $H(0, (local half *) (tile + lid));",
    [PRIVATE] = "$U own = ((global const $U *) a)[i];\nout[i] = $H(0, (half *) &own);",
    [CONSTANT] = "out[i] = $H(i, a);",
};

static const char *const half_store_codes[SPACES] = {
    [GLOBAL] = "$H(a[i], i, out);",
    [LOCAL] = "$H(a[i], 0, (local half *) (tile + lid));\n((global $U *) out)[i] = tile[lid];",
    [PRIVATE] = "$U own;\n$H(a[i], 0, (half *) &own);\n((global $U *) out)[i] = own;",
};

static void expect_load(const ClaItem *item)
{
    for (guint i = 0; i < item->overload->width; i++)
        item->out[i].value = item->a[1 + i];
}

static void expect_store(const ClaItem *item)
{
    for (guint i = 0; i < item->overload->width; i++)
        item->out[1 + i].value = item->a[i];
}

/* The rounding is that of every result. */
CLA_LANE_REFERENCE(same, x)

static gboolean stores(const ClaBuiltin *function)
{
    return g_str_has_prefix(function->name, "vstore");
}

static void add_plain(ClaListing *listing, ClaScalar type, guint width, Space space)
{
    gboolean storing = stores(listing->function);
    g_autofree char *name = g_strdup_printf("$F$n(%s $t *)", space_names[space]);
    ClaOverload *overload =
        cla_listing_add(listing, type, width, name, (storing ? store_codes : load_codes)[space]);
    ClaSlot memory = {type, 1, width + 1,
                      .kind = space == CONSTANT ? CLA_SLOT_CONSTANT : CLA_SLOT_GLOBAL};

    overload->slots[storing ? CLA_SLOT_OUT : CLA_SLOT_A] = memory;
    overload->slots[storing ? CLA_SLOT_A : CLA_SLOT_OUT] = (ClaSlot){type, width, .count = 1};
    if (space == LOCAL)
        overload->tile = memory;
}

static void add_half(ClaListing *listing, ClaScalar type, guint width, Space space)
{
    const ClaBuiltin *function = listing->function;
    gboolean storing = stores(function);
    gboolean packed = space % CONSTANT == GLOBAL && !strstr(function->name, "a_half");
    g_autofree char *called =
        g_strdup_printf("%.*s$n%s", (int) (strlen(function->name) - strlen(function->code)),
                        function->name, function->code);
    g_autofree char *name =
        g_strdup_printf("%s(%s%s half *)", called, storing ? "$T, " : "", space_names[space]);
    g_autoptr(GString) code = g_string_new((storing ? half_store_codes : half_load_codes)[space]);

    g_string_replace(code, "$H", called, 0);
    g_string_replace(code, "$U", "ushort$n", 0);

    ClaOverload *overload = cla_listing_add(listing, type, width, name, code->str);
    overload->slots[storing ? CLA_SLOT_OUT : CLA_SLOT_A] =
        (ClaSlot){CLA_SCALAR_HALF, packed ? 1 : width, packed ? width : 1,
                  space == CONSTANT ? CLA_SLOT_CONSTANT : CLA_SLOT_GLOBAL, TRUE};
    overload->slots[storing ? CLA_SLOT_A : CLA_SLOT_OUT] = (ClaSlot){type, width, .count = 1};
    if (space == LOCAL)
        overload->tile = (ClaSlot){CLA_SCALAR_USHORT, width, .count = 1};
}

/* Each address space gets another width. Only the plain functions for halves take scalars. */
static void list(ClaListing *listing, ClaScalar type)
{
    const ClaBuiltin *function = listing->function;
    gboolean scalars = function->lane && !strstr(function->name, "a_half");
    /* The embedded profile may have only 1 KiB of constants. */
    Space end = stores(function) || listing->device->embedded ? CONSTANT : SPACES;

    for (Space space = 0; space < end; space++)
        for (const guint *width = cla_listing_widths(listing) + !scalars; *width; width++)
            (function->lane ? add_half : add_plain)(listing, type, *width, space);
}

/* clang-format off */
#define STORE(name, suffix, mode)                                                                  \
    {name suffix, CLA_TYPE_BIT(FLOAT) | CLA_TYPE_BIT(DOUBLE), NULL, {.fp32 = 0.5, .fp64 = 0.5},            \
     CLA_BUILTIN_SIGNED_ZERO, same, .code = suffix, .rounding = CLA_ROUND_##mode}
#define STORES(name)                                                                               \
    STORE(name, "", USUAL), STORE(name, "_rte", EVEN), STORE(name, "_rtz", ZERO),                  \
    STORE(name, "_rtp", UP), STORE(name, "_rtn", DOWN)

static const ClaBuiltin functions[] = {
    {"vload", CLA_ALL_TYPES, .item = expect_load},
    {"vstore", CLA_ALL_TYPES, .item = expect_store},
    {"vload_half", CLA_TYPE_BIT(FLOAT), .flags = CLA_BUILTIN_SIGNED_ZERO, same, .code = ""},
    {"vloada_half", CLA_TYPE_BIT(FLOAT), .flags = CLA_BUILTIN_SIGNED_ZERO, same, .code = ""},
    STORES("vstore_half"),
    STORES("vstorea_half"),
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_load_store = {
    .name = "builtin.load-store",
    .title = N_("Loads and stores"),
    .summary = N_("Loads and stores vectors and halves, in each address space."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, .functions_per_program = 7, .loops = TRUE},
};
