#include "capture/directives.h"

#include "capture/text.h"

#include <ctype.h>

static bool ends_line(const char *text)
{
    return strchr("\r\n", *text) != NULL;
}

/* Clang lets blanks follow the backslash. */
static size_t measure_continuation(const char *text)
{
    size_t length = *text == '\\' ? 1 + strspn(text + 1, " \t") : 0;

    if (length == 0 || !text[length] || !ends_line(text + length))
        return 0;
    return length + (strncmp(text + length, "\r\n", 2) == 0 ? 2 : 1);
}

static const char *skip_character(const char *text)
{
    return text + (measure_continuation(text) > 0 ? measure_continuation(text) : 1);
}

/* Between the words of a directive, what is not ASCII can only be a no-break space or the like. */
const char *cla_directive_skip_blanks(const char *text)
{
    for (;;) {
        if (strncmp(text, "/*", 2) == 0) {
            const char *closing = strstr(text + 2, "*/");

            text = closing ? closing + 2 : text + strlen(text);
        } else if (strncmp(text, "//", 2) == 0) {
            while (!ends_line(text))
                text = skip_character(text);
        } else if (!ends_line(text) &&
                   (strchr(" \t\f\v", *text) || !isascii(*text) || measure_continuation(text))) {
            text = skip_character(text);
        } else {
            return text;
        }
    }
}

/* An apostrophe in prose opens no literal. */
const char *cla_directive_skip_token(const char *text)
{
    for (const char *next = text + 1; strchr("\"'", *text) && !ends_line(next);
         next = skip_character(next)) {
        if (*next == *text)
            return next + 1;
        next += *next == '\\' && next[1] && !measure_continuation(next);
    }
    return text + 1;
}

size_t cla_directive_measure_word(const char *text)
{
    size_t length = 0;

    while (isalnum((unsigned char) text[length]) || text[length] == '_')
        length++;
    return length;
}

size_t cla_directive_measure_name(const char *text)
{
    size_t length = *text == '"' || *text == '<' ? strcspn(text + 1, "\">\r\n") : 0;

    return length > 0 && (text[length + 1] == '"' || text[length + 1] == '>') ? length + 2 : 0;
}

bool cla_directive_is(const ClaDirective *directive, const char *word)
{
    return cla_directive_measure_word(directive->word) == strlen(word) &&
           strncmp(directive->word, word, strlen(word)) == 0;
}

bool cla_directive_next(ClaDirective *line)
{
    while (*line->next) {
        line->start = line->end = cla_directive_skip_blanks(line->next + ends_line(line->next));
        if (*line->start == '#') {
            line->word = cla_directive_skip_blanks(line->start + 1);
            line->operand = line->end =
                cla_directive_skip_blanks(line->word + cla_directive_measure_word(line->word));
            if (cla_directive_is(line, "include"))
                line->end += cla_directive_measure_name(line->operand);
        }
        while (!ends_line(line->next = cla_directive_skip_blanks(line->end)))
            line->end = cla_directive_skip_token(line->next);
        if (*line->start == '#')
            return true;
    }
    return false;
}

char *cla_directive_read_line(const char *text)
{
    char *line = NULL;
    size_t size = 0;
    FILE *out = cla_gather(&line, &size);

    while (!ends_line(text)) {
        const char *token = cla_directive_skip_blanks(text);
        const char *end = token > text ? token : cla_directive_skip_token(text);

        if (token == text)
            fwrite(text, 1, end - text, out);
        else if (token > text + measure_continuation(text))
            fputc(' ', out);
        text = end;
    }
    fclose(out);
    return line;
}
