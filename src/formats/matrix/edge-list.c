#include "formats/matrix/edge-list.h"

#include "formats/matrix/ambiguity.h"
#include "formats/matrix/assemble.h"
#include "formats/matrix/node-names.h"

#include <glib/gi18n.h>
#include <string.h>

#define MAX_ROW_MIB 1
#define WEIGHT_KEY "'weight': "

typedef struct {
    ClaLayout layout;
    ClaLines lines;
    ClaCells *cells;
    const char *attributes; /* of the current row */
    ClaNodeNames *names;    /* NULL if nodes are numbers */
    ClaNotation notation;
    ClaEntries entries;
    guint64 edges;
    guint64 undirected_edges;
    gboolean plain; /* no cell has text, so a # or a % always starts a comment */
} Reader;

static void clear_reader(Reader *reader)
{
    g_clear_pointer(&reader->cells, cla_cells_free);
    g_clear_pointer(&reader->names, cla_node_names_free);
    cla_entries_clear(&reader->entries);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Reader, clear_reader)

/* A spreadsheet writes #N/A or #REF! where a formula has failed. */
static gboolean is_comment(const Reader *reader)
{
    const char *at = reader->lines.at;

    if (*at != '#' && *at != '%')
        return FALSE;
    if (!at[1] || cla_lines_is_blank(at[1]))
        return TRUE;
    return reader->plain && !g_str_has_prefix(at, "#N/A") && !g_str_has_prefix(at, "#NV") &&
           at[1 + strspn(at + 1, "ABCDEFGHIJKLMNOPQRSTUVWXYZ/0")] != '!';
}

static void split_line(Reader *reader)
{
    const char *line = reader->lines.start;

    reader->attributes = reader->layout.attributes ? cla_layout_find_attributes(line) : NULL;
    if (reader->attributes)
        cla_cells_split(reader->cells, line, reader->attributes - line);
    else
        cla_cells_split(reader->cells, line,
                        reader->plain ? cla_layout_measure(line) : strlen(line));
}

/* Moves to the next row that has a cell, or to the end. */
static gboolean next_row(Reader *reader, GError **error)
{
    ClaLines *lines = &reader->lines;
    const ClaCells *cells = reader->cells;

    for (guint32 start = 0;;) {
        if (!cla_lines_next(lines, error))
            return FALSE;
        if (cells->pending && (!lines->at || cells->bytes > MAX_ROW_MIB << 20))
            return cla_lines_fail(start, error, _("a quotation mark is never closed"));
        if (!lines->at)
            return TRUE;
        if (!cells->pending && (lines->number < reader->layout.first_line || is_comment(reader)))
            continue;
        start = cells->pending ? start : lines->number;
        split_line(reader);
        if (!cells->pending && cells->count > 0) {
            cla_lines_count_as_data(lines);
            return TRUE;
        }
    }
}

static gboolean refuse_node(const Reader *reader, const char *cell, guint base, GError **error)
{
    g_autofree char *word = cla_lines_quote(cell, CLA_LINES_MAX_WORD);
    guint32 line = reader->lines.number;

    if (!*cell)
        return cla_lines_fail(line, error, _("the edge lacks a node"));
    if (cla_cell_is_doubtful(cell))
        return cla_lines_fail(line, error,
                              _("the mark in the node “%s” may be decimal, group thousands or part "
                                "two columns; write nodes as plain whole numbers"),
                              word);
    if (!reader->layout.heading && reader->layout.reading->weight_column && reader->edges < 3 &&
        cla_cell_is_numeric(cell) && strchr(cell, '.'))
        return cla_layout_refuse_dense(line, error);
    return cla_lines_fail(line, error,
                          _("the node “%s” of an edge is not a whole number from %u to %u"), word,
                          base, CLA_CSR_MAX_COUNT - 1 + base);
}

/* Reads the node in @column, and widens *@size for it. */
static gboolean read_node(Reader *reader, gint64 column, guint64 *node, guint64 *size,
                          GError **error)
{
    const char *cell = cla_cells_get(reader->cells, column);
    guint base = reader->layout.reading->nodes == CLA_NODES_FROM_1;

    if (reader->names && *cell) {
        if (!cla_node_names_number(reader->names, cell, reader->lines.number, &reader->entries,
                                   node, error))
            return FALSE;
    } else if (!cla_cell_read_whole(cell, reader->layout.padded, node)) {
        return refuse_node(reader, cell, base, error);
    }
    *node -= base;
    if (*node >= CLA_CSR_MAX_COUNT)
        return refuse_node(reader, cell, base, error);
    if (*node >= *size) {
        *size = *node + 1;
        reader->entries.header.line = reader->lines.number;
    }
    return TRUE;
}

