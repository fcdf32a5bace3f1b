/* Reading, writing and asking about images of each type, in the formats that every device with
 * images has. An image has a pixel for each work-item. */
#include "base/text.h"
#include "benchmarks/builtin/answer.h"
#include "benchmarks/builtin/inputs.h"
#include "benchmarks/builtin/numbers.h"
#include "benchmarks/builtin/overloads.h"
#include "benchmarks/builtin/source.h"
#include "benchmarks/registry.h"
#include "formats/kernel/image-words.h"

#define PIXELS 64
#define CHANNELS 4

/* The specification sets no limit for a linear filter. This is of the largest value. */
#define FILTER_ERROR (4.0L / 32)

typedef struct {
    cl_mem_object_type type;
    gsize sides[3];
    guint dimensions; /* that are sampled */
    guint width;      /* of a coordinate, with any layer */
} Shape;

static const Shape shapes[] = {
    {CL_MEM_OBJECT_IMAGE2D, {16, 4, 1}, 2, 2},      {CL_MEM_OBJECT_IMAGE3D, {8, 4, 2}, 3, 4},
    {CL_MEM_OBJECT_IMAGE1D, {64, 1, 1}, 1, 1},      {CL_MEM_OBJECT_IMAGE1D_ARRAY, {16, 4, 1}, 1, 2},
    {CL_MEM_OBJECT_IMAGE2D_ARRAY, {8, 4, 2}, 2, 4},
};

#define FORMATS 4

/* By the type that a function gives or takes. */
static const cl_channel_type formats[][FORMATS] = {
    [CLA_SCALAR_INT] = {CL_SIGNED_INT32, CL_SIGNED_INT8, CL_SIGNED_INT16},
    [CLA_SCALAR_UINT] = {CL_UNSIGNED_INT32, CL_UNSIGNED_INT8, CL_UNSIGNED_INT16},
    [CLA_SCALAR_HALF] = {CL_HALF_FLOAT},
    [CLA_SCALAR_FLOAT] = {CL_FLOAT, CL_UNORM_INT8, CL_HALF_FLOAT, CL_UNORM_INT16},
};

/* The first two suit integer coordinates, and the last only reals. */
static const ClaSamplerMode samplers[] = {
    {FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST},
    {FALSE, CL_ADDRESS_CLAMP, CL_FILTER_NEAREST},
    {TRUE, CL_ADDRESS_REPEAT, CL_FILTER_NEAREST},
    {TRUE, CL_ADDRESS_MIRRORED_REPEAT, CL_FILTER_NEAREST},
    {FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_LINEAR},
};

static const Shape *find_shape(const ClaOverload *overload)
{
    const Shape *shape = shapes;

    while (shape->type != overload->image.type)
        shape++;
    return shape;
}

static gboolean is_array(const Shape *shape)
{
    return shape->type == CL_MEM_OBJECT_IMAGE1D_ARRAY || shape->type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
}

/* What a stored value is divided by. */
static long double find_scale(const ClaOverload *overload, ClaSlotIndex slot)
{
    ClaScalar stored = overload->slots[slot].scalar;

    return cla_scalar_is_real(overload->type) && !cla_scalar_is_real(stored)
               ? cla_number_most(stored)
               : 1;
}

/* The place of the work-item's own pixel along the side @axis. */
static int locate(const ClaItem *item, guint axis)
{
    const gsize *sides = item->overload->image.sides;
    gsize rest = item->index;

    for (guint i = 0; i < axis; i++)
        rest /= sides[i];
    return (int) (rest % sides[axis]);
}

/* The pixel that @place stands for along a @side; -1 for the border. */
static int address(const ClaSamplerMode *sampler, int place, int side)
{
    int folded = (place % (2 * side) + 2 * side) % (2 * side);

    switch (sampler ? sampler->addressing : CL_ADDRESS_NONE) {
    case CL_ADDRESS_REPEAT:
        return folded % side;
    case CL_ADDRESS_MIRRORED_REPEAT:
        return MIN(folded, 2 * side - 1 - folded);
    case CL_ADDRESS_CLAMP:
        return place < 0 || place >= side ? -1 : place;
    default:
        return CLAMP(place, 0, side - 1);
    }
}

