#include "cli/print/terminal-table.h"

#include "cli/print/terminal.h"

#include <unistd.h>

#define GAP 2
#define LEAST_WRAPPED_COLUMNS 12
#define LONGEST_WHOLE_WORD 24

/* Some of a table's columns, side by side. */
typedef struct {
    const ClaTable *table;
    guint *widths; /* 0 for those that it leaves out */
    guint indent;
} Band;

static guint sum_widths(const Band *band)
{
    guint total = band->indent;

    for (guint column = 0; column < band->table->columns; column++)
        total += band->widths[column] ? band->widths[column] + GAP : 0;
    return MAX(total, GAP) - GAP;
}

static guint measure_longest_word(const ClaTable *table, guint column)
{
    guint longest = 0;

    for (guint line = 0; line < cla_table_count_lines(table); line++) {
        g_auto(GStrv) words = g_strsplit(cla_table_get(table, line, column)->text, " ", -1);

        for (char **word = words; *word; word++)
            longest = MAX(longest, cla_terminal_measure(*word));
    }
    return longest;
}

/* Leaves room for words of up to @whole columns. Returns whether the band then fits @columns. */
static gboolean narrow(const Band *band, guint columns, guint whole)
{
    g_autofree guint *least = g_new0(guint, band->table->columns);

    for (guint column = 0; column < band->table->columns; column++) {
        guint longest = band->widths[column] ? measure_longest_word(band->table, column) : 0;

        least[column] = CLAMP(longest, LEAST_WRAPPED_COLUMNS, whole);
    }
    for (guint total = sum_widths(band); total > columns; total--) {
        guint *widest = NULL;

        for (guint column = 0; column < band->table->columns; column++)
            if (band->widths[column] > least[column] &&
                (!widest || band->widths[column] >= *widest))
                widest = &band->widths[column];
        if (!widest)
            return FALSE;
        --*widest;
    }
    return TRUE;
}

static ClaLook choose_look(const ClaTableEntry *entry, guint line)
{
    if (line > 0 && (entry->style & CLA_STYLE_ALARM))
        return CLA_LOOK_RED;
    return line == 0 || (entry->style & CLA_STYLE_STRONG) ? CLA_LOOK_BOLD : CLA_LOOK_PLAIN;
}

/* Appends one part of each wrapped cell of @line, and returns whether any has more. */
static gboolean add_part(GString *text, const Band *band, guint line, guint part)
{
    int spaces = (int) band->indent;
    gboolean more = FALSE;

    for (guint column = 0; column < band->table->columns; column++) {
        const ClaTableEntry *entry = cla_table_get(band->table, line, column);
        guint width = band->widths[column];

        if (width == 0)
            continue;

        g_auto(GStrv) parts = cla_terminal_wrap_cell(entry->text, width);
        const char *words = part < g_strv_length(parts) ? parts[part] : "";
        int spare = (int) width - (int) cla_terminal_measure(words);
        int before = entry->style & CLA_STYLE_NUMBER ? spare : 0;

        spaces += before;
        if (*words) {
            g_string_append_printf(text, "%*s", MAX(spaces, column > 0), "");
            cla_terminal_add(text, choose_look(entry, line), words);
            spaces = 0;
        }
        spaces += spare - before + GAP;
        more |= part + 1 < g_strv_length(parts);
    }
    g_string_append_c(text, '\n');
    return more;
}

static void add_band(GString *text, const Band *band)
{
    gboolean headed = FALSE;

    for (guint column = 0; column < band->table->columns; column++)
        headed |= *cla_table_get(band->table, 0, column)->text != '\0';
    for (guint line = !headed; line < cla_table_count_lines(band->table); line++)
        for (guint part = 0; add_part(text, band, line, part);)
            part++;
}

/* A column with nothing below its heading is left out. */
static guint measure_column(const ClaTable *table, guint column)
{
    guint width = 0;

    for (guint line = 1; line < cla_table_count_lines(table); line++)
        width = MAX(width, cla_terminal_measure(cla_table_get(table, line, column)->text));
    return width ? MAX(width, cla_terminal_measure(cla_table_get(table, 0, column)->text)) : 0;
}

/* Begins another band where one would be wider than @room, of which the keys count for half at
 * most. Returns whether all fit the terminal with words of usual length whole. */
static gboolean add_bands(GString *text, const ClaTable *table, guint indent, guint room)
{
    guint columns = cla_terminal_columns(STDOUT_FILENO);
    gboolean fit = TRUE;

    for (guint next = table->keys; cla_table_count_lines(table) > 1 && next < table->columns;) {
        g_autofree guint *widths = g_new0(guint, table->columns);
        const Band band = {table, widths, indent};
        guint first = next;

        for (guint column = 0; column < table->keys; column++)
            widths[column] = measure_column(table, column);

        guint excess = MAX(sum_widths(&band), room / 2) - room / 2;
        for (; next < table->columns; next++) {
            guint width = measure_column(table, next);

            if (table->keys > 0 && next > first && width > 0 &&
                sum_widths(&band) - excess + GAP + width > room)
                break;
            widths[next] = width;
        }
        if (columns > 0 && !narrow(&band, columns, LONGEST_WHOLE_WORD)) {
            narrow(&band, columns, LEAST_WRAPPED_COLUMNS);
            fit = FALSE;
        }
        g_string_append(text, first > table->keys ? "\n" : "");
        add_band(text, &band);
    }
    return fit;
}

void cla_terminal_add_table(GString *text, const ClaTable *table, guint indent)
{
    guint columns = cla_terminal_columns(STDOUT_FILENO);
    g_autoptr(GString) whole = g_string_new(NULL);
    g_autoptr(GString) split = g_string_new(NULL);

    add_bands(split, table, indent, columns ? columns : CLA_TERMINAL_USUAL_COLUMNS);

    gboolean wrapped = columns > 0 && add_bands(whole, table, indent, G_MAXUINT) &&
                       cla_terminal_count_lines(whole->str) <= cla_terminal_count_lines(split->str);
    g_string_append(text, (wrapped ? whole : split)->str);
}
