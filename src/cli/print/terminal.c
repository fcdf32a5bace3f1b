#include "cli/print/terminal.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A paragraph's last line takes words from the one before until it is this wide. */
#define STUB_COLUMNS 12

guint cla_terminal_columns(int fd)
{
    struct winsize size = {0};

    if (!isatty(fd) || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col
                                                                : CLA_TERMINAL_USUAL_COLUMNS;
}

static guint measure_character(const char *character)
{
    gunichar code = g_utf8_get_char(character);

    return g_unichar_iszerowidth(code) ? 0 : g_unichar_iswide(code) ? 2 : 1;
}

guint cla_terminal_measure(const char *text)
{
    guint width = 0;

    for (; *text; text = g_utf8_next_char(text))
        width += measure_character(text);
    return width;
}

/* The end of as much of @text as fits. */
static const char *skip_columns(const char *text, guint columns)
{
    for (; *text && measure_character(text) <= columns; text = g_utf8_next_char(text))
        columns -= measure_character(text);
    return text;
}

void cla_terminal_truncate(GString *text, guint columns)
{
    g_string_truncate(text, skip_columns(text->str, columns) - text->str);
}

/* The space at which to end the first line of @rest, or NULL. */
static const char *find_break(const char *rest, guint room)
{
    const char *end = skip_columns(rest, room);
    const char *space = *end ? memrchr(rest, ' ', end + 1 - rest) : NULL;

    if (!space)
        return strchr(end, ' ');
    /* A number stays with its unit. */
    while (space > rest && (!*skip_columns(space, STUB_COLUMNS) || g_ascii_isdigit(space[-1]))) {
        const char *earlier = memrchr(rest, ' ', space - rest);

        if (!earlier || earlier - rest < STUB_COLUMNS)
            break;
        space = earlier;
    }
    return space;
}

/* Likewise, or a place within a word that is too long. */
static const char *find_break_within(const char *rest, guint room)
{
    const char *end = skip_columns(rest, room);
    const char *space = find_break(rest, room);

    return !*end || (space && space <= end) ? space : end;
}

static GStrv wrap(const char *text, guint room, const char *(*find_end)(const char *, guint))
{
    g_autoptr(GStrvBuilder) lines = g_strv_builder_new();

    for (const char *end; room > 0 && (end = find_end(text, room)); text = end + (*end == ' ')) {
        g_autofree char *line = g_strndup(text, end - text);

        g_strv_builder_add(lines, line);
    }
    g_strv_builder_add(lines, text);
    return g_strv_builder_end(lines);
}

GStrv cla_terminal_wrap_cell(const char *text, guint room)
{
    g_return_val_if_fail(room > 1 || cla_terminal_measure(text) <= room, NULL);

    return wrap(text, room, find_break_within);
}

void cla_terminal_add(GString *text, ClaLook look, const char *words)
{
    static const int codes[] = {[CLA_LOOK_BOLD] = 1,
                                [CLA_LOOK_DIM] = 2,
                                [CLA_LOOK_GREEN] = 32,
                                [CLA_LOOK_YELLOW] = 33,
                                [CLA_LOOK_RED] = 31};
    const char *refusal = g_getenv("NO_COLOR");

    if (look && *words && !(refusal && *refusal) && cla_terminal_columns(STDOUT_FILENO) > 0)
        g_string_append_printf(text, "\033[%dm%s\033[0m", codes[look], words);
    else
        g_string_append(text, words);
}

void cla_terminal_add_paragraph(GString *text, guint indent, ClaLook look, const char *paragraph)
{
    guint columns = cla_terminal_columns(STDOUT_FILENO);
    g_auto(GStrv) lines = wrap(paragraph, columns > indent ? columns - indent : 0, find_break);

    for (char **line = lines; *line; line++) {
        g_string_append_printf(text, "%*s", line == lines ? 0 : (int) indent, "");
        cla_terminal_add(text, look, *line);
        g_string_append_c(text, '\n');
    }
}

guint cla_terminal_count_lines(const char *text)
{
    guint columns = cla_terminal_columns(STDOUT_FILENO);
    guint count = 0;
    guint width = 0;

    columns = columns ? columns : CLA_TERMINAL_USUAL_COLUMNS;
    for (; *text; text = g_utf8_next_char(text)) {
        if (*text == '\033') {
            text = strchr(text, 'm');
        } else if (*text == '\n') {
            count += MAX((width + columns - 1) / columns, 1);
            width = 0;
        } else {
            width += measure_character(text);
        }
    }
    return count;
}
