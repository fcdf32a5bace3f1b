#include "present/table/settings.h"

#include "analysis/ratio.h"
#include "base/text.h"

#include <glib/gi18n.h>

static int compare_sweeps(const ClaRow *a, const ClaRow *b)
{
    int order = strcmp(a->attempt->job->sweep, b->attempt->job->sweep);

    return order ? order : cla_context_compare(&a->context, &b->context);
}

static int compare_rows(gconstpointer pa, gconstpointer pb)
{
    const ClaRow *a = *(ClaRow *const *) pa;
    const ClaRow *b = *(ClaRow *const *) pb;
    int order = compare_sweeps(a, b);

    return order ? order : (a->seconds > b->seconds) - (a->seconds < b->seconds);
}

static void add_setting(ClaTable *table, const ClaSystem *system, const ClaRow *row,
                        const ClaRow *best, const char *remark)
{
    const ClaJob *job = row->attempt->job;
    const char *setting =
        job->case_name + (g_str_has_prefix(job->case_name, job->sweep) ? strlen(job->sweep) : 0);

    cla_table_add(table, CLA_STYLE_PLAIN, row == best ? job->sweep : "");
    cla_table_take(table, CLA_STYLE_PLAIN,
                   row == best ? cla_system_name_context(system, row->context) : g_strdup(""));
    cla_table_take(table, row == best ? CLA_STYLE_STRONG : CLA_STYLE_PLAIN,
                   g_strstrip(g_strdup(setting)))
        ->row = row;
    cla_table_take(table, CLA_STYLE_PLAIN, cla_text_quantity(row->value, row->benchmark->unit));
    cla_table_take(table, CLA_STYLE_PLAIN,
                   row == best ? g_strdup(remark)
                               : g_strdup_printf("%#.2g×", cla_ratio_of(row, best).value));
}

ClaTable *cla_table_of_settings(const ClaAnalysis *analysis)
{
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    ClaTable *table = cla_table_new();
    const ClaRow *best = NULL;

    for (guint i = 0; i < analysis->rows->len; i++) {
        ClaRow *row = analysis->rows->pdata[i];

        if (*row->attempt->job->sweep && row->context && cla_row_is_credible(row))
            g_ptr_array_add(rows, row);
    }
    g_ptr_array_sort(rows, compare_rows);
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Test"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Setting"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Measured"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, "");
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        const ClaRow *next = i + 1 < rows->len && compare_sweeps(row, rows->pdata[i + 1]) == 0
                                 ? rows->pdata[i + 1]
                                 : NULL;
        gboolean close = next && cla_ratio_of(row, next).change == CLA_SPEED_CLOSE;

        if (!best || compare_sweeps(row, best) != 0)
            best = row;
        add_setting(table, analysis->run->system, row, best,
                    row == best && next ? cla_table_name_lead(table, close) : "");
    }
    return table;
}
