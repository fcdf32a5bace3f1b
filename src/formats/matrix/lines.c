#include "formats/matrix/lines.h"

#include "base/error.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define MAX_LINE_MIB 1

/* Every byte counts as filler, and each line of data pays off a generous line's worth. That bounds
 * the text by its data, whether the filler comes in one stretch or is spread out. */
#define MAX_FILLER_MIB 16
#define DATA_LINE_CREDIT 1024

G_STATIC_ASSERT((MAX_LINE_MIB << 20) < CLA_STREAM_WINDOW);

gboolean cla_lines_fail(guint32 number, GError **error, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *cause = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    if (number == 0)
        return cla_fail(error, CLA_ERROR_INPUT, "%s", cause);
    return cla_fail(error, CLA_ERROR_INPUT, _("line %u: %s"), number, cause);
}

/* Brings the whole of the next line into the window and measures it. */
static gboolean find_line_end(ClaLines *lines, gsize *length, GError **error)
{
    ClaStream *stream = lines->stream;

    if (lines->after_cr) {
        if (!cla_stream_fill(stream, 1, error))
            return FALSE;
        cla_stream_consume(stream, *stream->data == '\n');
    }
    for (*length = 0;;) {
        *length += strcspn(stream->data + *length, "\r\n");
        if (*length > MAX_LINE_MIB << 20)
            return cla_lines_fail(lines->number + 1, error,
                                  _("the line is longer than the limit of %d MiB"), MAX_LINE_MIB);
        if (*length < stream->length || stream->ended)
            break;
        if (!cla_stream_fill(stream, *length + 1, error))
            return FALSE;
    }
    if (*length < stream->length && stream->data[*length] == '\0')
        return cla_lines_fail(
            lines->number + 1, error,
            _("a NUL byte: this is not text, nor any kind of file that holds a matrix"));
    return TRUE;
}

gboolean cla_lines_next(ClaLines *lines, GError **error)
{
    ClaStream *stream = lines->stream;
    gsize length = 0;

    do {
        lines->at = NULL;
        if (!find_line_end(lines, &length, error))
            return FALSE;
        if (stream->length == 0)
            return TRUE;
        if (++lines->number == G_MAXUINT32)
            return cla_lines_fail(lines->number, error, _("more lines than 32 bits can count"));
        lines->filler += length + 1;
        if (lines->filler > MAX_FILLER_MIB << 20)
            return cla_lines_fail(lines->number, error,
                                  _("comments and blank space go on beyond the limit of %d MiB"),
                                  MAX_FILLER_MIB);
        lines->start = lines->at = stream->data;
        lines->after_cr = stream->data[length] == '\r';
        stream->data[length] = '\0';
        cla_stream_consume(stream, MIN(length + 1, stream->length));
        cla_lines_skip_blanks(lines);
    } while (*lines->at == '\0');
    return TRUE;
}

void cla_lines_count_as_data(ClaLines *lines)
{
    lines->filler -= MIN(lines->filler, DATA_LINE_CREDIT);
}

gboolean cla_lines_next_data(ClaLines *lines, GError **error)
{
    do {
        if (!cla_lines_next(lines, error))
            return FALSE;
    } while (lines->at && *lines->at == lines->comment);
    cla_lines_count_as_data(lines);
    return TRUE;
}

char *cla_lines_quote(const char *text, glong length)
{
    /* Cleaning takes time by the byte, and a character has at most four. */
    g_autofree char *start = g_strndup(text, 4 * (length + 1));
    g_autofree char *clean = cla_text_line(start);

    if (g_utf8_strlen(clean, -1) <= length)
        return g_steal_pointer(&clean);
    *g_utf8_offset_to_pointer(clean, length) = '\0';
    return g_strconcat(clean, "…", NULL);
}

char *cla_lines_take_word(ClaLines *lines)
{
    const char *end = lines->at;

    while (*end != '\0' && !cla_lines_is_blank(*end))
        end++;
    g_autofree char *word = g_strndup(lines->at, end - lines->at);
    cla_lines_accept(lines, end);
    return cla_lines_quote(word, CLA_LINES_MAX_WORD);
}

gboolean cla_lines_expect_end(ClaLines *lines, const char *last, GError **error)
{
    if (cla_lines_at_end(lines))
        return TRUE;
    g_autofree char *word = cla_lines_take_word(lines);
    return cla_lines_fail(lines->number, error, _("unexpected “%s” after %s"), word, _(last));
}

gboolean cla_lines_refuse_value(const ClaLines *lines, const char *word, gboolean too_large,
                                GError **error)
{
    const char *cause = _("is not a decimal number");

    if (too_large)
        cause = _("is too large for double precision");
    else if (!isfinite(g_ascii_strtod(word, NULL)))
        cause = _("is not finite, so no result could be verified");
    else if (strchr(word, ','))
        cause = _("has a comma; write numbers with a decimal point and no separators");
    return cla_lines_fail(lines->number, error, _("the value “%s” %s"), word, cause);
}
