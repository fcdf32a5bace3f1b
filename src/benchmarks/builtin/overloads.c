#include "benchmarks/builtin/overloads.h"

#include "base/text.h"
#include "benchmarks/builtin/numbers.h"

#define VECTOR_WIDTHS 5

/* Where a function may store its second result. $2 is the type of that. */
static const struct {
    const char *space;
    const char *code;
} pointers[] = {
    {"private", "$2 own;\nout[i] = $F($A, &own);\nout2[i] = own;"},
    {"global", "out[i] = $F($A, out2 + i);"},
    {"local", "out[i] = $F($A, tile + lid);\nout2[i] = tile[lid];"},
};

const ClaBuiltin *cla_builtin_find(const ClaBuiltinTable *table, const char *name)
{
    for (const ClaBuiltin *function = table->functions; function->name; function++)
        if (g_str_equal(function->name, name))
            return function;
    return NULL;
}

const char *cla_type_name(ClaScalar scalar, guint width)
{
    g_autofree char *name =
        g_strdup_printf("%s%.0u", cla_scalar_names[scalar], width > 1 ? width : 0);

    return g_intern_string(name);
}

static void free_overload(gpointer data)
{
    ClaOverload *overload = data;

    g_free(overload->name);
    g_free(overload->code);
    g_free(overload);
}

static char *expand(const ClaOverload *overload, const char *pattern)
{
    GString *text = g_string_new(pattern);
    g_autofree char *width = g_strdup_printf("%u", overload->width);

    g_string_replace(text, "$F", overload->function->name, 0);
    g_string_replace(text, "$t", cla_scalar_names[overload->type], 0);
    g_string_replace(text, "$T", cla_type_name(overload->type, overload->width), 0);
    g_string_replace(text, "$n", overload->width > 1 ? width : "", 0);
    g_string_replace(text, "$N", width, 0);
    return g_string_free(text, FALSE);
}

ClaOverload *cla_listing_add(ClaListing *listing, ClaScalar type, guint width, const char *name,
                             const char *code)
{
    ClaOverload *overload = g_new(ClaOverload, 1);

    *overload =
        (ClaOverload){listing->table, listing->function, listing->device, type, .width = width};
    overload->name = expand(overload, name);
    overload->code = expand(overload, code);
    g_ptr_array_add(listing->overloads, overload);
    return overload;
}

const guint *cla_listing_widths(ClaListing *listing)
{
    static const guint all[] = {1, 2, 3, 4, 8, 16, 0};
    static const guint few[VECTOR_WIDTHS][3] = {{1, 2}, {1, 8}, {1, 3}, {1, 16}, {1, 4}};

    listing->turn++;
    return listing->all_widths ? all : few[listing->turn % VECTOR_WIDTHS];
}

gboolean cla_listing_takes(const ClaListing *listing, guint choice, guint count)
{
    return listing->all_widths || listing->turn % count == choice;
}

static ClaSlot read_letter(char letter, ClaScalar type, guint width)
{
    gsize size = cla_scalar_size(type);
    ClaSlot slot = {type, g_ascii_islower(letter) ? 1 : width, .count = 1};

    if (g_ascii_toupper(letter) == 'I' || (letter == 'R' && width == 1))
        slot.scalar = CLA_SCALAR_INT;
    else if (letter == 'S' || letter == 'R' || letter == 'U')
        slot.scalar = cla_integer_type(size, letter != 'U');
    else if (letter == 'W')
        slot.scalar = cla_integer_type(2 * size, cla_integer_is_signed(type));
    return slot;
}