/* The weight in a dictionary such as {'color': 'red', 'weight': np.float64(0.5)}, or NULL if that
 * has none. The caller frees it. */
static char *copy_weight_attribute(const char *at)
{
    char quote = '\0';

    for (int depth = 0; *at; at++) {
        if (!quote && depth == 1 && g_str_has_prefix(at, WEIGHT_KEY)) {
            const char *value = at + strlen(WEIGHT_KEY);

            if (g_str_has_prefix(value, "np.") && strchr(value, '('))
                value = strchr(value, '(') + 1;
            return g_strndup(value, strcspn(value, ",)}"));
        }
        if (quote && *at == '\\' && at[1])
            at++;
        else if (quote ? *at == quote : *at == '\'' || *at == '"')
            quote = (char) (quote ? '\0' : *at);
        else if (!quote)
            depth += (*at == '{') - (*at == '}');
    }
    return NULL;
}

/* As in NetworkX, an edge without the attribute weighs 1. */
static gboolean read_weight(Reader *reader, double *weight, GError **error)
{
    ClaMatrixReading *reading = reader->layout.reading;

    if (!reader->layout.attributes)
        return !reading->weight_column ||
               cla_cell_read_weight(&reader->notation,
                                    cla_cells_get(reader->cells, reading->weight_column),
                                    &reader->lines, weight, error);

    g_autofree char *text = reader->attributes ? copy_weight_attribute(reader->attributes) : NULL;
    if (!text)
        return TRUE;
    reading->weight_column = reading->columns + 1;
    return cla_cell_read_weight(&reader->notation, text, &reader->lines, weight, error);
}

static gboolean read_direction(const Reader *reader, gboolean *undirected, GError **error)
{
    gint64 column = reader->layout.reading->direction_column;
    const char *cell = cla_cells_get(reader->cells, column);

    if (!column)
        return TRUE;
    *undirected =
        g_ascii_strcasecmp(cell, "undirected") == 0 || g_ascii_strcasecmp(cell, "mutual") == 0;
    return *undirected || g_ascii_strcasecmp(cell, "directed") == 0 ||
           cla_lines_fail(reader->lines.number, error,
                          _("the edge’s type is neither “Directed” nor “Undirected”"));
}

/* Where a separator marks each cell, those at the end may be empty. */
static gboolean check_width(const Reader *reader, GError **error)
{
    const ClaLayout *layout = &reader->layout;
    const ClaMatrixReading *reading = layout->reading;
    guint count = reader->cells->count;
    guint columns = reading->columns;
    gboolean untimed = layout->declared.konect && MIN(count, columns) == 3 && count <= 4;

    if (count == columns || untimed ||
        (count < columns && layout->heading && layout->split_at != CLA_SEPARATOR_SPACE))
        return TRUE;
    if (layout->heading)
        return cla_lines_fail(reader->lines.number, error,
                              _("the number of cells is %u, and the heading on line %u has %u"),
                              count, (guint) reading->heading_line, columns);
    return cla_lines_fail(reader->lines.number, error,
                          _("the number of cells is %u, and line %u has %u, so this is no table of "
                            "edges. Lists of neighbours, as in a METIS graph, are not read"),
                          count, layout->first_line, columns);
}

static gboolean check_row(const Reader *reader, GError **error)
{
    const ClaMatrixReading *reading = reader->layout.reading;
    guint64 number = 0;

    if (reader->layout.counted_rows &&
        (!cla_cell_read_whole(cla_cells_get(reader->cells, 1), FALSE, &number) ||
         number != reader->edges + reader->layout.first_count))
        return cla_lines_fail(reading->heading_line, error,
                              _("the heading lacks one of the columns, and the first does not "
                                "count the rows; give each column a heading"));
    if (reader->names && reading->heading_line &&
        g_str_equal(cla_cells_get(reader->cells, reading->source_column),
                    reading->headings[reading->source_column - 1]) &&
        g_str_equal(cla_cells_get(reader->cells, reading->target_column),
                    reading->headings[reading->target_column - 1]))
        return cla_lines_fail(reader->lines.number, error, _("the heading comes again"));
    return check_width(reader, error);
}

/* The number of edges is not known beforehand, so memory is checked whenever it is to double. */
static gboolean add_entry(Reader *reader, guint64 row, guint64 column, double weight,
                          GError **error)
{
    ClaEntries *entries = &reader->entries;

    if (entries->count == CLA_CSR_MAX_COUNT)
        return cla_lines_fail(reader->lines.number, error,
                              _("the edges are beyond the limit of %d for 32-bit indices"),
                              CLA_CSR_MAX_COUNT);
    return (entries->count < entries->capacity ||
            cla_entries_check_memory(entries, entries->count * sizeof(ClaEntry), error)) &&
           cla_entries_add(entries, row, column, weight, reader->lines.number, error);
}

