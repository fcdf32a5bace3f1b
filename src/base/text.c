#include "base/text.h"

#include "base/text-pool.h"
#include "base/unique-names.h"

#include <glib/gi18n.h>
#include <math.h>

static gboolean is_harmful(gunichar c)
{
    gboolean reorders = (c >= 0x202A && c <= 0x202E) || (c >= 0x2066 && c <= 0x2069);

    /* XML has no place for these two. */
    return reorders || c == 0xFFFE || c == 0xFFFF ||
           (g_unichar_iscntrl(c) && c != '\n' && c != '\t');
}

char *cla_text_clean(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *clean = g_string_new(NULL);

    for (const char *p = valid; *p; p = g_utf8_next_char(p)) {
        gunichar c = g_utf8_get_char(p);

        if (c != '\r')
            g_string_append_unichar(clean, is_harmful(c) ? 0xFFFD : c);
    }
    return g_string_free(clean, FALSE);
}

char *cla_text_flat(const char *text)
{
    return g_strdelimit(cla_text_clean(text), "\n\t", ' ');
}

/* Turns each run of @gap into one, and drops it at the ends. */
static char *squeeze(char *text, char gap)
{
    char *end = text;

    for (const char *p = text; *p; p++)
        if (*p != gap || (end > text && p[1] && p[1] != gap))
            *end++ = *p;
    *end = '\0';
    return text;
}

char *cla_text_line(const char *text)
{
    return squeeze(cla_text_flat(text), ' ');
}

char *cla_text_slug(const char *text)
{
    return squeeze(g_strcanon(g_ascii_strdown(text, -1), G_CSET_a_2_z G_CSET_DIGITS, '-'), '-');
}

char *cla_text_figure(double value)
{
    /* The nudge counts 99.96, which rounds to 100, as having three digits. */
    double magnitude = fabs(value) * 1.0005;
    int decimals = magnitude > 0 && isfinite(magnitude) ? 2 - (int) floor(log10(magnitude)) : 0;

    return g_strdup_printf("%.*f", CLAMP(decimals, 0, 9), value);
}

char *cla_text_quantity(double value, const char *unit)
{
    g_autofree char *figure = cla_text_figure(value);

    return g_strjoin(" ", figure, unit, NULL);
}

char *cla_text_seconds(double seconds)
{
    static const struct {
        double length;
        const char *name;
    } units[] = {{1e-6, "µs"}, {1e-3, "ms"}, {1, "s"}};
    guint i = 0;

    while (i + 1 < G_N_ELEMENTS(units) && seconds >= units[i + 1].length)
        i++;
    return cla_text_quantity(seconds / units[i].length, units[i].name);
}

char *cla_text_estimate(double seconds)
{
    if (seconds > 90)
        return g_strdup_printf("%.0f min", seconds / 60);
    return g_strdup_printf("%.0f s", seconds > 15 ? 5 * round(seconds / 5) : ceil(seconds));
}

char *cla_text_duration(double seconds)
{
    double whole = round(seconds);
    gboolean hours = whole >= 3600;
    double large = floor(whole / (hours ? 3600 : 60));
    double small = fmod(hours ? floor(whole / 60) : whole, 60);

    if (large == 0)
        return g_strdup_printf("%.0f s", small);
    if (small == 0)
        return g_strdup_printf(hours ? "%.0f h" : "%.0f min", large);
    return g_strdup_printf(hours ? "%.0f h %.0f min" : "%.0f min %.0f s", large, small);
}

char *cla_text_size(gint64 size)
{
    static const char *const suffixes[] = {"", "Ki", "Mi", "Gi", NULL};
    guint i = 0;

    /* Matrix orders are known by their digits. */
    if (size > 16384)
        for (; suffixes[i + 1] && size % 1024 == 0; i++)
            size /= 1024;
    return g_strdup_printf("%" G_GINT64_FORMAT "%s", size, suffixes[i]);
}

char *cla_text_unique(char *const *taken, const char *name)
{
    g_autoptr(GHashTable) names = cla_unique_names_new();

    if (!cla_text_listed(taken, name))
        return g_strdup(name);
    for (; *taken; taken++)
        if (!g_hash_table_contains(names, *taken))
            cla_unique_names_take(names, *taken);
    return g_strdup(cla_unique_names_take(names, name));
}

char *cla_text_from_bytes(GBytes *bytes)
{
    gsize size = g_bytes_get_size(bytes);

    return g_strndup(size ? g_bytes_get_data(bytes, NULL) : "", size);
}

void cla_text_add_sentence(GString *text, const char *format, ...)
{
    va_list arguments;

    if (text->len)
        g_string_append_c(text, ' ');
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);
}

char *cla_text_shorten(const char *text, glong most)
{
    glong length = g_utf8_strlen(text, -1);

    if (length <= most)
        return g_strdup(text);

    g_autofree char *start = g_utf8_substring(text, 0, most / 2);

    return g_strconcat(start, "…", g_utf8_offset_to_pointer(text, length - (most - 1) / 2), NULL);
}

const char *cla_text_translate(const char *text)
{
    return *text ? _(text) : text;
}

void cla_text_take(char **field, char *value)
{
    cla_text_pool_free(*field);
    *field = value;
}

void cla_text_set(char **field, const char *value)
{
    cla_text_take(field, g_strdup(value));
}

void cla_text_append(char ***list, const char *value)
{
    guint length = *list ? g_strv_length(*list) : 0;

    *list = g_renew(char *, *list, length + 2);
    (*list)[length] = g_strdup(value);
    (*list)[length + 1] = NULL;
}

void cla_text_clear(char ***list)
{
    g_strfreev(*list);
    *list = g_new0(char *, 1);
}

void cla_text_append_once(char ***list, const char *value)
{
    if (!*list || !cla_text_listed(*list, value))
        cla_text_append(list, value);
}

gboolean cla_text_listed(char *const *list, const char *value)
{
    return g_strv_contains((const char *const *) list, value);
}

char *cla_text_quote(const char *word)
{
    return g_regex_match_simple("^[\\w./][\\w.,/=+:-]*\\z", word, G_REGEX_RAW, 0)
               ? g_strdup(word)
               : g_shell_quote(word);
}

static int compare_texts(gconstpointer a, gconstpointer b)
{
    return strcmp(*(char *const *) a, *(char *const *) b);
}

void cla_text_sort(char **list)
{
    qsort(list, g_strv_length(list), sizeof *list, compare_texts);
}

GStrv cla_text_find_all(const char *text, const char *pattern, int group)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GPtrArray *found = g_ptr_array_new();

    for (g_regex_match(regex, text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL))
        g_ptr_array_add(found, g_match_info_fetch(match, group));
    g_ptr_array_add(found, NULL);
    return (GStrv) g_ptr_array_free(found, FALSE);
}

void cla_text_add_markup(GString *text, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);
    g_string_append(text, markup);
}
