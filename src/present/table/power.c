#include "present/table/power.h"

#include "base/text.h"

#include <glib/gi18n.h>

static char *format_figure(double value, const char *unit)
{
    return value > 0 ? cla_text_quantity(value, unit) : g_strdup("");
}

ClaTable *cla_table_of_power(const ClaAnalysis *analysis)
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
