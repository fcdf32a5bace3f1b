#include "formats/kernel/image-words.h"

#include "base/error.h"
#include "formats/kernel/type-words.h"

#include <glib/gi18n.h>

#define MAX_SIDE (1 << 20)

/* From after OpenCL 1.2, which the headers are kept to. */
#define ORDER_SRGBA 0x10C1
#define ORDER_SBGRA 0x10C2

typedef struct {
    const char *name;
    cl_uint value;
    guint size; /* an order's channels, or the bytes of a whole pixel whose channels are packed */
    ClaScalar scalar;
} Choice;

#define NAMED(name, ...)                                                                           \
    {                                                                                              \
#name, CL_##name, __VA_ARGS__                                                              \
    }

/* clang-format off */
static const Choice orders[] = {
    NAMED(R, .size = 1), NAMED(RG, .size = 2), NAMED(RGBA, .size = 4), NAMED(A, .size = 1),
    NAMED(RA, .size = 2), NAMED(RGB, .size = 3), NAMED(BGRA, .size = 4), NAMED(ARGB, .size = 4),
    NAMED(INTENSITY, .size = 1), NAMED(LUMINANCE, .size = 1), NAMED(DEPTH, .size = 1),
    {"sRGBA", ORDER_SRGBA, .size = 4}, {"sBGRA", ORDER_SBGRA, .size = 4}, {0}};

static const Choice channel_types[] = {
    NAMED(SIGNED_INT8, 0, CLA_SCALAR_CHAR), NAMED(UNSIGNED_INT8, 0, CLA_SCALAR_UCHAR),
    NAMED(SIGNED_INT16, 0, CLA_SCALAR_SHORT), NAMED(UNSIGNED_INT16, 0, CLA_SCALAR_USHORT),
    NAMED(SIGNED_INT32, 0, CLA_SCALAR_INT), NAMED(UNSIGNED_INT32, 0, CLA_SCALAR_UINT),
    NAMED(HALF_FLOAT, 0, CLA_SCALAR_HALF), NAMED(FLOAT, 0, CLA_SCALAR_FLOAT),
    NAMED(SNORM_INT8, 0, CLA_SCALAR_CHAR), NAMED(UNORM_INT8, 0, CLA_SCALAR_UCHAR),
    NAMED(SNORM_INT16, 0, CLA_SCALAR_SHORT), NAMED(UNORM_INT16, 0, CLA_SCALAR_USHORT),
    NAMED(UNORM_SHORT_565, .size = 2), NAMED(UNORM_SHORT_555, .size = 2),
    NAMED(UNORM_INT_101010, .size = 4), {0}};

static const Choice image_types[] = {
    {"2d", .value = CL_MEM_OBJECT_IMAGE2D}, {"1d", .value = CL_MEM_OBJECT_IMAGE1D},
    {"3d", .value = CL_MEM_OBJECT_IMAGE3D}, {"1d_array", .value = CL_MEM_OBJECT_IMAGE1D_ARRAY},
    {"2d_array", .value = CL_MEM_OBJECT_IMAGE2D_ARRAY}, {0}};

static const Choice truths[] = {
    {"0", .value = CL_FALSE}, {"1", .value = CL_TRUE}, {"false", .value = CL_FALSE},
    {"true", .value = CL_TRUE}, {0}};

static const Choice addressings[] = {
    {"NONE", .value = CL_ADDRESS_NONE}, {"CLAMP", .value = CL_ADDRESS_CLAMP},
    {"CLAMP_TO_EDGE", .value = CL_ADDRESS_CLAMP_TO_EDGE}, {"REPEAT", .value = CL_ADDRESS_REPEAT},
    {"MIRRORED_REPEAT", .value = CL_ADDRESS_MIRRORED_REPEAT}, {0}};

static const Choice filters[] = {
    {"NEAREST", .value = CL_FILTER_NEAREST}, {"LINEAR", .value = CL_FILTER_LINEAR}, {0}};
/* clang-format on */

typedef struct {
    const char *name;
    guint place;
    const Choice *choices; /* NULL for a side */
} Key;

enum {
    TYPE,
    WIDTH,
    HEIGHT,
    DEPTH,
    LAYERS,
    ORDER,
    CHANNEL_TYPE,
    PLACES
};

static const Key image_keys[] = {
    {"type", TYPE, image_types},
    {"image_type", TYPE, image_types},
    {"image_width", WIDTH, NULL},
    {"image_height", HEIGHT, NULL},
    {"image_depth", DEPTH, NULL},
    {"image_array_size", LAYERS, NULL},
    {"image_channel_order", ORDER, orders},
    {"image_channel_data_type", CHANNEL_TYPE, channel_types},
    {0},
};

static const Key sampler_keys[] = {{"normalized_coords", 0, truths},
                                   {"addressing_mode", 1, addressings},
                                   {"filter_mode", 2, filters},
                                   {0}};

static const Key *find_key(const Key *key, const char *name)
{
    while (key->name && !g_str_equal(key->name, name))
        key++;
    return key->name ? key : NULL;
}

/* The last one, which has no name, if there is none. */
static const Choice *find_choice(const Choice *choice, cl_uint value)
{
    while (choice->name && choice->value != value)
        choice++;
    return choice;
}

