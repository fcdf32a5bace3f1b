#include "cli/table.h"

#include "cli/terminal.h"
#include "core/formats.h"
#include "core/text.h"
#include "core/verdict.h"

#include <unistd.h>

/* What a table needs for the columns that name a line, and for each context. */
#define NAME_COLUMNS 44
#define CONTEXT_COLUMNS 13

/* The letter after a figure, for each flag in turn. That of the clock is said once, below. */
static const char flag_letters[] = "cznf t";
#define MARK_COLUMNS 3

static const ClaRow *find_row(const ClaStanding *standing, const ClaContext *context)
{
    for (guint i = 0; i < standing->rows->len; i++)
        if (((const ClaRow *) standing->rows->pdata[i])->context == context)
            return standing->rows->pdata[i];
    return NULL;
}

static void add_cell(ClaGrid *grid, const ClaStanding *standing, const ClaRow *row)
{
    if (!row || row->status != CLA_STATUS_OK) {
        gboolean alarming = row && cla_status_is_misbehaviour(row->status);

        cla_grid_add(grid, CLA_CELL_RIGHT | (alarming ? CLA_CELL_ALARM : 0), "%s",
                     row ? cla_status_names[row->status] : "");
        return;
    }

    g_autofree char *figure = cla_text_figure(row->value);
    gboolean best = row == standing->best;
    g_autoptr(GString) marks = g_string_new(!best ? "" : standing->close ? "~" : "*");

    for (guint bit = 0; flag_letters[bit]; bit++)
        if (row->flags & ~CLA_FLAG_CLOCK_MISMATCH & (1U << bit))
            g_string_append_c(marks, flag_letters[bit]);
    cla_grid_add(grid, CLA_CELL_RIGHT | (best ? CLA_CELL_BOLD : 0), "%s %-*s", figure, MARK_COLUMNS,
                 marks->str);
}

static void add_topic(ClaGrid *grid, const ClaTopic *topic, ClaContext *const *contexts,
                      guint count)
{
    g_autofree char *joined = g_strjoin(" ", topic->benchmark->name, topic->case_name,
                                        cla_precision_names[topic->precision], NULL);
    g_autofree char *name = cla_text_line(joined);
    gboolean first = TRUE;

    for (guint i = 0; i < topic->standings->len; i++) {
        const ClaStanding *standing = topic->standings->pdata[i];
        const ClaRow *any = standing->rows->pdata[0];
        g_autofree char *size = standing->size ? cla_text_size(standing->size) : g_strdup("");

        if (!g_str_equal(any->context->hardware, contexts[0]->hardware))
            continue;
        cla_grid_start_row(grid);
        cla_grid_add(grid, CLA_CELL_LEFT, "%s", first ? name : "");
        cla_grid_add(grid, CLA_CELL_LEFT, "%s", first ? topic->benchmark->unit : "");
        cla_grid_add(grid, CLA_CELL_RIGHT, "%s", size);
        for (guint j = 0; j < count; j++)
            add_cell(grid, standing, find_row(standing, contexts[j]));
        first = FALSE;
    }
}

static void add_table(GString *text, const GPtrArray *topics, ClaContext *const *contexts,
                      guint count)
{
    ClaGrid *grid = cla_grid_new();

    g_string_append_printf(text, "%s (%s)\n", contexts[0]->hardware_name, contexts[0]->hardware);
    cla_grid_add(grid, CLA_CELL_BOLD, "Benchmark");
    cla_grid_add(grid, CLA_CELL_BOLD, "Unit");
    cla_grid_add(grid, CLA_CELL_BOLD | CLA_CELL_RIGHT, "Size");
    for (guint i = 0; i < count; i++)
        cla_grid_add(grid, CLA_CELL_BOLD | CLA_CELL_RIGHT, "%s", contexts[i]->label);
    for (guint i = 0; i < topics->len; i++)
        add_topic(grid, topics->pdata[i], contexts, count);
    cla_grid_finish(grid, text, 0);
    g_string_append_c(text, '\n');
}

static gboolean is_of_context(gconstpointer row, gconstpointer context)
{
    return ((const ClaRow *) row)->context == context;
}

/* Contexts that do not fit the terminal side by side go on in another table. */
static void add_tables(GString *text, const ClaSystem *system, const GPtrArray *rows,
                       const GPtrArray *topics)
{
    int columns = (int) cla_terminal_columns(STDOUT_FILENO);
    guint room = columns ? MAX((columns - NAME_COLUMNS) / CONTEXT_COLUMNS, 1) : G_MAXINT;
    g_autoptr(GPtrArray) shown = g_ptr_array_new();

    for (guint i = 0; i < system->contexts->len; i++)
        if (g_ptr_array_find_with_equal_func((GPtrArray *) rows, system->contexts->pdata[i],
                                             is_of_context, NULL))
            g_ptr_array_add(shown, system->contexts->pdata[i]);
    for (guint first = 0, count = 0; first < shown->len; first += count) {
        ClaContext **contexts = (ClaContext **) shown->pdata + first;

        for (count = 1; count < room && first + count < shown->len; count++)
            if (!g_str_equal(contexts[count]->hardware, contexts[0]->hardware))
                break;
        add_table(text, topics, contexts, count);
    }
}

