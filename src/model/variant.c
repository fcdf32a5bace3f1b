#include "model/variant.h"

static const ClaVariant variants[] = {
    {"cpu", FALSE, FALSE},
    {"gpu", TRUE, FALSE},
    {"lanes", FALSE, TRUE},
};

const ClaVariant *cla_variant_find(const char *name)
{
    for (guint i = 0; i < G_N_ELEMENTS(variants); i++)
        if (g_str_equal(variants[i].name, name))
            return &variants[i];
    return NULL;
}

char *cla_variants_list(void)
{
    GString *names = g_string_new(variants[0].name);

    for (guint i = 1; i < G_N_ELEMENTS(variants); i++)
        g_string_append_printf(names, ", %s", variants[i].name);
    return g_string_free(names, FALSE);
}