/* Adds the pixel at @places to the answers, with a @weight. */
static void add_pixel(const ClaItem *item, const int *places, long double weight)
{
    const ClaOverload *overload = item->overload;
    const long double *pixels = item->b - CHANNELS * (gsize) item->index;
    gsize index = 0;

    for (guint axis = 3; axis-- > 0;) {
        int side = (int) overload->image.sides[axis];
        int place = address(axis < find_shape(overload)->dimensions ? overload->sampler : NULL,
                            places[axis], side);

        if (place < 0)
            return;
        index = index * side + place;
    }
    for (guint i = 0; i < CHANNELS; i++)
        item->out[i].value +=
            weight * pixels[CHANNELS * index + i] / find_scale(overload, CLA_SLOT_B);
}

/* A real coordinate lies a quarter of a pixel past a centre. Some lie beyond the image. */
static void choose_coordinates(const ClaItem *item, int *places)
{
    const ClaOverload *overload = item->overload;
    const Shape *shape = find_shape(overload);
    gboolean real = overload->sampler && cla_scalar_is_real(overload->slots[CLA_SLOT_A].scalar);

    memset(item->a, 0, shape->width * sizeof *item->a);
    for (guint axis = 0; axis < shape->dimensions + is_array(shape); axis++) {
        int side = (int) shape->sides[axis];
        int shift = (int) fmodl(cla_inputs_draw(CLA_SCALAR_UINT, axis, item->index), 8);

        places[axis] = locate(item, axis);
        if (overload->sampler && shift < 2)
            places[axis] += shift ? side : -side;
        item->a[axis] = places[axis];
        if (real && axis < shape->dimensions)
            item->a[axis] = (item->a[axis] + 0.75L) / (overload->sampler->normalised ? side : 1);
    }
}

static void expect_read(const ClaItem *item)
{
    const ClaOverload *overload = item->overload;
    gboolean linear = overload->sampler && overload->sampler->filter == CL_FILTER_LINEAR;
    guint blended = linear ? find_shape(overload)->dimensions : 0;
    int places[3] = {0};

    choose_coordinates(item, places);
    for (guint corner = 0; corner < 1U << blended; corner++) {
        int near[3] = {0};
        long double weight = 1;

        for (guint axis = 0; axis < 3; axis++)
            near[axis] = places[axis] + (int) (corner >> axis & 1);
        for (guint axis = 0; axis < blended; axis++)
            weight *= corner >> axis & 1 ? 0.25 : 0.75;
        add_pixel(item, near, weight);
    }
    for (guint i = 0; i < CHANNELS; i++) {
        if (find_scale(overload, CLA_SLOT_B) > 1)
            item->out[i] =
                cla_answer_within(overload->type, item->out[i].value, cla_answer_limit(overload));
        if (linear)
            item->out[i].tolerance = FILTER_ERROR / (find_scale(overload, CLA_SLOT_B) > 1 ? 4 : 1);
    }
}

/* What is written can be stored exactly, or else saturates. */
static void expect_write(const ClaItem *item)
{
    const ClaOverload *overload = item->overload;
    const Shape *shape = find_shape(overload);
    ClaScalar stored = overload->slots[CLA_SLOT_OUT].scalar;
    long double scale = find_scale(overload, CLA_SLOT_OUT);

    for (guint axis = 0; axis < shape->width; axis++)
        item->a[axis] = axis < 3 ? locate(item, axis) : 0;
    for (guint i = 0; i < CHANNELS; i++) {
        if (item->index % 4 > 0 || cla_scalar_is_real(stored))
            item->b[i] = cla_inputs_draw(stored, CLA_SLOT_B, CHANNELS * item->index + i) / scale;
        else if (scale > 1)
            item->b[i] += copysignl(1, item->b[i]);
        item->out[i].value = cla_scalar_is_real(stored)
                                 ? item->b[i]
                                 : cla_integer_saturate(stored, rintl(item->b[i] * scale));
        if (scale > 1)
            item->b[i] = cla_real_round(overload->type, item->b[i], CLA_ROUND_EVEN);
    }
}

