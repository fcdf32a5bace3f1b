/* Text for a terminal. All text here is valid UTF-8 on one line. */
#pragma once

#include <glib.h>

/* The width that is assumed of a pipe or a file. */
#define CLA_TERMINAL_USUAL_COLUMNS 100

typedef enum {
    CLA_LOOK_PLAIN,
    CLA_LOOK_BOLD,
    CLA_LOOK_DIM,
    CLA_LOOK_GREEN,
    CLA_LOOK_YELLOW,
    CLA_LOOK_RED,
} ClaLook;

/* The columns of the terminal at @fd, or 0 if it is none or cannot move its cursor. */
guint cla_terminal_columns(int fd);

/* The columns that @text takes. */
guint cla_terminal_measure(const char *text);

/* Cuts @text to at most @columns. */
void cla_terminal_truncate(GString *text, guint columns);

/* The lines of @text, broken between words to fit @room. The last is no mere stub. A word that is
 * too long is broken too, or it would push figures under other headings. The caller frees them. */
GStrv cla_terminal_wrap_cell(const char *text, guint room);

/* Appends @words, in @look if standard output takes colours. */
void cla_terminal_add(GString *text, ClaLook look, const char *words);

/* Appends @paragraph, of which @indent columns are taken already, and ends its line. On a terminal
 * it is wrapped, and goes on after so many spaces; elsewhere it stays one line, for grep. */
void cla_terminal_add_paragraph(GString *text, guint indent, ClaLook look, const char *paragraph);

/* The lines that @text, which these have made, takes on the screen. */
guint cla_terminal_count_lines(const char *text);
