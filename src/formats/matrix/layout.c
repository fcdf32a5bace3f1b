#include "formats/matrix/layout.h"

#include "base/text.h"
#include "formats/matrix/cell-number.h"

#include <glib/gi18n.h>
#include <string.h>

const char *cla_layout_find_attributes(const char *line)
{
    const char *brace = strchr(line, '{');
    const char *end = brace ? strrchr(brace, '}') : NULL;

    if (!end || brace == line || !strchr(" \t,;|", brace[-1]) || end[1 + strspn(end + 1, " \t")])
        return NULL;
    return brace;
}

gsize cla_layout_measure(const char *line)
{
    const char *hash = strchr(line, '#');

    return hash && hash > line && cla_lines_is_blank(hash[-1]) && !strchr(line, '"')
               ? (gsize) (hash - line)
               : strlen(line);
}

/* The cells of @line but for any dictionary, as far as its quotes close. The caller frees them. */
static ClaCells *split(const char *line, gsize length, ClaSeparator separator)
{
    ClaCells *cells = cla_cells_new(separator);
    const char *attributes = cla_layout_find_attributes(line);

    cla_cells_split(cells, line, attributes ? (gsize) (attributes - line) : length);
    if (cells->pending)
        cla_cells_split(cells, "\"", 1);
    return cells;
}

static guint count_cells(const char *line, ClaSeparator separator)
{
    g_autoptr(ClaCells) cells = split(line, strlen(line), separator);

    return cells->count;
}

/* The separator with which @line starts with two numbers, if any. */
static ClaSeparator find_number_separator(const char *line)
{
    for (int separator = CLA_SEPARATOR_SPACE; line && separator; separator--) {
        g_autoptr(ClaCells) cells = split(line, cla_layout_measure(line), separator);

        if (cla_cell_is_numeric(cla_cells_get(cells, 1)) &&
            cla_cell_is_numeric(cla_cells_get(cells, 2)))
            return separator;
    }
    return CLA_SEPARATOR_NONE;
}

/* The separators are in the order of how rarely names hold them. */
static ClaSeparator find_any_separator(const char *line)
{
    int separator = CLA_SEPARATOR_TAB;

    while (separator < CLA_SEPARATOR_SPACE && count_cells(line, separator) < 2)
        separator++;
    return separator;
}

/* The separator with which @line is a heading, if any. */
static ClaSeparator find_heading_separator(const char *line)
{
    for (int separator = CLA_SEPARATOR_TAB; line && separator <= CLA_SEPARATOR_SPACE; separator++) {
        g_autoptr(ClaCells) cells = split(line, strlen(line), separator);

        if (cla_heading_find(cells).kind)
            return separator;
    }
    return CLA_SEPARATOR_NONE;
}

/* A heading of bare numbers is an edge where a true heading is above it. */
static gboolean names_nodes(const char *line)
{
    ClaSeparator separator = find_heading_separator(line);
    g_autoptr(ClaCells) cells = separator ? split(line, strlen(line), separator) : NULL;

    return cells && cla_heading_find(cells).kind > CLA_HEADING_COUNTED;
}

/* Takes @line as the heading of the edge @first, if it is one. A title or a comment may hold such
 * words as “from” and “to”, so where a sentence is likely, the two have to match in width. */
static gboolean adopt_heading(ClaLayout *layout, ClaTopLine line, ClaTopLine first,
                              gboolean in_comment)
{
    ClaMatrixReading *reading = layout->reading;
    ClaSeparator own = find_heading_separator(line.text);

    if (!own || !first.text || names_nodes(first.text))
        return FALSE;

    g_autoptr(ClaCells) cells = split(line.text, strlen(line.text), own);
    ClaSeparator separator =
        count_cells(first.text, own) >= 2 ? own : find_number_separator(first.text);
    if (!separator)
        return FALSE;

    /* R gives its row names no heading. Without quotes, an extra comma is rather a decimal one. */
    g_autoptr(ClaCells) edge = split(first.text, cla_layout_measure(first.text), separator);
    gboolean quoted = *first.text == '"';
    gboolean row_names =
        !in_comment && edge->count == cells->count + 1 &&
        (quoted || separator == CLA_SEPARATOR_SPACE || separator == CLA_SEPARATOR_TAB);
    if ((in_comment || own == CLA_SEPARATOR_SPACE) && edge->count != cells->count + row_names)
        return FALSE;

    ClaHeading heading = cla_heading_find(cells);
    for (guint column = !row_names; column <= cells->count; column++) {
        g_autofree char *text = cla_lines_quote(cla_cells_get(cells, column), CLA_LINES_MAX_WORD);

        cla_text_append(&reading->headings, text);
    }
    reading->heading_line = line.number;
    reading->columns = cells->count + row_names;
    reading->source_column = heading.source + row_names;
    reading->target_column = heading.target + row_names;
    layout->heading = heading.kind;
    layout->split_at = separator;
    layout->counted_rows = row_names && !quoted;
    layout->first_count =
        !cla_lines_is_blank(*line.text) || !g_str_equal(cla_cells_get(edge, 1), "0");
    return TRUE;
}

/* Returns the line of the first edge. Lines above a heading are a title. */
static ClaTopLine find_heading(ClaLayout *layout, const ClaTableTop *top)
{
    for (const ClaTopLine *line = top->lines; line->text && !find_number_separator(line->text);
         line++)
        if (adopt_heading(layout, line[0], line[1], FALSE))
            return line[1];
    adopt_heading(layout, top->comment, top->lines[0], TRUE);
    return top->lines[0];
}