/* @pointer is one of those above, if the form has any. */
static void add_form(ClaListing *listing, ClaScalar type, guint width, const char *form,
                     guint pointer)
{
    const char *own = listing->function->code;
    const char *star = strchr(form, '*');
    ClaSlot slots[CLA_SLOTS] = {[CLA_SLOT_OUT] = read_letter(*form, type, width)};
    g_autoptr(GString) name = g_string_new("$F(");
    g_autoptr(GString) arguments = g_string_new(NULL);
    g_autoptr(GString) code = g_string_new(own ? own : "out[i] = $F($A);");

    for (guint i = 0; g_ascii_isalpha(form[i + 1]); i++) {
        slots[i] = read_letter(form[i + 1], type, width);
        g_string_append_printf(name, "%s%s", i ? ", " : "",
                               cla_type_name(slots[i].scalar, slots[i].width));
        g_string_append_printf(arguments, "%s%c[i]", i ? ", " : "", 'a' + i);
    }
    if (star) {
        slots[CLA_SLOT_OUT2] = read_letter(star[1], type, width);

        const char *stored = cla_type_name(slots[CLA_SLOT_OUT2].scalar, width);
        g_string_append_printf(name, ", %s %s *", pointers[pointer].space, stored);
        g_string_printf(code, "%s%s", pointers[pointer].code, own ? own : "");
        g_string_replace(code, "$2", stored, 0);
    }
    g_string_append_c(name, ')');
    g_string_replace(code, "$A", arguments->str, 0);
    if (!(listing->types & 1U << slots[CLA_SLOT_OUT].scalar))
        return;

    ClaOverload *overload = cla_listing_add(listing, type, width, name->str, code->str);
    memcpy(overload->slots, slots, sizeof slots);
    if (strstr(code->str, "tile"))
        overload->tile = slots[CLA_SLOT_OUT2];
}

void cla_listing_add_forms(ClaListing *listing, ClaScalar type, guint width)
{
    g_auto(GStrv) forms = g_strsplit(listing->function->forms, "|", -1);

    for (char **form = forms; *form; form++) {
        guint count = strchr(*form, '*') ? G_N_ELEMENTS(pointers) : 1;

        if (width == 1 && strpbrk(*form + 1, "ti"))
            continue;
        for (guint pointer = 0; pointer < count; pointer++)
            if (cla_listing_takes(listing, (pointer + (width > 1)) % count, count))
                add_form(listing, type, width, *form, pointer);
    }
}

void cla_overloads_list_forms(ClaListing *listing, ClaScalar type)
{
    for (const guint *width = cla_listing_widths(listing); *width; width++)
        cla_listing_add_forms(listing, type, *width);
}

static guint find_types(const ClaDevice *device)
{
    guint types = CLA_ALL_TYPES;

    if (!cla_text_listed(device->extensions, "cl_khr_fp16"))
        types &= ~CLA_TYPE_BIT(HALF);
    if (!cla_text_listed(device->extensions, "cl_khr_fp64"))
        types &= ~CLA_TYPE_BIT(DOUBLE);
    if (device->embedded && !cla_text_listed(device->extensions, "cles_khr_int64"))
        types &= ~(CLA_TYPE_BIT(LONG) | CLA_TYPE_BIT(ULONG));
    return types;
}

GPtrArray *cla_overloads_list(const ClaBuiltinTable *table, char *const *names,
                              const ClaDevice *device, gboolean all_widths)
{
    /* The first that fails is the one reported, so the commonest come first. */
    static const ClaScalar order[] = {CLA_SCALAR_FLOAT,  CLA_SCALAR_INT,   CLA_SCALAR_UINT,
                                      CLA_SCALAR_DOUBLE, CLA_SCALAR_LONG,  CLA_SCALAR_ULONG,
                                      CLA_SCALAR_CHAR,   CLA_SCALAR_UCHAR, CLA_SCALAR_SHORT,
                                      CLA_SCALAR_USHORT, CLA_SCALAR_HALF};
    ClaListing listing = {table,      NULL,
                          device,     find_types(device),
                          all_widths, .overloads = g_ptr_array_new_with_free_func(free_overload)};

    for (; *names; names++) {
        const ClaBuiltin *function = listing.function = cla_builtin_find(table, *names);

        if (!function ||
            device->language_version < (function->flags & CLA_BUILTIN_SINCE_1_2 ? 12 : 11))
            continue;
        listing.turn = function - table->functions;
        for (guint i = 0; i < G_N_ELEMENTS(order); i++)
            if (function->types & listing.types & 1U << order[i])
                table->list(&listing, order[i]);
    }
    return listing.overloads;
}
