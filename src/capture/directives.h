/* Finds the directives of OpenCL C as a preprocessor does: not in comments or literals, and over
 * continued lines. The reader of kernel files uses this too. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* These point into the text, in this order. Start from {.next = text}. */
typedef struct {
    const char *start;   /* the # */
    const char *word;    /* such as "include" */
    const char *operand; /* what follows that */
    const char *end;     /* of its last token; only blanks and comments follow */
    const char *next;    /* the end of its last line */
} ClaDirective;

/* Moves @line to the next one, and returns whether there is one. */
bool cla_directive_next(ClaDirective *line);

bool cla_directive_is(const ClaDirective *directive, const char *word);

/* The length of the identifier or number at @text. */
size_t cla_directive_measure_word(const char *text);

/* The length of the file's name at @text with its two delimiters, or 0 if there is none. */
size_t cla_directive_measure_name(const char *text);

/* Past the blanks, comments and continuations at @text, within its line. */
const char *cla_directive_skip_blanks(const char *text);

/* Past the literal at @text, or else past one character. */
const char *cla_directive_skip_token(const char *text);

/* The rest of the directive at @text as one line, without comments. The caller frees the result. */
char *cla_directive_read_line(const char *text);
