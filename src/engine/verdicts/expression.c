#include "engine/verdicts/expression.h"

#include "base/text.h"

#include <string.h>

#define NOT "not "

/* The brace that closes the one at @start, or the end of the text. */
static const char *find_end(const char *start)
{
    const char *place = start + 1;

    for (int depth = 1; *place; place++) {
        depth += (*place == '{') - (*place == '}');
        if (depth == 0)
            break;
    }
    return place;
}

static char *look_up(const char *reference, const ClaScope *scope)
{
    g_auto(GStrv) parts = g_strsplit(reference, ":", 2);
    g_autofree char *argument =
        parts[0] && parts[1] ? cla_expression_expand(parts[1], scope) : NULL;

    return scope->look_up(parts[0] ? parts[0] : "", argument, scope->data);
}

char *cla_expression_expand(const char *text, const ClaScope *scope)
{
    GString *result = g_string_new(NULL);

    for (const char *start; (start = strchr(text, '{'));) {
        const char *end = find_end(start);
        g_autofree char *reference = g_strndup(start + 1, end - start - 1);
        g_autofree char *value = look_up(reference, scope);

        g_string_append(g_string_append_len(result, text, start - text), value);
        text = *end ? end + 1 : end;
    }
    return g_string_free(g_string_append(result, text), FALSE);
}

static char *truth(gboolean holds)
{
    return g_strdup(holds ? "yes" : "");
}

static char *match(const char *text, const char *pattern)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) found = NULL;

    if (!g_regex_match(regex, text, 0, &found) || g_regex_get_capture_count(regex) == 0)
        return truth(g_match_info_matches(found));

    char *part = g_match_info_fetch(found, 1);
    return part ? part : g_strdup("");
}

/* Numbers and versions alike. What does not begin with a digit is less than nothing. */
static gboolean is_less(const char *a, const char *b)
{
    return g_ascii_isdigit(*a) && strverscmp(a, b) < 0;
}

static char *evaluate_one(const char *text, const ClaScope *scope)
{
    if (g_str_has_prefix(text, NOT))
        return truth(!cla_expression_holds(text + strlen(NOT), scope));

    g_auto(GStrv) parts = g_regex_split_simple("^(.*?) (~|<|has) (.*)$", text, 0, 0);
    if (g_strv_length(parts) < 4)
        return cla_expression_expand(text, scope);

    g_autofree char *left = cla_expression_expand(parts[1], scope);
    if (g_str_equal(parts[2], "~"))
        return match(left, parts[3]);

    g_autofree char *right = cla_expression_expand(parts[3], scope);
    return truth(g_str_equal(parts[2], "<") ? is_less(left, right) : strstr(left, right) != NULL);
}

char *cla_expression_evaluate(const char *text, const ClaScope *scope)
{
    g_auto(GStrv) terms = g_strsplit(text, " && ", -1);
    char *value = truth(TRUE);

    for (char **term = terms; *term && *value; term++)
        cla_text_take(&value, evaluate_one(*term, scope));
    return value;
}

gboolean cla_expression_holds(const char *text, const ClaScope *scope)
{
    g_autofree char *value = cla_expression_evaluate(text, scope);

    return *value != '\0';
}
