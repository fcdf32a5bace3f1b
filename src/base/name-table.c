#include "base/name-table.h"

int cla_name_lookup(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (g_strcmp0(names[i], name) == 0)
            return i;
    return -1;
}

char *cla_name_join_bits(const char *const *names, guint bits, const char *separator)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; names[i]; i++)
        if (bits & (1U << i))
            g_string_append_printf(text, "%s%s", text->len ? separator : "", names[i]);
    return g_string_free(text, FALSE);
}
