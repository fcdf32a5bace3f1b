/* What each atomic function stores and returns, in global and in local memory. Every work-item has
 * a cell of its own; the probes have them contend for one. */
#include "base/text.h"
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/registry.h"

#define WORDS (CLA_TYPE_BIT(INT) | CLA_TYPE_BIT(UINT))
#define LONGS (CLA_TYPE_BIT(LONG) | CLA_TYPE_BIT(ULONG))

#define EXTENSIONS_32                                                                              \
    "cl_khr_global_int32_base_atomics cl_khr_global_int32_extended_atomics "                       \
    "cl_khr_local_int32_base_atomics cl_khr_local_int32_extended_atomics"
#define EXTENSIONS_64 "cl_khr_int64_base_atomics cl_khr_int64_extended_atomics"

/* Every device with C11's atomics has these. */
#define RELAXED "memory_order_relaxed, "
#define SCOPE "memory_scope_work_group"

/* The cell starts as the first argument. Each reference gives what is returned, and leaves what the
 * cell then holds as the second result. */
#define UPDATE(name, formula) CLA_LANE_REFERENCE(host_##name, (lane->second = (formula), x))
#define WHOLE(name, operator, operand)                                                             \
    UPDATE(name, cla_integer_wrap(lane->type, (ClaWide) x operator(ClaWide)(operand)))

/* clang-format off */
WHOLE(add, +, y)
WHOLE(sub, -, y)
WHOLE(inc, +, 1)
WHOLE(dec, -, 1)
WHOLE(and, &, y)
WHOLE(or, |, y)
WHOLE(xor, ^, y)
UPDATE(min, fminl(x, y))
UPDATE(max, fmaxl(x, y))
UPDATE(xchg, y)
UPDATE(cmpxchg, x == y ? z : x)
UPDATE(load, x)
/* clang-format on */

static gboolean has_all(const ClaDevice *device, const char *extensions)
{
    g_auto(GStrv) names = g_strsplit(extensions ? extensions : "", " ", -1);

    for (char **name = names; *name; name++)
        if (!cla_text_listed(device->extensions, *name))
            return FALSE;
    return TRUE;
}

/* In the function's code, $P is the cell's address. */
static void add_overloads(ClaListing *listing, ClaScalar type, const char *extensions,
                          const char *options)
{
    const ClaBuiltin *function = listing->function;
    ClaSlot slot = {type, 1, .count = 1};

    for (int local = FALSE; local <= TRUE && has_all(listing->device, extensions); local++) {
        const char *space = local ? "local" : "global";
        const char *cell = local ? "tile[lid]" : "out2[i]";
        g_autofree char *cast =
            options ? g_strdup_printf("(%s atomic_$t *) ", space) : g_strdup("");
        g_autofree char *address = g_strconcat(cast, "&", cell, NULL);
        g_autofree char *name = g_strdup_printf("$F(%s $t *)", space);
        g_autoptr(GString) code = g_string_new(NULL);

        g_string_printf(code, "%s = a[i];\n%s%s", cell, function->code,
                        local ? "\nout2[i] = tile[lid];" : "");
        g_string_replace(code, "$P", address, 0);

        ClaOverload *overload = cla_listing_add(listing, type, 1, name, code->str);
        overload->slots[CLA_SLOT_A] = overload->slots[CLA_SLOT_OUT] =
            overload->slots[CLA_SLOT_OUT2] = slot;
        overload->slots[CLA_SLOT_B] = strstr(code->str, "b[i]") ? slot : (ClaSlot){0};
        overload->slots[CLA_SLOT_C] = strstr(code->str, "c[i]") ? slot : (ClaSlot){0};
        overload->tile = local ? slot : (ClaSlot){0};
        overload->extensions = extensions;
        overload->options = options;
    }
}

static void list(ClaListing *listing, ClaScalar type)
{
    if (g_str_has_prefix(listing->function->name, "atomic_"))
        add_overloads(listing, type, NULL, NULL);
    else
        add_overloads(listing, type, cla_scalar_size(type) == 8 ? EXTENSIONS_64 : EXTENSIONS_32,
                      NULL);
}

