#include "benchmarks/kernel/skeleton.h"

#include "benchmarks/kernel/argument-type.h"
#include "formats/kernel/type-words.h"

#define ITEMS "64"

static void add_value(GString *text, const char *name, const ClaTypeWord *type)
{
    g_string_append(text, name);
    for (guint i = 0; i < type->lanes; i++)
        g_string_append(text, " 1");
}

static void add_image(GString *text, const char *type)
{
    g_autofree char *kind = g_strndup(type + strlen("image"), strlen(type) - strlen("image_t"));

    g_string_append_printf(
        text, "image float4 random type %s image_width " ITEMS " image_height " ITEMS, kind);
    if (g_str_equal(kind, "3d"))
        g_string_append(text, " image_depth 2");
}

/* Integers may be indices, so they are not drawn at random. */
static void add_argument(GString *text, const ClaKernelParameter *parameter)
{
    g_autofree char *name = cla_argument_type_name(parameter);
    ClaTypeWord type = {0};
    gboolean known = cla_type_word_parse(name, &type, NULL);
    const char *array = known ? "[" ITEMS "]" : "byte[4096]";

    if (g_regex_match_simple("^image[123]d(_array)?_t$", name, 0, 0))
        add_image(text, name);
    else if (g_str_equal(name, "sampler_t"))
        g_string_append(
            text, "sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST");
    else if (parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL)
        g_string_append_printf(text, "local %s%s", known ? name : "", array);
    else if (strchr(parameter->type, '*') || !*name)
        g_string_append_printf(text, "buffer %s%s %s", known ? name : "", array,
                               known && cla_scalar_is_real(type.scalar) ? "random" : "repeat 0");
    else if (known)
        add_value(text, name, &type);
    else
        g_string_append(text, "struct TYPE VALUE TYPE VALUE");
}

char *cla_skeleton_write(const GPtrArray *signatures)
{
    GString *text = g_string_new("/*!\n");

    for (guint i = 0; i < signatures->len; i++) {
        const ClaSignature *signature = signatures->pdata[i];

        g_string_append_printf(text, "%s[test]\nkernel_name: %s\nglobal_size: " ITEMS "\n",
                               i ? "\n" : "", signature->name);
        for (guint j = 0; j < signature->parameters->len; j++) {
            const ClaKernelParameter *parameter =
                &g_array_index(signature->parameters, ClaKernelParameter, j);

            g_string_append_printf(text, "arg_in: %u ", j);
            add_argument(text, parameter);
            g_string_append_printf(text, "  # %s %s\n", parameter->type, parameter->name);
        }
    }
    g_string_append(text, "!*/\n");
    return g_string_free(text, FALSE);
}
