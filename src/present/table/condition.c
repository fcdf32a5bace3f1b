#include "present/table/condition.h"

#include "base/text.h"
#include "present/table/settings.h"
#include "present/text/caption.h"
#include "present/text/health-text.h"
#include "present/text/stress-text.h"

#include <glib/gi18n.h>

static ClaTable *tabulate_stress(const ClaAnalysis *analysis)
{
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Device"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Test"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Verdict"));
    for (guint i = 0; i < analysis->stress_results->len; i++) {
        const ClaStressResult *result = analysis->stress_results->pdata[i];

        cla_table_take(table, CLA_STYLE_PLAIN,
                       cla_caption_device(analysis->run->system, result->context));
        cla_table_add(table, CLA_STYLE_PLAIN, result->benchmark->name);
        cla_table_take(
            table, result->outcome <= CLA_OUTCOME_COUNTED ? CLA_STYLE_ALARM : CLA_STYLE_PLAIN,
            cla_stress_result_describe(result));
    }
    return table;
}

static char *format_figure(double value, const char *unit)
{
    g_autofree char *figure = cla_text_figure(value);

    return value > 0 ? g_strjoin(" ", figure, unit, NULL) : g_strdup("");
}

static void add_check(ClaTable *table, const char *name, const ClaHealthCheck *check)
{
    static const guint styles[] = {[CLA_HEALTH_UNKNOWN] = CLA_STYLE_DIM,
                                   [CLA_HEALTH_GOOD] = CLA_STYLE_GOOD,
                                   [CLA_HEALTH_LOW] = CLA_STYLE_ALARM};
    const char *unit = check->row->benchmark->unit;
    g_autofree char *subject = g_strjoin(", ", name, check->name, NULL);

    cla_table_add(table, CLA_STYLE_PLAIN, name);
    cla_table_add(table, CLA_STYLE_PLAIN, check->name);
    cla_table_take(table, CLA_STYLE_PLAIN, format_figure(check->row->value, unit))->row =
        check->row;
    cla_table_take(table, CLA_STYLE_PLAIN, format_figure(check->expected, unit));
    cla_table_take(table, CLA_STYLE_PLAIN,
                   check->share > 0 ? g_strdup_printf("%.0f%%", 100 * check->share) : g_strdup(""));
    cla_table_add(table, styles[check->verdict], cla_health_verdict_label(check->verdict));
    cla_table_add_note(table, check->name, check->basis);
    cla_table_add_note(table, subject, check->cause);
    cla_table_add_note(table, subject, check->doubt);
    cla_table_add_note(table, subject, check->note);
}

static void add_counters(ClaTable *table, const char *name, const ClaHealth *health)
{
    g_autofree char *sentences = cla_health_summarise_counters(health);

    cla_table_add_note(table, name, sentences);
    if (!health->faulty)
        return;
    cla_table_add(table, CLA_STYLE_PLAIN, name);
    cla_table_add(table, CLA_STYLE_PLAIN, _("errors"));
    for (int figure = 0; figure < 3; figure++)
        cla_table_add(table, CLA_STYLE_PLAIN, "");
    cla_table_add(table, CLA_STYLE_ALARM, cla_health_verdict_label(health->verdict));
}

static ClaTable *tabulate_health(const ClaAnalysis *analysis)
{
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, C_("noun", "Check"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Measured"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Expected"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Share"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Verdict"));
    for (guint i = 0; i < analysis->health->len; i++) {
        const ClaHealth *health = analysis->health->pdata[i];
        g_autofree char *name = cla_system_name_context(analysis->run->system, health->context);

        for (guint j = 0; j < health->checks->len; j++)
            if (cla_row_is_timed(g_array_index(health->checks, ClaHealthCheck, j).row))
                add_check(table, name, &g_array_index(health->checks, ClaHealthCheck, j));
        add_counters(table, name, health);
    }
    return table;
}

static ClaTable *tabulate_power(const ClaAnalysis *analysis)
{
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Benchmark"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Clock"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Power"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Per watt"));
    for (guint i = 0; i < analysis->rows->len; i++) {
        const ClaRow *row = analysis->rows->pdata[i];

        if (row->per_watt <= 0 || !row->context)
            continue;
        cla_table_take(table, CLA_STYLE_PLAIN,
                       cla_system_name_context(analysis->run->system, row->context));
        cla_table_take(table, CLA_STYLE_PLAIN, cla_row_describe(row))->row = row;
        cla_table_take(table, CLA_STYLE_PLAIN, format_figure(row->readings->clock, "MHz"));
        cla_table_take(table, CLA_STYLE_PLAIN, format_figure(row->readings->power, "W"));
        cla_table_take(table, CLA_STYLE_PLAIN, format_figure(row->per_watt, row->benchmark->unit));
    }
    return table;
}

const ClaTableSection cla_condition_sections[] = {
    {N_("Settings"), cla_table_of_settings},
    {N_("Stress test"), tabulate_stress},
    {N_("Health"), tabulate_health},
    {N_("Power"), tabulate_power},
    {0},
};