gboolean cla_layout_refuse_dense(guint32 line, GError **error)
{
    return cla_lines_fail(line, error,
                          _("this may be a dense table, which is not read; write it with "
                            "scipy.io.mmwrite. If its lines are edges, head their columns "
                            "“source”, “target” and “weight”"));
}

static gboolean is_name(const char *cell)
{
    g_autofree char *bare = g_strdelimit(g_strdup(cell), " ", '\'');

    return *cell && !cla_cell_is_numeric(bare);
}

/* Whether @line has three numbers or more, and nothing else after its first cell. */
static gboolean is_dense_row(const char *line)
{
    g_autoptr(ClaCells) cells = split(line, strlen(line), find_any_separator(line));
    guint column = 2;

    while (column <= MIN(cells->count, CLA_TOP_LINES) && !is_name(cla_cells_get(cells, column)))
        column++;
    return cells->count > 3 && column > MIN(cells->count, CLA_TOP_LINES);
}

static gboolean refuse_top(const ClaTableTop *top, GError **error)
{
    const ClaTopLine *first = top->lines;
    g_autofree char *text = cla_lines_quote(first->text, CLA_LINES_MAX_WORD);

    if (find_heading_separator(first->text))
        return cla_lines_fail(first->number, error,
                              first[1].text
                                  ? _("the next line does not have this heading’s columns")
                                  : _("the list has no edges"));
    if (first[1].text && is_dense_row(first[1].text))
        return cla_layout_refuse_dense(first->number, error);
    return cla_lines_fail(first->number, error,
                          _("“%s” is no edge, no heading of a table of edges, and not the start of "
                            "a format that Clarena reads. If this is a table, head its columns "
                            "“source”, “target” and perhaps “weight”"),
                          text);
}

/* Whether a first line that has no numbers for nodes may be an edge between two names. */
static gboolean has_named_edge(const ClaTableTop *top, ClaSeparator separator)
{
    const char *line = top->lines[0].text;
    g_autoptr(ClaCells) cells = split(line, strlen(line), separator);

    /* What passed for a comment may be an edge from a hashtag. */
    if (top->comment.text && *top->comment.text && !cla_lines_is_blank(*top->comment.text))
        return FALSE;
    return is_name(cla_cells_get(cells, 1)) && is_name(cla_cells_get(cells, 2)) &&
           cells->count <= 3 && !is_name(cla_cells_get(cells, 3)) &&
           !find_number_separator(top->lines[1].text) && !find_heading_separator(line);
}

static gboolean find_bare_columns(ClaLayout *layout, const ClaTableTop *top, GError **error)
{
    const char *line = top->lines[0].text;

    layout->split_at = find_number_separator(line);
    if (!layout->split_at) {
        layout->split_at = find_any_separator(line);
        if (!has_named_edge(top, layout->split_at))
            return refuse_top(top, error);
    }

    g_autoptr(ClaCells) cells = split(line, cla_layout_measure(line), layout->split_at);
    layout->reading->columns = cells->count;
    layout->reading->source_column = 1;
    layout->reading->target_column = 2;
    return TRUE;
}

/* With nothing to go by, a column after the nodes has the weights. */
static gboolean choose_by_place(ClaLayout *layout, GError **error)
{
    ClaMatrixReading *reading = layout->reading;
    gint64 more = reading->columns - reading->target_column;

    reading->weight_column = more > 0 ? reading->target_column + 1 : 0;
    return more <= 1 + layout->declared.konect ||
           cla_layout_refuse_dense(layout->first_line, error);
}

/* A table with three decimals everywhere, as NumPy can write it, has no groups of thousands. */
static gboolean is_padded(const ClaCells *first, const ClaMatrixReading *reading)
{
    return reading->separator != CLA_SEPARATOR_SEMICOLON &&
           g_str_has_suffix(cla_cells_get(first, reading->source_column), ".000") &&
           g_str_has_suffix(cla_cells_get(first, reading->target_column), ".000");
}

gboolean cla_layout_find(ClaLayout *layout, const ClaTableTop *top, GError **error)
{
    ClaMatrixReading *reading = layout->reading;
    ClaTopLine line = find_heading(layout, top);

    layout->declared = top->declared;
    layout->first_line = line.number;
    if (!layout->heading && !find_bare_columns(layout, top, error))
        return FALSE;

    g_autoptr(ClaCells) first = split(line.text, strlen(line.text), layout->split_at);
    gboolean tabs = strchr(line.text, '\t') && layout->split_at == CLA_SEPARATOR_SPACE;

    reading->separator = tabs ? CLA_SEPARATOR_TAB : layout->split_at;
    reading->nodes = layout->declared.konect ? CLA_NODES_FROM_1 : CLA_NODES_FROM_0;
    if (is_name(cla_cells_get(first, reading->source_column)) ||
        is_name(cla_cells_get(first, reading->target_column)))
        reading->nodes = CLA_NODES_NAMES;
    else if (reading->separator == CLA_SEPARATOR_TAB && reading->columns == 2)
        layout->split_at = CLA_SEPARATOR_SPACE;
    layout->padded = is_padded(first, reading);
    layout->attributes = reading->columns == 2 && cla_layout_find_attributes(line.text);
    return layout->heading > CLA_HEADING_COUNTED ? cla_heading_choose_columns(reading, first, error)
                                                 : choose_by_place(layout, error);
}
