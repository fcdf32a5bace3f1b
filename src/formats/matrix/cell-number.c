#include "formats/matrix/cell-number.h"

#include "formats/matrix/number.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define GROUP 3

/* What stands between groups of digits and is never decimal: spaces and apostrophes. */
static const char *const gaps[] = {" ", "\xC2\xA0", "\xE2\x80\xAF", "\xA0", "'", "\xE2\x80\x99"};

gboolean cla_cell_is_numeric(const char *text)
{
    /* An IPv4 address is a name. */
    return g_regex_match_simple("^(?!\\d+(\\.\\d+){3}$)[-+]?\\.?\\d(\\d|\\.|[,'\\x80-\\xFF]++\\d)*+"
                                "([ed][-+]?\\d+)?$",
                                text, G_REGEX_RAW | G_REGEX_CASELESS, 0);
}

static gsize count_digits(const char *text)
{
    gsize count = 0;

    while (g_ascii_isdigit(text[count]))
        count++;
    return count;
}

static const char *skip_sign(const char *text)
{
    return text + (*text == '-' || *text == '+');
}

gboolean cla_cell_is_doubtful(const char *text)
{
    const char *digits = skip_sign(text);
    gsize count = count_digits(digits);
    const char *mark = digits + count;

    return count >= 1 && count <= GROUP && *digits != '0' && (*mark == '.' || *mark == ',') &&
           count_digits(mark + 1) == GROUP && mark[1 + GROUP] == '\0';
}

/* The length of what parts two groups at @text, in a number whose decimal mark is @decimal. */
static gsize measure_gap(const char *text, char decimal)
{
    if (*text == '.' || *text == ',')
        return *text != decimal;
    for (guint i = 0; i < G_N_ELEMENTS(gaps); i++)
        if (g_str_has_prefix(text, gaps[i]))
            return strlen(gaps[i]);
    return 0;
}

/* The last mark is decimal, unless it is there twice. */
static char find_decimal(const char *text)
{
    const char *point = strrchr(text, '.');
    const char *comma = strrchr(text, ',');
    const char *last = !comma || (point && point > comma) ? point : comma;

    if (!last || strchr(text, *last) == last)
        return last ? *last : '\0';
    return *last == '.' ? ',' : '.';
}

/* @text without its gaps between groups, and with a point. The caller frees it. */
static char *make_plain(const char *text, char decimal)
{
    const char *digits = skip_sign(text);
    gsize count = count_digits(digits);
    const char *rest = digits + count;
    GString *plain = g_string_new_len(text, rest - text);

    for (gsize gap = 0; count >= 1 && count <= GROUP && *digits != '0' &&
                        (gap = measure_gap(rest, decimal)) && count_digits(rest + gap) == GROUP;
         rest += gap + GROUP)
        g_string_append_len(plain, rest + gap, GROUP);
    if (*rest == ',' && decimal == ',') {
        g_string_append_c(plain, '.');
        rest++;
    }
    return g_string_free(g_string_append(plain, rest), FALSE);
}

static void note_mark(ClaNotation *notation, const char *text, char decimal, guint32 line)
{
    ClaMark *mark = decimal == ',' ? &notation->comma : &notation->point;

    notation->unmarked += !decimal;
    if (!decimal || mark->decimal_line)
        return;
    if (!cla_cell_is_doubtful(text)) {
        mark->decimal_line = line;
    } else if (!mark->doubtful_line) {
        mark->doubtful_line = line;
        g_strlcpy(mark->doubtful, text, sizeof mark->doubtful);
    }
}

gboolean cla_cell_read_weight(ClaNotation *notation, const char *text, const ClaLines *lines,
                              double *weight, GError **error)
{
    const char *end = cla_number_real(text, weight);

    if (end && !*end && isfinite(*weight)) {
        note_mark(notation, text, strchr(text, '.') ? '.' : '\0', lines->number);
        return TRUE;
    }
    if (!*text)
        return cla_lines_fail(lines->number, error, _("the edge lacks its weight"));

    char decimal = find_decimal(text);
    g_autofree char *plain = make_plain(text, decimal);
    end = cla_number_real(plain, weight);
    if (end && !*end && isfinite(*weight)) {
        note_mark(notation, text, decimal, lines->number);
        return TRUE;
    }

    g_autofree char *word = cla_lines_quote(text, CLA_LINES_MAX_WORD);
    return cla_lines_refuse_value(lines, word, isinf(*weight), error);
}

static gboolean refuse_doubt(const ClaMark *mark, GError **error)
{
    return cla_lines_fail(mark->doubtful_line, error,
                          _("the mark in “%s” may be decimal or may group thousands; save the "
                            "table with commas between its columns, decimal points and no groups"),
                          mark->doubtful);
}

gboolean cla_notation_check(const ClaNotation *notation, GError **error)
{
    const ClaMark *point = &notation->point;
    const ClaMark *comma = &notation->comma;

    if (point->decimal_line && comma->decimal_line)
        return cla_lines_fail(comma->decimal_line, error,
                              _("the weight has a decimal comma, and the one on line %u a point"),
                              point->decimal_line);
    if (comma->doubtful_line && !comma->decimal_line)
        return refuse_doubt(comma, error);
    if (point->doubtful_line && !point->decimal_line &&
        (notation->comma_expected || comma->decimal_line))
        return refuse_doubt(point, error);
    return TRUE;
}

gboolean cla_cell_read_whole(const char *text, gboolean padded, guint64 *number)
{
    const char *end = cla_number_count(text, number);

    if (end && !*end)
        return TRUE;
    if (!padded && cla_cell_is_doubtful(text))
        return FALSE;
    if (end && *end == ',')
        return end[1] == '0' && end[1 + strspn(end + 1, "0")] == '\0';
    end = cla_number_whole(text, number);
    return end && !*end;
}