static gboolean parse_value(const Key *key, const char *word, cl_uint *value, GError **error)
{
    g_autoptr(GString) names = g_string_new(NULL);
    guint64 side = 0;

    if (!key->choices && !g_ascii_string_to_unsigned(word, 10, 0, MAX_SIDE, &side, NULL))
        return cla_fail(error, CLA_ERROR_INPUT, _("%s takes a whole number from 1 to %d, not “%s”"),
                        key->name, MAX_SIDE, word);
    *value = MAX(side, 1);
    for (const Choice *choice = key->choices; choice && choice->name; choice++) {
        *value = choice->value;
        if (g_ascii_strcasecmp(choice->name, word + (g_str_has_prefix(word, "CL_") ? 3 : 0)) == 0)
            return TRUE;
        g_string_append_printf(names, "%s%s", names->len ? ", " : "", choice->name);
    }
    return !key->choices || cla_fail(error, CLA_ERROR_INPUT, _("%s is one of %s, not “%.40s”"),
                                     key->name, names->str, word);
}

static gboolean parse_pairs(const Key *keys, char **words, cl_uint *values, GError **error)
{
    for (; *words; words += 2) {
        const Key *key = find_key(keys, *words);

        if (!key)
            return cla_fail(error, CLA_ERROR_INPUT, _("there is no key “%.40s”"), *words);
        if (!words[1])
            return cla_fail(error, CLA_ERROR_INPUT, _("%s has no value"), *words);
        if (!parse_value(key, words[1], &values[key->place], error))
            return FALSE;
    }
    return TRUE;
}

gboolean cla_image_words_is_key(const char *word)
{
    return find_key(image_keys, word) != NULL;
}

static cl_uint choose_channel_type(ClaScalar scalar)
{
    const Choice *choice = channel_types;

    while (choice->name && choice->scalar != scalar)
        choice++;
    return choice->name ? choice->value : CL_FLOAT;
}

static ClaImageShape make_shape(const cl_uint *values)
{
    ClaImageShape shape = {
        values[TYPE], {values[ORDER], values[CHANNEL_TYPE]}, {values[WIDTH], 1, 1}};

    if (shape.type != CL_MEM_OBJECT_IMAGE1D)
        shape.sides[1] = values[shape.type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? LAYERS : HEIGHT];
    if (shape.type == CL_MEM_OBJECT_IMAGE3D || shape.type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        shape.sides[2] = values[shape.type == CL_MEM_OBJECT_IMAGE3D ? DEPTH : LAYERS];
    return shape;
}

gboolean cla_image_words_parse(ClaTestArgument *argument, char **words, GError **error)
{
    cl_uint values[PLACES] = {CL_MEM_OBJECT_IMAGE2D,
                              1,
                              1,
                              1,
                              1,
                              orders[MIN(argument->lanes, 3) - 1].value,
                              choose_channel_type(argument->scalar)};

    if (!parse_pairs(image_keys, words, values, error))
        return FALSE;
    argument->image = make_shape(values);
    argument->length = 1;

    const gsize *sides = argument->image.sides;
    const Choice *type = find_choice(channel_types, values[CHANNEL_TYPE]);
    gsize pixel = type->size
                      ? type->size
                      : find_choice(orders, values[ORDER])->size * cla_scalar_size(type->scalar);
    gsize pixels = sides[0] * sides[1] * sides[2];
    gsize given = cla_test_argument_size(argument);
    if (pixels > CLA_TYPE_MAX_LENGTH / pixel)
        return cla_fail(error, CLA_ERROR_INPUT, _("an image can have at most %d bytes"),
                        CLA_TYPE_MAX_LENGTH);
    if (pixel % given != 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("a pixel of this format has %zu bytes, and the type has %zu"), pixel,
                        given);
    argument->length = pixels * (pixel / given);
    return TRUE;
}

gboolean cla_sampler_words_parse(ClaTestArgument *argument, char **words, GError **error)
{
    cl_uint values[] = {CL_FALSE, CL_ADDRESS_NONE, CL_FILTER_NEAREST};

    if (!parse_pairs(sampler_keys, words, values, error))
        return FALSE;
    argument->normalised = values[0];
    argument->addressing = values[1];
    argument->filter = values[2];
    return TRUE;
}

const char *cla_image_words_name_type(cl_mem_object_type type)
{
    return find_choice(image_types, type)->name;
}

char *cla_image_words_format(const ClaImageShape *shape)
{
    const char *type = cla_image_words_name_type(shape->type);
    GString *text = g_string_new(NULL);
    guint dimensions = g_ascii_digit_value(*type);

    g_string_printf(text, "type %s", type);
    for (guint i = 0; i < MIN(dimensions, 3); i++)
        g_string_append_printf(text, " image_%s %zu",
                               (const char *[]){"width", "height", "depth"}[i], shape->sides[i]);
    if (g_str_has_suffix(type, "array"))
        g_string_append_printf(text, " image_array_size %zu", shape->sides[dimensions]);
    g_string_append_printf(text, " image_channel_order %s image_channel_data_type %s",
                           find_choice(orders, shape->format.image_channel_order)->name,
                           find_choice(channel_types, shape->format.image_channel_data_type)->name);
    return g_string_free(text, FALSE);
}

char *cla_sampler_words_format(cl_bool normalised, cl_addressing_mode addressing,
                               cl_filter_mode filter)
{
    return g_strdup_printf("normalized_coords %u addressing_mode %s filter_mode %s", normalised,
                           find_choice(addressings, addressing)->name,
                           find_choice(filters, filter)->name);
}

gboolean cla_image_format_find_scalar(cl_image_format format, ClaScalar *scalar,
                                      gboolean *normalised)
{
    const Choice *type = find_choice(channel_types, format.image_channel_data_type);

    if (type->size > 0)
        return FALSE;
    *scalar = type->scalar;
    *normalised = strstr(type->name, "NORM") != NULL;
    return TRUE;
}
