#include "cli/terminal.h"

#include <sys/ioctl.h>
#include <unistd.h>

#define GAP 2
#define USUAL_COLUMNS 80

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

ClaGrid *cla_grid_new(void)
{
    ClaGrid *grid = g_new0(ClaGrid, 1);

    grid->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    grid->widths = g_array_new(FALSE, TRUE, sizeof(guint));
    return grid;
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

void cla_grid_finish(ClaGrid *grid, GString *text, guint indent)
{
    gboolean styled = has_style();

    for (guint i = 0; i < grid->cells->len; i++) {
        const Cell *cell = &g_array_index(grid->cells, Cell, i);
        guint spare = g_array_index(grid->widths, guint, cell->column) - text_width(cell->text);
        guint before = cell->style & CLA_CELL_RIGHT ? spare : 0;
        const char *style = !styled                        ? ""
                            : cell->style & CLA_CELL_ALARM ? "\033[31m"
                            : cell->style & CLA_CELL_BOLD  ? "\033[1m"
                                                           : "";

        g_string_append_printf(text, "%*s%s%s%s%*s", (int) ((cell->column ? GAP : indent) + before),
                               "", style, cell->text, *style ? "\033[0m" : "",
                               (int) (spare - before), "");
        if (i + 1 == grid->cells->len || cell[1].column == 0)
            end_line(text);
        g_free(cell->text);
    }
    g_array_unref(grid->cells);
    g_array_unref(grid->widths);
    g_free(grid);
}

void cla_terminal_add_table(GString *text, const ClaTable *table)
{
    ClaGrid *grid = cla_grid_new();
    guint lines = cla_table_count_lines(table);

    for (guint line = 0; lines > 1 && line < lines; line++) {
        cla_grid_start_row(grid);
        for (guint column = 0; column < table->columns; column++) {
            const ClaEntry *entry = cla_table_get(table, line, column);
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
        g_string_append_printf(text, "%s\n", *note);
}
