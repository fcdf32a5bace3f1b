#include "formats/matrix/fortran.h"

#include "formats/matrix/number.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

/* One repeated descriptor, perhaps in a group with its scale and its blanks: (4(1P,1X,E19.12)). */
#define FORMAT_PATTERN                                                                             \
    "^\\( *((?<scale>[+-]?\\d{1,3}) *P *,? *)?(?<repeat>[1-9]\\d{0,3})? *"                         \
    "(\\( *((?<inner>[+-]?\\d{1,3}) *P *,? *)?((?<blanks>\\d) *X *,? *)?)?"                        \
    "((?<integer>I)|E[SN]?|[DFG]) *(?<width>[1-9]\\d?)(\\.(?<decimals>\\d{1,2})(E\\d)?)? *\\)( "   \
    "*\\))?"

static int fetch_number(const GMatchInfo *match, const char *name, int otherwise)
{
    g_autofree char *text = g_match_info_fetch_named(match, name);

    return text && *text ? (int) g_ascii_strtoll(text, NULL, 10) : otherwise;
}

gboolean cla_fortran_read_format(ClaLines *lines, const char *what, ClaFortranFormat *format,
                                 GError **error)
{
    g_autoptr(GRegex) regex = g_regex_new(FORMAT_PATTERN, G_REGEX_RAW | G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    int end = 0;

    if (!g_regex_match(regex, lines->at, 0, &match)) {
        g_autofree char *word = cla_lines_take_word(lines);

        return cla_lines_fail(lines->number, error,
                              _("the format of the %s is “%s”, not one such as (16I5) or "
                                "(1P,4E20.12)"),
                              what, word);
    }
    *format = (ClaFortranFormat){
        .repeat = fetch_number(match, "repeat", 1),
        .width = fetch_number(match, "width", 0) + fetch_number(match, "blanks", 0),
    };
    /* In I5.3 the 3 is a least number of digits, and a scale does not apply. */
    if (fetch_number(match, "integer", TRUE)) {
        format->decimals = fetch_number(match, "decimals", 0);
        format->scale = fetch_number(match, "inner", fetch_number(match, "scale", 0));
    }
    g_match_info_fetch_pos(match, 0, NULL, &end);
    lines->at += end;
    cla_lines_skip_blanks(lines);
    return TRUE;
}

/* The blank in 0.1E 01 is a sign. */
static const char *find_word_end(const char *word)
{
    const char *end = word;

    while (*end != '\0' && (!cla_lines_is_blank(*end) || (end > word && strchr("ED", end[-1]))))
        end++;
    return end;
}

/* Fields may touch, so only their columns can part them. But writers in other languages do not keep
 * to the columns, so blanks have the first say. */
static gboolean start_line(ClaFortranList *list, GError **error)
{
    ClaLines *lines = list->lines;
    guint words = 0;

    if (!cla_lines_next_data(lines, error))
        return FALSE;
    if (!lines->at)
        return cla_lines_fail(lines->number, error, _("the file ends after %u of the %u %s"),
                              (guint) list->done, (guint) list->count, list->what);

    const char *end = lines->at;
    for (ClaLines ahead = *lines; *ahead.at != '\0'; words++) {
        end = find_word_end(ahead.at);
        cla_lines_accept(&ahead, end);
    }
    list->left = MIN(list->format.repeat, list->count - list->done);
    list->width = 0;
    if (words == list->left)
        return TRUE;

    /* SciPy writes reals one column narrower than it declares. */
    gsize length = end - lines->start;
    gsize least = list->format.width - (list->format.decimals > 0);
    list->width = length / list->left;
    lines->at = lines->start;
    if (length % list->left == 0 && list->width >= least && list->width <= list->format.width)
        return TRUE;
    return cla_lines_fail(lines->number, error,
                          _("by the header, the line should hold %u of the %s, each %u wide"),
                          list->left, list->what, list->format.width);
}

static gboolean take_field(ClaFortranList *list, GError **error)
{
    ClaLines *lines = list->lines;

    if (list->left == 0 && !start_line(list, error))
        return FALSE;
    if (list->width == 0)
        cla_lines_skip_blanks(lines);

    const char *start = lines->at;
    const char *end = list->width > 0 ? start + list->width : find_word_end(start);
    gsize length = end - start;

    if (length >= sizeof list->field)
        return cla_lines_fail(lines->number, error, _("a number is longer than %zu characters"),
                              sizeof list->field - 1);
    lines->at = end;
    while (length > 0 && cla_lines_is_blank(start[length - 1]))
        length--;
    for (; length > 0 && cla_lines_is_blank(*start); length--)
        start++;
    memcpy(list->field, start, length);
    list->field[length] = '\0';
    list->left--;
    list->done++;
    return TRUE;
}

gboolean cla_fortran_read_count(ClaFortranList *list, guint64 least, guint64 most, guint64 *count,
                                GError **error)
{
    if (!take_field(list, error))
        return FALSE;

    const char *end = cla_number_count(list->field, count);
    if (end && *end == '\0' && *count >= least && *count <= most)
        return TRUE;

    g_autofree char *word = cla_lines_quote(list->field, CLA_LINES_MAX_WORD);
    return cla_lines_fail(list->lines->number, error,
                          _("“%s” among the %s is not a whole number from %u to %u"), word,
                          list->what, (guint) least, (guint) most);
}

gboolean cla_fortran_read_real(ClaFortranList *list, double *value, GError **error)
{
    *value = 0;
    if (!take_field(list, error))
        return FALSE;

    const char *end =
        cla_number_fortran(list->field, list->format.decimals, list->format.scale, value);
    if (end && *end == '\0' && isfinite(*value))
        return TRUE;

    g_autofree char *word = cla_lines_quote(list->field, CLA_LINES_MAX_WORD);
    return cla_lines_refuse_value(list->lines, word, isinf(*value), error);
}