static void expect_query(const ClaItem *item)
{
    const ClaOverload *overload = item->overload;
    const Shape *shape = find_shape(overload);
    const char *asked = overload->function->name + strlen("get_image_");
    int axis = cla_name_lookup((const char *[]){"width", "height", "depth", NULL}, asked);

    if (g_str_equal(asked, "array_size"))
        axis = (int) shape->dimensions;
    if (g_str_equal(asked, "dim"))
        for (guint i = 0; i < shape->dimensions; i++)
            item->out[i].value = shape->sides[i];
    else
        item->out->value = axis < 0 ? 1 : shape->sides[axis];
}

/* One whose image is the argument @slot. */
static ClaOverload *add(ClaListing *listing, ClaScalar type, const Shape *shape,
                        cl_channel_type format, ClaSlotIndex slot, const char *more,
                        const char *code)
{
    ClaImageShape image = {
        shape->type, {CL_RGBA, format}, {shape->sides[0], shape->sides[1], shape->sides[2]}};
    g_autofree char *words = cla_image_words_format(&image);
    g_autofree char *name = g_strdup_printf("$F(%s of%s%s)", cla_source_image_type(shape->type),
                                            strrchr(words, ' '), more);
    ClaOverload *overload = cla_listing_add(listing, type, CHANNELS, name, code);
    gboolean normalised = FALSE;

    overload->image = image;
    overload->slots[slot] = (ClaSlot){.width = CHANNELS, 1, CLA_SLOT_IMAGE, TRUE};
    cla_image_format_find_scalar(image.format, &overload->slots[slot].scalar, &normalised);
    return overload;
}

/* @sampler may be NULL. */
static void add_read(ClaListing *listing, ClaScalar type, const Shape *shape,
                     cl_channel_type format, ClaScalar coordinate, const ClaSamplerMode *sampler)
{
    static const char *const names[] = {"clamping to the edge", "clamping", "repeating",
                                        "mirroring", "linear"};
    g_autofree char *more = g_strdup_printf("%s%s, %s", sampler ? ", sampler_t " : "",
                                            sampler ? names[sampler - samplers] : "",
                                            cla_type_name(coordinate, shape->width));
    ClaOverload *overload =
        add(listing, type, shape, format, CLA_SLOT_B, more,
            sampler ? "out[i] = $F(b, sampler, a[i]);" : "out[i] = $F(b, a[i]);");

    overload->sampler = sampler;
    overload->slots[CLA_SLOT_A] = (ClaSlot){coordinate, shape->width, .count = 1};
    overload->slots[CLA_SLOT_OUT] = (ClaSlot){type, CHANNELS, .count = 1};
}

/* Before OpenCL 2.0, the embedded profile promises less of images. */
static gboolean is_old_embedded(const ClaListing *listing)
{
    return listing->device->embedded && listing->device->version < 20;
}

static guint count_formats(ClaScalar type)
{
    guint count = 0;

    while (count < FORMATS && formats[type][count])
        count++;
    return count;
}

static void list_reads(ClaListing *listing, ClaScalar type, const Shape *shape,
                       cl_channel_type format)
{
    gboolean blends =
        cla_scalar_is_real(type) &&
        !(is_old_embedded(listing) && (format == CL_FLOAT || format == CL_HALF_FLOAT));
    guint count = G_N_ELEMENTS(samplers) - !blends;

    for (guint i = 0; i < count; i++)
        if (cla_listing_takes(listing, i, count))
            add_read(listing, type, shape, format, CLA_SCALAR_FLOAT, &samplers[i]);
    for (guint i = 0; i < 3; i++)
        if (cla_listing_takes(listing, (i + listing->turn / 3) % 3, 3))
            add_read(listing, type, shape, format, CLA_SCALAR_INT, i < 2 ? &samplers[i] : NULL);
}