static void list_c11(ClaListing *listing, ClaScalar type)
{
    const ClaDevice *device = listing->device;
    const char *name = listing->function->name;

    if ((device->version < 30 && device->language_version < 20) ||
        !(device->ordered_atomics || g_str_has_suffix(name, "_explicit")))
        return;
    add_overloads(listing, type, cla_scalar_size(type) == 8 ? EXTENSIONS_64 : NULL,
                  device->version >= 30 ? "-cl-std=CL3.0" : "-cl-std=CL2.0");
}

/* clang-format off */
#define ROW(name, types, reference, text) {name, types, .lane = host_##reference, .code = text}

#define ROWS(prefix, types, exchanged)                                                             \
    ROW(prefix "add", types, add, "out[i] = $F($P, b[i]);"),                                       \
    ROW(prefix "sub", types, sub, "out[i] = $F($P, b[i]);"),                                       \
    ROW(prefix "inc", types, inc, "out[i] = $F($P);"),                                             \
    ROW(prefix "dec", types, dec, "out[i] = $F($P);"),                                             \
    ROW(prefix "min", types, min, "out[i] = $F($P, b[i]);"),                                       \
    ROW(prefix "max", types, max, "out[i] = $F($P, b[i]);"),                                       \
    ROW(prefix "and", types, and, "out[i] = $F($P, b[i]);"),                                       \
    ROW(prefix "or", types, or, "out[i] = $F($P, b[i]);"),                                         \
    ROW(prefix "xor", types, xor, "out[i] = $F($P, b[i]);"),                                       \
    ROW(prefix "xchg", (types) | (exchanged), xchg, "out[i] = $F($P, b[i]);"),                     \
    ROW(prefix "cmpxchg", types, cmpxchg, "out[i] = $F($P, b[i], c[i]);")

static const ClaBuiltin functions[] = {
    ROWS("atomic_", WORDS, CLA_TYPE_BIT(FLOAT)),
    ROWS("atom_", WORDS | LONGS, 0),
    {0},
};

#define ANY (WORDS | LONGS | CLA_TYPE_BIT(FLOAT) | CLA_TYPE_BIT(DOUBLE))
#define FETCH(name, suffix, order)                                                                 \
    ROW("atomic_fetch_" #name suffix, WORDS | LONGS, name, "out[i] = $F($P, b[i]" order ");")

/* A weak exchange may fail for no reason, and is then tried again. */
#define C11_ROWS(suffix, order, orders)                                                            \
    ROW("atomic_load" suffix, ANY, load, "out[i] = $F($P" order ");"),                             \
    ROW("atomic_store" suffix, ANY, xchg, "$F($P, b[i]" order ");\nout[i] = a[i];"),               \
    ROW("atomic_exchange" suffix, ANY, xchg, "out[i] = $F($P, b[i]" order ");"),                   \
    ROW("atomic_compare_exchange_strong" suffix, WORDS | LONGS, cmpxchg,                           \
        "$t seen = b[i];\nbool done = $F($P, &seen, c[i]" orders ");\n"                            \
        "out[i] = done == (seen == b[i]) ? seen : ~seen;"),                                        \
    ROW("atomic_compare_exchange_weak" suffix, WORDS | LONGS, cmpxchg,                             \
        "$t seen = b[i];\nfor (int k = 0; k < 64 && seen == b[i]; k++)\n"                          \
        "    if ($F($P, &seen, c[i]" orders "))\n        break;\nout[i] = seen;"),                 \
    FETCH(add, suffix, order), FETCH(sub, suffix, order), FETCH(min, suffix, order),               \
    FETCH(max, suffix, order), FETCH(and, suffix, order), FETCH(or, suffix, order),                \
    FETCH(xor, suffix, order)

static const ClaBuiltin c11_functions[] = {
    C11_ROWS("_explicit", ", " RELAXED SCOPE, ", " RELAXED RELAXED SCOPE),
    C11_ROWS("", "", ""),
    ROW("atomic_init", ANY, xchg, "$F($P, b[i]);\nout[i] = a[i];"),
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_atomic = {
    .name = "builtin.atomic",
    .title = N_("Atomic functions"),
    .summary = N_("Checks what each atomic function stores and returns."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, .functions_per_program = 22},
};

const ClaBenchmark cla_builtin_c11_atomic = {
    .name = "builtin.c11-atomic",
    .title = N_("C11 atomics"),
    .summary = N_("Checks the atomic functions of OpenCL C 2.0, where the device claims them."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){c11_functions, list_c11, .functions_per_program = 25},
};
