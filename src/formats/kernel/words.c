#include "formats/kernel/words.h"

#include "capture/directives.h"

#include <string.h>

static gboolean is_letter(char character)
{
    return g_ascii_isalnum(character) || character == '_';
}

static const char *skip_number(const char *text)
{
    while (is_letter(*text) || *text == '.')
        text += strchr("eEpP", *text) && (text[1] == '+' || text[1] == '-') ? 2 : 1;
    return text;
}

/* Past what starts at @text and is no word. */
static const char *skip_other(const char *text)
{
    const char *token = cla_directive_skip_blanks(text);

    return token > text ? token : cla_directive_skip_token(text);
}

/* Past the "#" at @text, and the directive's name if it is one that gives @word another place. */
static const char *enter_directive(const char *text, ClaWord *word)
{
    const char *start = cla_directive_skip_blanks(text + 1);
    ClaWord name = {start, .length = cla_directive_measure_word(start)};

    if (cla_word_is_among(&name, " if ifdef ifndef elif "))
        word->place = CLA_PLACE_CONDITION;
    else if (cla_word_is_among(&name, " define "))
        word->place = CLA_PLACE_DEFINED;
    else if (cla_word_is_among(&name, " pragma include "))
        word->place = CLA_PLACE_VERBATIM;
    else
        return start;
    return start + name.length;
}

gboolean cla_word_next(ClaWord *word)
{
    const char *text = word->start + word->length;

    if (word->place == CLA_PLACE_DEFINED)
        word->place = CLA_PLACE_CODE;
    while (*text && !is_letter(*text) && !(text[0] == '.' && g_ascii_isdigit(text[1]))) {
        if (*text == '\n')
            word->place = CLA_PLACE_CODE;
        text = *text == '#' ? enter_directive(text, word) : skip_other(text);
    }
    word->start = text;
    word->length = *text == '.' || g_ascii_isdigit(*text) ? (gsize) (skip_number(text) - text)
                                                          : cla_directive_measure_word(text);
    return word->length > 0;
}

gboolean cla_word_is_among(const ClaWord *word, const char *names)
{
    for (const char *name = names + 1; *name; name = strchr(name, ' ') + 1)
        if (strncmp(name, word->start, word->length) == 0 && name[word->length] == ' ')
            return TRUE;
    return FALSE;
}

gboolean cla_word_has_prefix(const ClaWord *word, const char *prefix)
{
    return strncmp(word->start, prefix, strlen(prefix)) == 0;
}
