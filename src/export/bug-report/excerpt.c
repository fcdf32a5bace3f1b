#include "export/bug-report/excerpt.h"

#include <glib.h>

/* Outside braces, a passage ends at an empty line and after a closing brace. */
static GPtrArray *split_passages(const char *source)
{
    g_auto(GStrv) lines = g_strsplit(source, "\n", -1);
    g_autoptr(GString) passage = g_string_new(NULL);
    GPtrArray *passages = g_ptr_array_new_with_free_func(g_free);
    int depth = 0;

    for (char **line = lines; *line; line++) {
        for (const char *c = *line; *c; c++)
            depth = MAX(depth + (*c == '{') - (*c == '}'), 0);
        if (**line || depth > 0)
            g_string_append_printf(passage, "%s\n", *line);
        if (!line[1] || (depth == 0 && (!**line || g_str_has_suffix(*line, "}")))) {
            g_ptr_array_add(passages, g_strdup(passage->str));
            g_string_truncate(passage, 0);
        }
    }
    return passages;
}

/* The macro that has @name for its first argument at the start of a line; or NULL. */
static char *find_macro(const char *source, const char *name)
{
    g_autofree char *pattern = g_strdup_printf("^([A-Z_]+)\\( *%s[,)]", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    return regex && g_regex_match(regex, source, 0, &match) ? g_match_info_fetch(match, 1) : NULL;
}

char *cla_excerpt_of_kernel(const char *source, const char *kernel)
{
    g_autofree char *name = g_regex_escape_string(kernel, -1);
    g_autofree char *macro = find_macro(source, name);
    g_autofree char *pattern =
        macro ? g_strdup_printf("^#define %s\\(|^%s\\( *%s[,)]", macro, macro, name)
              : g_strdup_printf("^(\\w.*[ \\t])?%s\\s*\\(", name);
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_MULTILINE | G_REGEX_RAW, 0, NULL);
    g_autoptr(GPtrArray) passages = split_passages(source);
    GString *text = g_string_new(NULL);

    for (guint i = 0; regex && i < passages->len; i++)
        if (g_regex_match(regex, passages->pdata[i], 0, NULL))
            g_string_append_printf(text, "%s\n", (const char *) passages->pdata[i]);
    return g_strchomp(g_string_free(text, FALSE));
}
