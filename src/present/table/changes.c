#include "present/table/changes.h"

#include "base/text.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

static void add_result(ClaTable *table, const ClaRow *row)
{
    g_autofree char *figure = row ? cla_text_figure(row->value) : NULL;
    g_autofree char *flags =
        row ? cla_flags_label(row->flags & ~(CLA_FLAG_CACHED | CLA_FLAG_NOISY | CLA_FLAG_ZERO_COPY),
                              " ")
            : NULL;

    if (!row)
        cla_table_add(table, CLA_STYLE_DIM, "");
    else if (cla_row_is_timed(row))
        cla_table_take(table, CLA_STYLE_PLAIN,
                       g_strjoin(" ", figure, row->benchmark->unit, *flags ? flags : NULL, NULL));
    else if (cla_row_is_amiss(row))
        cla_table_take(table, CLA_STYLE_ALARM, g_strdup(cla_row_status_label(row, "")))->row = row;
    else
        cla_table_add(table, CLA_STYLE_DIM,
                      cla_row_status_label(row, cla_status_label(CLA_STATUS_OK)));
}

static void add_kind(ClaTable *table, const ClaChange *change)
{
    ClaChangeKind kind = change->kind;
    ClaRatio ratio = change->ratio;
    guint style = kind <= CLA_CHANGE_FASTER ? CLA_STYLE_GOOD : CLA_STYLE_DIM;

    if (kind <= CLA_CHANGE_SLOWER)
        style = CLA_STYLE_ALARM;
    cla_table_take(table, style, cla_change_describe(change));
    cla_table_take(table, CLA_STYLE_PLAIN,
                   ratio.value > 0 ? cla_ratio_describe(ratio) : g_strdup(""));
}

static void add_overall(ClaTable *table, const ClaSystem *system, const ClaOverall *overall)
{
    cla_table_take(
        table, CLA_STYLE_STRONG,
        g_strdup_printf(ngettext("Overall, %u figure", "Overall, %u figures", overall->figures),
                        overall->figures));
    cla_table_take(table, CLA_STYLE_PLAIN, cla_system_name_context(system, overall->context));
    add_kind(table, &(ClaChange){.kind = overall->kind, .ratio = overall->ratio});
    add_result(table, NULL);
    add_result(table, NULL);
}

static void add_change(ClaTable *table, const ClaComparison *comparison, const ClaChange *change)
{
    const ClaRow *row = cla_change_row(change);
    const ClaSystem *system = (change->after ? comparison->run : comparison->baseline)->system;

    cla_table_take(table, CLA_STYLE_PLAIN, cla_row_describe(row));
    cla_table_take(table, CLA_STYLE_PLAIN,
                   row->context ? cla_system_name_context(system, row->context)
                                : g_strdup(cla_row_label(row)));
    add_kind(table, change);
    add_result(table, change->before);
    add_result(table, change->after);
}

static void add_difference(ClaTable *table, const ClaDifference *difference)
{
    g_autofree char *text = cla_difference_describe(difference);

    cla_text_append(&table->notes, text);
}

/* Of a cluster, only the first of each sort of line are given, and no context that is unchanged. */
static void add_lines(ClaTable *table, const ClaComparison *comparison, gboolean whole)
{
    gboolean crowded = !whole && comparison->paired->len > CLA_CHANGES_CROWD;
    guint most = crowded ? CLA_CHANGES_CROWD : G_MAXUINT;
    guint counts[3] = {0};

    for (guint i = 0; i < comparison->overalls->len; i++) {
        const ClaOverall *overall = &g_array_index(comparison->overalls, ClaOverall, i);

        if ((!crowded || overall->kind != CLA_CHANGE_CLOSE) && counts[0]++ < most)
            add_overall(table, comparison->run->system, overall);
    }
    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);

        if ((whole || change->kind < CLA_CHANGE_CLOSE) && counts[1]++ < most)
            add_change(table, comparison, change);
    }
    for (guint i = 0; i < comparison->differences->len; i++)
        if (counts[2]++ < most)
            add_difference(table, &g_array_index(comparison->differences, ClaDifference, i));

    guint left_out = 0;
    for (guint i = 0; i < G_N_ELEMENTS(counts); i++)
        left_out += counts[i] - MIN(counts[i], most);

    g_autofree char *count = g_strdup_printf("%u", left_out);
    if (left_out > 0)
        cla_table_add_note(table, _("Further changes, which the list of all results has"), count);
}

ClaTable *cla_table_of_changes(const ClaComparison *comparison, gboolean whole)
{
    ClaTable *table = cla_table_new();
    guint alone = comparison->counts[CLA_CHANGE_ADDED] + comparison->counts[CLA_CHANGE_REMOVED];
    g_autofree char *count = g_strdup_printf("%u", alone);

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Benchmark"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Change"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Speed"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Baseline"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("This run"));
    add_lines(table, comparison, whole);
    if (alone)
        cla_table_add_note(table, _("Results that only one run has"), count);
    if (comparison->assumed)
        cla_table_add_note(table, _("Measured in one round"),
                           _("Their intervals are estimated from other figures. The standard "
                             "preset measures each in several rounds."));
    if (2 * comparison->noisy > comparison->assumed)
        cla_table_add_note(table, _("Most of those are noisy"),
                           _("The machine may have been busy, and have drifted by more."));
    return table;
}
