#include "cli/figures.h"

#include "cli/terminal.h"
#include "core/text.h"
#include "table/figures.h"

#include <glib/gi18n.h>
#include <unistd.h>

/* What a table needs for the columns that name a line, and for each context. */
#define NAME_COLUMNS 44
#define CONTEXT_COLUMNS 13

/* The letter after a figure, for each flag in turn. That of the clock is said once, below. */
static const char flag_letters[] = "cznf t!x";
#define MARK_COLUMNS 3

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
            add_cell(grid, standing, cla_standing_find_row(standing, contexts[j]));
        first = FALSE;
    }
}

static void add_table(GString *text, const GPtrArray *topics, ClaContext *const *contexts,
                      guint count)
{
    ClaGrid *grid = cla_grid_new();

    g_string_append_printf(text, "%s (%s)\n", contexts[0]->hardware_name, contexts[0]->hardware);
    cla_grid_add(grid, CLA_CELL_BOLD, _("Benchmark"));
    cla_grid_add(grid, CLA_CELL_BOLD, _("Unit"));
    cla_grid_add(grid, CLA_CELL_BOLD | CLA_CELL_RIGHT, _("Size"));
    for (guint i = 0; i < count; i++)
        cla_grid_add(grid, CLA_CELL_BOLD | CLA_CELL_RIGHT, "%s", contexts[i]->label);
    for (guint i = 0; i < topics->len; i++)
        add_topic(grid, topics->pdata[i], contexts, count);
    cla_grid_finish(grid, text, 0);
    g_string_append_c(text, '\n');
}

/* Contexts that do not fit the terminal side by side go on in another table. */
static void add_tables(GString *text, const GPtrArray *rows, const GPtrArray *topics)
{
    int columns = (int) cla_terminal_columns(STDOUT_FILENO);
    guint room = columns ? MAX((columns - NAME_COLUMNS) / CONTEXT_COLUMNS, 1) : G_MAXINT;
    g_autoptr(GPtrArray) shown = cla_rows_list_contexts(rows);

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
        g_string_append_printf(text, "*  %s\n~  %s\n", _("The best on its hardware."),
                               _("The best, but too close to call."));
    for (guint bit = 0; flag_letters[bit]; bit++)
        if (flags & ~CLA_FLAG_CLOCK_MISMATCH & (1U << bit))
            g_string_append_printf(text, "%c  %s\n", flag_letters[bit],
                                   cla_flag_explanation(1U << bit));
    for (guint i = 0; i < mismatched->len; i++)
        g_string_append_printf(text, "%s: %s\n", ((ClaContext *) mismatched->pdata[i])->label,
                               cla_flag_explanation(CLA_FLAG_CLOCK_MISMATCH));
}

static void add_formats(GString *text, const ClaOutcome *outcome)
{
    g_autoptr(ClaTable) table = cla_table_of_formats(outcome->run->system, outcome->rankings);

    if (outcome->rankings->len == 0)
        return;
    g_string_append_printf(text, "\n%s\n", _("Sparse formats"));
    cla_terminal_add_table(text, table);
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
            g_string_append_printf(text, "\n%s\n", misbehaviour ? _("Misbehaviour") : _("Remarks"));
        g_string_append_printf(text, "  %s, %s", attempt->context, job);
        if (alike)
            g_string_append_printf(text, _(" and %u more"), alike);
        g_string_append_printf(text, ": %s%s%s. %s\n", cla_status_label(row->status),
                               attempt->stage ? _(" in ") : "", cla_stage_names[attempt->stage],
                               cla_text_translate(row->detail));
    }
}

void cla_figures_add_reasons(GString *text, const GPtrArray *rows)
{
    add_reasons(text, rows, FALSE);
    add_reasons(text, rows, TRUE);
}

char *cla_figures_format(const ClaOutcome *outcome)
{
    g_autofree char *verdict = cla_outcome_verdict(outcome);
    GString *text = g_string_new(NULL);

    add_tables(text, outcome->rows, outcome->topics);
    add_legend(text, outcome->run->system, outcome->rows);
    add_formats(text, outcome);
    cla_figures_add_reasons(text, outcome->rows);
    g_string_append_printf(text, "%s%s\n", g_str_has_suffix(text->str, "\n\n") ? "" : "\n",
                           verdict);
    return g_string_free(text, FALSE);
}

char *cla_figures_format_lines(const ClaOutcome *outcome)
{
    const GPtrArray *rows = outcome->rows;
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        g_autofree char *job = cla_row_describe(row);
        g_autofree char *result = cla_row_describe_outcome(row);

        g_string_append_printf(text, "%s, %s: %s\n", row->attempt->context, job, result);
    }
    return g_string_free(text, FALSE);
}