static void list_write(ClaListing *listing, ClaScalar type, const Shape *shape,
                       cl_channel_type format)
{
    const char *extension = shape->dimensions == 3 ? "cl_khr_3d_image_writes" : NULL;

    if (is_old_embedded(listing) && shape->type == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        return;
    if (extension && !cla_text_listed(listing->device->extensions, extension))
        return;

    ClaOverload *overload =
        add(listing, type, shape, format, CLA_SLOT_OUT, "", "$F(out, a[i], b[i]);");
    overload->extensions = extension;
    overload->slots[CLA_SLOT_A] = (ClaSlot){CLA_SCALAR_INT, shape->width, .count = 1};
    overload->slots[CLA_SLOT_B] = (ClaSlot){type, CHANNELS, .count = 1};
}

/* A query's forms are the shapes that have it, by their place in the table. */
static void list_query(ClaListing *listing, ClaScalar type, const Shape *shape)
{
    const ClaBuiltin *function = listing->function;
    guint width = g_str_has_suffix(function->name, "_dim") ? 2 * (shape->dimensions - 1) : 1;

    if (strchr(function->forms, '0' + (int) (shape - shapes)))
        add(listing, type, shape, CL_UNORM_INT8, CLA_SLOT_B, "", function->code)
            ->slots[CLA_SLOT_OUT] = (ClaSlot){type, width, .count = 1};
}

static void list(ClaListing *listing, ClaScalar type)
{
    const ClaBuiltin *function = listing->function;
    guint count = count_formats(type);

    for (const Shape *shape = shapes;
         listing->device->images && shape < shapes + G_N_ELEMENTS(shapes); shape++) {
        listing->turn++;
        if (is_old_embedded(listing) && shape->dimensions == 3)
            continue;
        if (function->item == expect_query)
            list_query(listing, type, shape);
        for (guint i = 0; function->item != expect_query && i < count; i++)
            if (cla_listing_takes(listing, i, count))
                (function->item == expect_read ? list_reads : list_write)(listing, type, shape,
                                                                          formats[type][i]);
    }
}

/* clang-format off */
#define READ(name, TYPE)                                                                           \
    {name, CLA_TYPE_BIT(TYPE), NULL, {1.5, 1.5, 2, 1.5, 2}, CLA_BUILTIN_SINCE_1_2, .item = expect_read}
#define WRITE(name, TYPE) {name, CLA_TYPE_BIT(TYPE), .flags = CLA_BUILTIN_SINCE_1_2, .item = expect_write}
#define QUERY(name, shapes, test)                                                                  \
    {"get_image_" name, CLA_TYPE_BIT(INT), shapes, .flags = CLA_BUILTIN_SINCE_1_2,                     \
     .item = expect_query, .code = "out[i] = $F(b)" test ";"}

static const ClaBuiltin functions[] = {
    READ("read_imagef", FLOAT), READ("read_imagei", INT), READ("read_imageui", UINT),
    READ("read_imageh", HALF),
    WRITE("write_imagef", FLOAT), WRITE("write_imagei", INT), WRITE("write_imageui", UINT),
    WRITE("write_imageh", HALF),
    QUERY("width", "01234", ""), QUERY("height", "014", ""), QUERY("depth", "1", ""),
    QUERY("array_size", "34", ""), QUERY("dim", "014", ""),
    QUERY("channel_order", "01234", " == CLK_RGBA"),
    QUERY("channel_data_type", "01234", " == CLK_UNORM_INT8"),
    {0},
};
/* clang-format on */

const ClaBenchmark cla_builtin_image = {
    .name = "builtin.image",
    .title = N_("Image functions"),
    .summary = N_("Reads, writes and asks about images of each type."),
    .method = &cla_builtin_method,
    .detail = &(const ClaBuiltinTable){functions, list, 15, .items = PIXELS},
};
