#include "present/table/over-time.h"

#include "analysis/stress-result.h"
#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>
#include <math.h>

/* 0 stands for a value that is not known. */
static void add_quantity(ClaTable *table, double value, const char *unit)
{
    cla_table_take(table, CLA_STYLE_PLAIN,
                   value > 0 ? cla_caption_quantity(value, unit) : g_strdup("–"));
}

ClaTable *cla_table_of_trend(const ClaTrend *trend)
{
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Time"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Figure"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Driver"));
    for (guint i = trend->points->len; i-- > 0;) {
        const ClaTrendPoint *point = cla_trend_point(trend, i);

        cla_table_add(table, CLA_STYLE_PLAIN, point->summary->date);
        add_quantity(table, point->figure->value, point->figure->unit);
        cla_table_take(table, CLA_STYLE_PLAIN,
                       cla_system_name_context(trend->system, point->context));
        if (point->before)
            cla_table_take(table, CLA_STYLE_MARKED, cla_trend_describe_change(point));
        else
            cla_table_add(table, CLA_STYLE_PLAIN, point->figure->context->driver);
    }
    return table;
}

/* Time counts from the first load, as in the chart and the findings. */
static void add_series(ClaTable *table, const ClaSystem *system, const ClaStressResult *result)
{
    g_autofree char *name = cla_system_name_context(system, result->context);
    double start = isnan(result->start) ? 0 : result->start;

    for (guint i = 0; i < result->series->points->len; i++) {
        const ClaPoint *point = cla_series_point(result->series, i);
        double faults = (double) point->errors + (double) point->failures;
        g_autofree char *risen = cla_counters_list_risen(point->counters, TRUE);

        if (point->time < start && faults == 0 && !*risen)
            continue;
        cla_table_take(table, CLA_STYLE_PLAIN, cla_text_duration(fmax(point->time - start, 0)));
        cla_table_add(table, CLA_STYLE_PLAIN, name);
        add_quantity(table, cla_point_rate(point), result->benchmark->unit);
        add_quantity(table, point->temperature, "°C");
        add_quantity(table, point->clock, "MHz");
        add_quantity(table, point->power, "W");
        cla_table_take(table, faults > 0 ? CLA_STYLE_ALARM : CLA_STYLE_PLAIN,
                       g_strdup_printf("%.0f%s%s", faults, *risen ? " · " : "", risen));
    }
}

ClaTable *cla_table_of_series(const ClaAnalysis *analysis)
{
    const char *headings[] = {_("Time"),  _("Context"), _("Speed"), _("Temperature"),
                              _("Clock"), _("Power"),   _("Errors")};
    ClaTable *table = cla_table_new();

    for (guint i = 0; i < G_N_ELEMENTS(headings); i++)
        cla_table_add_column(table, CLA_STYLE_PLAIN, headings[i]);
    for (guint i = 0; i < analysis->stress_results->len; i++)
        add_series(table, analysis->run->system, analysis->stress_results->pdata[i]);
    return table;
}