static void add_legend(GString *text, const ClaSystem *system, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) mismatched = g_ptr_array_new();
    guint flags = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        flags |= row->flags;
        if ((row->flags & CLA_FLAG_CLOCK_MISMATCH) &&
            !g_ptr_array_find(mismatched, row->context, NULL))
            g_ptr_array_add(mismatched, (gpointer) row->context);
    }
    if (system->contexts->len > 1)
        g_string_append(text,
                        "*  The best on its hardware.\n~  The best, but too close to call.\n");
    for (guint bit = 0; flag_letters[bit]; bit++)
        if (flags & ~CLA_FLAG_CLOCK_MISMATCH & (1U << bit))
            g_string_append_printf(text, "%c  %s\n", flag_letters[bit],
                                   cla_flag_explanation(1U << bit));
    for (guint i = 0; i < mismatched->len; i++)
        g_string_append_printf(text, "%s: %s\n", ((ClaContext *) mismatched->pdata[i])->label,
                               cla_flag_explanation(CLA_FLAG_CLOCK_MISMATCH));
}

static void add_ranking(ClaGrid *grid, const ClaFormatRanking *ranking)
{
    for (guint i = 0; i < ranking->rows->len; i++) {
        const ClaRow *row = ranking->rows->pdata[i];
        const ClaAttempt *attempt = row->attempt;
        g_autofree char *size = cla_text_size(attempt->size);
        g_autofree char *matrix = g_strjoin(
            " ", attempt->job->case_name, cla_precision_names[attempt->job->precision], size, NULL);
        g_autofree char *value = cla_text_figure(row->value);
        g_autofree char *bandwidth = cla_text_figure(row->bandwidth);
        g_autofree char *conversion = cla_text_seconds(attempt->conversion_seconds);

        cla_grid_start_row(grid);
        cla_grid_add(grid, CLA_CELL_LEFT, "%s", i ? "" : matrix);
        cla_grid_add(grid, CLA_CELL_LEFT, "%s", i ? "" : row->context->id);
        cla_grid_add(grid, i ? CLA_CELL_LEFT : CLA_CELL_BOLD, "%s%s", row->benchmark->format,
                     i ? "" : " wins");
        cla_grid_add(grid, CLA_CELL_RIGHT, "%s", value);
        cla_grid_add(grid, CLA_CELL_RIGHT, "%s", bandwidth);
        cla_grid_add(grid, CLA_CELL_RIGHT, "%s", conversion);
    }
}

static void add_formats(GString *text, const GPtrArray *rows)
{
    static const char *const headings[] = {"Matrix",  "Context",        "Format",
                                           "GFLOP/s", "Effective GB/s", "Conversion"};
    g_autoptr(GPtrArray) rankings = cla_formats_rank(rows);

    if (rankings->len == 0)
        return;

    ClaGrid *grid = cla_grid_new();
    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        cla_grid_add(grid, CLA_CELL_BOLD | (i > 2 ? CLA_CELL_RIGHT : 0), "%s", headings[i]);
    for (guint i = 0; i < rankings->len; i++)
        add_ranking(grid, rankings->pdata[i]);
    g_string_append(text, "\nSparse formats\n");
    cla_grid_finish(grid, text, 0);
}

/* Every misbehaviour gets a line; rows that are missing for one reason share one. */
static void add_reasons(GString *text, const GPtrArray *rows, gboolean misbehaviour)
{
    g_autoptr(GHashTable) said = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        const ClaAttempt *attempt = row->attempt;
        g_autofree char *job = cla_row_describe(row);
        guint alike = 0;

        if (!*row->detail || cla_status_is_misbehaviour(row->status) != misbehaviour ||
            !g_hash_table_add(
                said, g_strjoin("\n", attempt->context, misbehaviour ? job : row->detail, NULL)))
            continue;
        for (guint j = i + 1; !misbehaviour && j < rows->len; j++) {
            const ClaRow *other = rows->pdata[j];

            alike += other->context == row->context && g_str_equal(other->detail, row->detail);
        }
        if (g_hash_table_size(said) == 1)
            g_string_append(text, misbehaviour ? "\nMisbehaviour\n" : "\nRemarks\n");
        g_string_append_printf(text, "  %s, %s", attempt->context, job);
        if (alike)
            g_string_append_printf(text, " and %u more", alike);
        g_string_append_printf(text, ": %s%s%s. %s\n", cla_status_label(row->status),
                               attempt->stage ? " in " : "", cla_stage_names[attempt->stage],
                               row->detail);
    }
}

void cla_table_add_reasons(GString *text, const GPtrArray *rows)
{
    add_reasons(text, rows, FALSE);
    add_reasons(text, rows, TRUE);
}

char *cla_table_format(const ClaSystem *system, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) topics = cla_topics_new(rows);
    g_autofree char *verdict = cla_verdict(system, rows, topics);
    GString *text = g_string_new(NULL);

    add_tables(text, system, rows, topics);
    add_legend(text, system, rows);
    add_formats(text, rows);
    cla_table_add_reasons(text, rows);
    g_string_append_printf(text, "%s%s\n", g_str_has_suffix(text->str, "\n\n") ? "" : "\n",
                           verdict);
    return g_string_free(text, FALSE);
}

char *cla_table_format_lines(G_GNUC_UNUSED const ClaSystem *system, const GPtrArray *rows)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        g_autofree char *job = cla_row_describe(row);
        g_autofree char *outcome = cla_row_describe_outcome(row);

        g_string_append_printf(text, "%s, %s: %s\n", row->attempt->context, job, outcome);
    }
    return g_string_free(text, FALSE);
}
