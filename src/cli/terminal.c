#include "cli/terminal.h"

#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#define GAP 2
#define USUAL_COLUMNS 80

/* In less room, a long line reads better than a broken one. */
#define LEAST_WRAP_COLUMNS 20

typedef struct {
    char *text;
    guint style;
    guint column;
} Cell;

struct ClaGrid {
    GArray *cells;
    GArray *widths; /* of guint */
    guint column;   /* of the next cell */
};

guint cla_terminal_columns(int fd)
{
    struct winsize size = {0};

    if (!isatty(fd) || g_strcmp0(g_getenv("TERM"), "dumb") == 0)
        return 0;
    return ioctl(fd, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : USUAL_COLUMNS;
}

static gboolean has_style(void)
{
    const char *refusal = g_getenv("NO_COLOR");

    return cla_terminal_columns(STDOUT_FILENO) > 0 && !(refusal && *refusal);
}

static guint character_width(const char *character)
{
    gunichar code = g_utf8_get_char(character);

    return g_unichar_iszerowidth(code) ? 0 : g_unichar_iswide(code) ? 2 : 1;
}

static guint text_width(const char *text)
{
    guint width = 0;

    for (; *text; text = g_utf8_next_char(text))
        width += character_width(text);
    return width;
}

void cla_terminal_truncate(GString *text, guint columns)
{
    const char *end = text->str;

    for (; *end && character_width(end) <= columns; end = g_utf8_next_char(end))
        columns -= character_width(end);
    g_string_truncate(text, end - text->str);
}

/* Where to end the first line of @rest: at a space, and if it can after a semicolon. */
static const char *find_break(const char *rest, int room)
{
    g_autoptr(GString) line = g_string_new(rest);

    if (room < LEAST_WRAP_COLUMNS || text_width(rest) <= (guint) room)
        return NULL;
    cla_terminal_truncate(line, room + 1);

    const char *semicolon = g_strrstr(line->str, "; ");
    const char *space = semicolon ? semicolon + 1 : strrchr(line->str, ' ');

    return space ? rest + (space - line->str) : strchr(rest, ' ');
}

/* Lines after the first start with @indent spaces. */
static void append_wrapped(GString *text, const char *rest, int room, guint indent)
{
    for (const char *end; (end = find_break(rest, room)); rest = end + 1)
        g_string_append_printf(text, "%.*s\n%*s", (int) (end - rest), rest, (int) indent, "");
    g_string_append(text, rest);
}

void cla_terminal_add_paragraph(GString *text, guint indent, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *paragraph = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* The lines of an indented item hang, so that the next item stands out. */
    guint hanging = 2 * indent;

    g_string_append_printf(text, "%*s", (int) indent, "");
    append_wrapped(text, paragraph, (int) cla_terminal_columns(STDOUT_FILENO) - (int) hanging,
                   hanging);
    g_string_append_c(text, '\n');
}

ClaGrid *cla_grid_new(void)
{
    ClaGrid *grid = g_new0(ClaGrid, 1);

    grid->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    grid->widths = g_array_new(FALSE, TRUE, sizeof(guint));
    return grid;
}

void cla_grid_free(ClaGrid *grid)
{
    for (guint i = 0; i < grid->cells->len; i++)
        g_free(g_array_index(grid->cells, Cell, i).text);
    g_array_unref(grid->cells);
    g_array_unref(grid->widths);
    g_free(grid);
}

void cla_grid_start_row(ClaGrid *grid)
{
    grid->column = 0;
}

void cla_grid_add(ClaGrid *grid, guint style, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    Cell cell = {g_strdup_vprintf(format, arguments), style, grid->column++};
    va_end(arguments);

    g_array_append_val(grid->cells, cell);
    if (style & (CLA_CELL_SPAN | CLA_CELL_WRAP))
        return;
    g_array_set_size(grid->widths, MAX(grid->widths->len, grid->column));

    guint *width = &g_array_index(grid->widths, guint, cell.column);
    *width = MAX(*width, text_width(cell.text));
}

static void end_line(GString *text)
{
    while (text->len > 0 && text->str[text->len - 1] == ' ')
        g_string_truncate(text, text->len - 1);
    g_string_append_c(text, '\n');
}

static guint count_columns(const ClaGrid *grid)
{
    guint columns = 0;

    for (guint i = 0; i < grid->widths->len; i++)
        columns += g_array_index(grid->widths, guint, i) + GAP;
    return columns;
}

int cla_grid_room(const ClaGrid *grid)
{
    guint columns = cla_terminal_columns(STDOUT_FILENO);

    return (int) (columns ? columns : USUAL_COLUMNS) - (int) count_columns(grid);
}

static guint count_padding(const ClaGrid *grid, const Cell *cell)
{
    if (cell->style & (CLA_CELL_SPAN | CLA_CELL_WRAP))
        return 0;
    return g_array_index(grid->widths, guint, cell->column) - text_width(cell->text);
}

static const char *find_escape(const Cell *cell)
{
    if (cell->style & CLA_CELL_ALARM)
        return "\033[31m";
    return cell->style & CLA_CELL_BOLD ? "\033[1m" : "";
}

void cla_grid_finish(ClaGrid *grid, GString *text, guint indent)
{
    gboolean styled = has_style();
    int room = cla_grid_room(grid) - (int) indent;

    for (guint i = 0; i < grid->cells->len; i++) {
        const Cell *cell = &g_array_index(grid->cells, Cell, i);
        guint spare = count_padding(grid, cell);
        guint before = cell->style & CLA_CELL_RIGHT ? spare : 0;
        const char *style = styled ? find_escape(cell) : "";

        g_string_append_printf(text, "%*s%s", (int) ((cell->column ? GAP : indent) + before), "",
                               style);
        if (cell->style & CLA_CELL_WRAP)
            append_wrapped(text, cell->text, room, indent + count_columns(grid));
        else
            g_string_append(text, cell->text);
        g_string_append_printf(text, "%s%*s", *style ? "\033[0m" : "", (int) (spare - before), "");
        if (i + 1 == grid->cells->len || cell[1].column == 0)
            end_line(text);
    }
    cla_grid_free(grid);
}

void cla_terminal_add_table(GString *text, const ClaTable *table)
{
    ClaGrid *grid = cla_grid_new();
    guint lines = cla_table_count_lines(table);

    for (guint line = 0; lines > 1 && line < lines; line++) {
        cla_grid_start_row(grid);
        for (guint column = 0; column < table->columns; column++) {
            const ClaTableEntry *entry = cla_table_get(table, line, column);
            gboolean bold = line == 0 || (entry->style & CLA_STYLE_STRONG);

            cla_grid_add(grid,
                         (bold ? CLA_CELL_BOLD : 0) |
                             (entry->style & CLA_STYLE_NUMBER ? CLA_CELL_RIGHT : 0) |
                             (entry->style & CLA_STYLE_ALARM ? CLA_CELL_ALARM : 0),
                         "%s", entry->text);
        }
    }
    cla_grid_finish(grid, text, 0);
    for (char **note = table->notes; *note; note++)
        cla_terminal_add_paragraph(text, 0, "%s", *note);
}