static gboolean read_edge(Reader *reader, GError **error)
{
    const ClaMatrixReading *reading = reader->layout.reading;
    ClaMatrixHeader *header = &reader->entries.header;
    gboolean undirected = reader->layout.declared.undirected;
    guint64 source = 0;
    guint64 target = 0;
    double weight = 1;

    if (!check_row(reader, error) ||
        !read_node(reader, reading->source_column, &source, &header->rows, error) ||
        !read_node(reader, reading->target_column, &target, &header->cols, error) ||
        !read_weight(reader, &weight, error) || !read_direction(reader, &undirected, error))
        return FALSE;
    reader->edges++;
    reader->undirected_edges += undirected;
    return add_entry(reader, source, target, weight, error) &&
           (!undirected || source == target || add_entry(reader, target, source, weight, error));
}

static gboolean start_reading(Reader *reader, GError **error)
{
    const ClaLayout *layout = &reader->layout;
    const ClaMatrixReading *reading = layout->reading;
    const ClaDeclared *declared = &layout->declared;
    ClaMatrixHeader promised = {.rows = declared->rows, .entries = declared->edges};

    reader->cells = cla_cells_new(layout->split_at);
    reader->names = reading->nodes == CLA_NODES_NAMES ? cla_node_names_new() : NULL;
    reader->notation.comma_expected = reading->separator == CLA_SEPARATOR_SEMICOLON;
    reader->plain = !reader->names && (layout->heading <= CLA_HEADING_COUNTED ||
                                       reading->columns == 2 + (reading->weight_column > 0));
    reader->entries.header = (ClaMatrixHeader){.rows = declared->rows,
                                               .cols = declared->cols,
                                               .entries = CLA_CSR_MAX_COUNT,
                                               .line = declared->line};
    return cla_entries_check_memory(&reader->entries, cla_assemble_bytes(&promised), error);
}

static gboolean check_whole(const Reader *reader, gboolean hinted, GError **error)
{
    const ClaDeclared *declared = &reader->layout.declared;

    if (reader->edges < declared->edges)
        return cla_lines_fail(reader->lines.number, error,
                              _("the file ends after %u of the %u entries that line %u declares"),
                              (guint) reader->edges, (guint) declared->edges, declared->line);
    if (reader->edges == 0)
        return cla_lines_fail(reader->lines.number, error, _("the list has no edges"));
    return cla_notation_check(&reader->notation, error) &&
           (!reader->names || cla_node_names_check(reader->names, error)) &&
           cla_ambiguity_check(&reader->layout, &reader->entries, &reader->notation, hinted, error);
}

static void finish_reading(Reader *reader)
{
    const ClaLayout *layout = &reader->layout;
    ClaMatrixReading *reading = layout->reading;
    ClaMatrixHeader *header = &reader->entries.header;
    gboolean any_shape = layout->heading == CLA_HEADING_MATRIX || layout->declared.bipartite;

    if (!any_shape || reader->names || reader->undirected_edges > 0)
        header->rows = header->cols = MAX(header->rows, header->cols);
    header->entries = reader->entries.count;
    g_clear_pointer(&reader->names, cla_node_names_free);

    reading->columns += layout->attributes;
    reading->decimal_comma = reader->notation.comma.decimal_line > 0;
    reading->mirrored = reader->undirected_edges > 0 ? CLA_MIRRORED_SOME : CLA_MIRRORED_NONE;
    if (reader->undirected_edges == reader->edges)
        reading->mirrored = CLA_MIRRORED_ALL;
}

ClaCsr *cla_edge_list_read(ClaStream *stream, ClaFileKind kind, ClaMatrixReading *reading,
                           GError **error)
{
    g_auto(ClaTableTop) top = {0};
    g_auto(Reader) reader = {.layout = {.reading = reading}, .lines = {.stream = stream}};

    if (!cla_table_top_read(&top, stream, error) || !cla_layout_find(&reader.layout, &top, error) ||
        !start_reading(&reader, error) || !next_row(&reader, error))
        return NULL;
    while (reader.lines.at)
        if (!read_edge(&reader, error) || !next_row(&reader, error))
            return NULL;
    if (!check_whole(&reader, top.commented || kind == CLA_FILE_EDGES, error))
        return NULL;
    finish_reading(&reader);
    return cla_matrix_header_check(&reader.entries.header, error)
               ? cla_assemble(&reader.entries, stream->cancellable, error)
               : NULL;
}
