#include "model/device-name.h"

#include "base/text.h"

static const struct {
    const char *pattern;
    const char *replacement;
} rules[] = {
    {"^zink[^(]*\\((.*)\\)$", "\\1"},
    {"^(Mesa |Gallium 0\\.4 on )", ""},
    {"\\(tm\\)", "(TM)"},
    {"^Radeon", "AMD Radeon"},
    /* Many APUs have this one name, so their chip stays in it. */
    {"^(AMD Radeon Graphics) \\((?:radeonsi, |RADV )?(\\w+).*", "\\1 [\\L\\2\\E]"},
    {" \\((?!TM\\)|R\\)).*\\)$", ""},
};

char *cla_device_name_model(const char *name)
{
    static GRegex *regexes[G_N_ELEMENTS(rules)];
    static gsize compiled;
    char *model = g_strdup(name);

    if (g_once_init_enter(&compiled)) {
        for (guint i = 0; i < G_N_ELEMENTS(rules); i++)
            regexes[i] = g_regex_new(rules[i].pattern, G_REGEX_RAW, 0, NULL);
        g_once_init_leave(&compiled, TRUE);
    }
    for (guint i = 0; i < G_N_ELEMENTS(rules); i++) {
        char *replaced = g_regex_replace(regexes[i], model, -1, 0, rules[i].replacement, 0, NULL);

        if (replaced)
            cla_text_take(&model, replaced);
    }
    return model;
}

gboolean cla_device_names_match(const char *a, const char *b)
{
    g_autofree char *one = cla_device_name_model(a);
    g_autofree char *other = cla_device_name_model(b);

    return g_ascii_strcasecmp(one, other) == 0;
}

gboolean cla_device_name_is_code(const char *model)
{
    return g_regex_match_simple("^\\S*$|\\]$|^AMD [A-Z0-9_]+$", model, G_REGEX_RAW, 0);
}
