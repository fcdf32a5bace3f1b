/* The lines of a text, and refusals that point at one. Lines end in LF, CRLF or CR. */
#pragma once

#include "formats/matrix/stream.h"

/* Start from {.stream = …}, with .comment if the format has comments. */
/* The characters that a message quotes of a word. */
#define CLA_LINES_MAX_WORD 40

typedef struct {
    ClaStream *stream;
    char comment;      /* what starts one */
    const char *start; /* of the current line, with its indent */
    const char *at;    /* the unparsed rest of the current line; NULL once the text has ended */
    guint32 number;    /* of the current line, or at the end of the last one */

    /* private */
    gsize filler;
    gboolean after_cr;
} ClaLines;

/* Moves to the first word of the next line that is not blank, or to the end. Fails on a line or a
 * stretch of blank lines and comments that is beyond the limits. */
gboolean cla_lines_next(ClaLines *lines, GError **error);

/* As cla_lines_next(), passing over comments too. */
gboolean cla_lines_next_data(ClaLines *lines, GError **error);

/* Keeps the current line out of those limits. cla_lines_next_data() does so itself. */
void cla_lines_count_as_data(ClaLines *lines);

/* Takes the next word of the line, cleaned and cut short for a message. The caller frees it. */
char *cla_lines_take_word(ClaLines *lines);

/* Fails if anything but a comment is left on the line, which should have ended with @last. That is
 * translated only then, which spares a look-up for each line. */
gboolean cla_lines_expect_end(ClaLines *lines, const char *last, GError **error);

/* Refuses @word, which is fit to be shown, as a value on the current line. Returns FALSE. */
gboolean cla_lines_refuse_value(const ClaLines *lines, const char *word, gboolean too_large,
                                GError **error);

/* Sets @error to a refusal of line @number, or of no line if that is 0, and returns FALSE. */
gboolean cla_lines_fail(guint32 number, GError **error, const char *format, ...)
    G_GNUC_PRINTF(3, 4);

/* @text made harmless and cut to about @length characters. The caller frees the result. */
char *cla_lines_quote(const char *text, glong length);

static inline gboolean cla_lines_is_blank(char c)
{
    return c == ' ' || c == '\t' || c == '\f' || c == '\v';
}

static inline void cla_lines_skip_blanks(ClaLines *lines)
{
    const char *at = lines->at;

    while (cla_lines_is_blank(*at))
        at++;
    lines->at = at;
}

/* Whether nothing but a comment is left on the line. */
static inline gboolean cla_lines_at_end(const ClaLines *lines)
{
    return *lines->at == '\0' || *lines->at == lines->comment;
}

/* Moves to the word after @end, if @end is not NULL and is where the current word ends. */
static inline gboolean cla_lines_accept(ClaLines *lines, const char *end)
{
    if (!end || (*end != '\0' && !cla_lines_is_blank(*end)))
        return FALSE;
    lines->at = end;
    cla_lines_skip_blanks(lines);
    return TRUE;
}
