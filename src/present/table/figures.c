#include "present/table/figures.h"

#include "analysis/compatibility.h"
#include "analysis/metric.h"
#include "analysis/roofs.h"
#include "analysis/sparse-ranking.h"
#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>
#include <math.h>

/* How much an entry says of its row. */
typedef enum {
    BRIEF, /* in a document, whose findings explain the run's conditions */
    FULL,  /* likewise, with its share and its kernels */
    ALONE, /* and outside a document, with all explained */
} Extent;

static void explain(ClaTable *table, const ClaRow *row, Extent extent)
{
    guint flags = row->flags & (extent == ALONE ? ~0U : ~(guint) CLA_FLAGS_OF_CONDITIONS);

    for (guint bit = 0; cla_flag_names[bit]; bit++)
        if (flags & (1U << bit))
            cla_table_add_note(table,
                               1U << bit == CLA_FLAG_CLOCK_MISMATCH ? row->context->label
                                                                    : _(cla_flag_names[bit]),
                               cla_flag_explanation(1U << bit));
    if (extent == ALONE)
        cla_table_add_note(table, cla_row_label(row), cla_text_translate(row->detail));
}

static void explain_caches(ClaTable *table, const ClaResultGroup *group, const GPtrArray *contexts)
{
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];
        g_autofree char *caches = cla_caption_caches(group, context);
        g_autofree char *note = g_strdup_printf(_("Caches, in bytes: %s."), caches);

        if (*caches)
            cla_table_add_note(
                table, context->core_caches->len ? context->hardware_name : context->label, note);
    }
}

static void add_status(ClaTable *table, const ClaRow *row)
{
    guint calm = cla_row_has_passed(row) ? CLA_STYLE_GOOD : CLA_STYLE_DIM;

    cla_table_take(table, cla_row_is_trouble(row) ? CLA_STYLE_ALARM : calm,
                   g_strdup(cla_row_status_label(row, _("passed"))))
        ->row = row;
}

/* "152 ±4% · 87% of peak · noisy" */
static void add_figure(ClaTable *table, const ClaRanking *ranking, const ClaRow *row, Extent extent)
{
    g_autofree char *figure = cla_caption_figure(ranking, row);
    g_autofree char *share = cla_caption_share(row);
    g_autofree char *flags = cla_flags_label(row->flags, " ");
    GString *text = g_string_new(figure);
    guint style = row == ranking->best && !ranking->close ? CLA_STYLE_STRONG : CLA_STYLE_PLAIN;

    g_string_append_printf(text, " ±%.0f%%", 100 * cla_ratio_margin(row));
    if (*share && extent != BRIEF)
        g_string_append_printf(text, " · %s %s", share, cla_caption_roof(row));
    if (*flags)
        g_string_append_printf(text, " · %s", flags);
    if (cla_caption_variant(row) && extent != BRIEF) {
        g_string_append_printf(text, " · %s", cla_caption_variant(row));
        cla_table_add_note(table, cla_caption_variant(row),
                           _("The variant of the kernels that suits this SDK and device."));
    }
    cla_table_take(table, style, g_string_free(text, FALSE))->row = row;
}

/* An entry for each of @contexts, from the ClaRanking items in @rankings: those at @size, unless
 * that is negative. */
static void add_contexts(ClaTable *table, const GPtrArray *contexts, const GPtrArray *rankings,
                         gint64 size, Extent extent)
{
    for (guint i = 0; i < contexts->len; i++) {
        const ClaRanking *ranking = NULL;
        const ClaRow *row = NULL;

        for (guint j = 0; !row && j < rankings->len; j++) {
            ranking = rankings->pdata[j];
            row = size < 0 || ranking->size == size
                      ? cla_ranking_find_row(ranking, contexts->pdata[i])
                      : NULL;
        }
        if (!row) {
            cla_table_add(table, CLA_STYLE_PLAIN, "");
            continue;
        }
        if (cla_row_is_timed(row))
            add_figure(table, ranking, row, extent);
        else
            add_status(table, row);
        explain(table, row, extent);
    }
}

ClaTable *cla_table_of_sweep(const ClaSystem *system, const ClaResultGroup *group)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(group->rows);
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_NUMBER, cla_text_translate(group->benchmark->size_label));
    cla_table_add_context_columns(table, system, contexts);
    for (guint i = 0; i < group->rankings->len; i++) {
        gint64 size = ((ClaRanking *) group->rankings->pdata[i])->size;

        if (i > 0 && ((ClaRanking *) group->rankings->pdata[i - 1])->size == size)
            continue;
        cla_table_take(table, CLA_STYLE_PLAIN, size ? cla_text_size(size) : g_strdup(""));
        add_contexts(table, contexts, group->rankings, size, ALONE);
    }
    explain_caches(table, group, contexts);
    return table;
}

ClaTable *cla_table_of_headlines(const ClaAnalysis *analysis)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(analysis->rows);
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Benchmark"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Unit"));
    table->keys = table->columns;
    cla_table_add_context_columns(table, analysis->run->system, contexts);
    for (guint i = 0; i < analysis->groups->len; i++) {
        const ClaResultGroup *group = analysis->groups->pdata[i];

        cla_table_take(table, CLA_STYLE_PLAIN, cla_caption_title(group));
        cla_table_take(table, CLA_STYLE_DIM, cla_caption_unit(group));
        add_contexts(table, contexts, group->headlines, -1, BRIEF);
        explain_caches(table, group, contexts);
    }
    return table;
}

static void add_sizes(ClaTable *table, const ClaResultGroup *group, const GPtrArray *contexts)
{
    for (guint i = 0; i < group->rankings->len; i++) {
        const ClaRanking *ranking = group->rankings->pdata[i];

        if (i > 0 && ((ClaRanking *) group->rankings->pdata[i - 1])->size == ranking->size)
            continue;
        cla_table_take(table, CLA_STYLE_PLAIN, cla_row_describe(ranking->rows->pdata[0]));
        if (table->keys > 1)
            cla_table_add(table, CLA_STYLE_DIM, group->benchmark->unit);
        add_contexts(table, contexts, group->rankings, ranking->size, FULL);
    }
    explain_caches(table, group, contexts);
}

ClaTable *cla_table_of_rows(const ClaSystem *system, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(rows);
    g_autoptr(GPtrArray) groups = cla_result_groups_new(rows);
    ClaTable *table = cla_table_new();
    gboolean timed = FALSE;

    for (guint i = 0; i < rows->len; i++)
        timed |= cla_row_is_timed(rows->pdata[i]);
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Name"));
    if (timed)
        cla_table_add_column(table, CLA_STYLE_PLAIN, _("Unit"));
    table->keys = table->columns;
    cla_table_add_context_columns(table, system, contexts);
    for (guint i = 0; i < groups->len; i++)
        add_sizes(table, groups->pdata[i], contexts);
    return table;
}

/* The ClaMetric items for people that one of the ranked rows has. */
static GPtrArray *list_metrics(const GPtrArray *sparse_rankings)
{
    GPtrArray *metrics = g_ptr_array_new();

    for (const ClaMetric *metric = cla_metrics; metric->name; metric++) {
        gboolean known = FALSE;

        for (guint i = 0; i < sparse_rankings->len && metric->label; i++) {
            const GPtrArray *rows = ((ClaSparseRanking *) sparse_rankings->pdata[i])->rows;

            for (guint j = 0; j < rows->len; j++)
                known |= !isnan(metric->read(rows->pdata[j]));
        }
        if (known)
            g_ptr_array_add(metrics, (gpointer) metric);
    }
    return metrics;
}

static void add_format(ClaTable *table, const ClaSystem *system, const GPtrArray *metrics,
                       const ClaRow *row, const char *remark)
{
    const ClaJob *job = row->attempt->job;
    g_autofree char *size = cla_text_size(row->attempt->size);

    cla_table_take(
        table, CLA_STYLE_PLAIN,
        remark ? g_strjoin(" ", job->case_name, cla_precision_names[job->precision], size, NULL)
               : g_strdup(""));
    cla_table_take(table, CLA_STYLE_PLAIN,
                   remark ? cla_system_name_context(system, row->context) : g_strdup(""));
    cla_table_take(table, remark ? CLA_STYLE_STRONG : CLA_STYLE_PLAIN,
                   g_strjoin(" ", row->benchmark->format, remark, NULL))
        ->row = row;
    cla_table_take(table, CLA_STYLE_PLAIN, cla_text_figure(row->value));
    for (guint i = 0; i < metrics->len; i++) {
        const ClaMetric *metric = metrics->pdata[i];
        double value = metric->read(row);

        cla_table_take(table, CLA_STYLE_PLAIN, isnan(value) ? g_strdup("") : metric->print(value));
    }
}

ClaTable *cla_table_of_formats(const ClaSystem *system, const GPtrArray *sparse_rankings)
{
    g_autoptr(GPtrArray) metrics = list_metrics(sparse_rankings);
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Matrix"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Format"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, "GFLOP/s");
    for (guint i = 0; i < metrics->len; i++)
        cla_table_add_column(table, CLA_STYLE_NUMBER,
                             _(((const ClaMetric *) metrics->pdata[i])->label));
    for (guint i = 0; i < sparse_rankings->len; i++) {
        const GPtrArray *rows = ((ClaSparseRanking *) sparse_rankings->pdata[i])->rows;
        gboolean close = cla_sparse_ranking_is_close(sparse_rankings->pdata[i]);

        add_format(table, system, metrics, rows->pdata[0], cla_table_name_lead(table, close));
        for (guint j = 1; j < rows->len; j++)
            add_format(table, system, metrics, rows->pdata[j], NULL);
    }
    return table;
}

ClaTable *cla_table_of_roofline(const ClaRoofline *roofline)
{
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Benchmark"));
    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Context"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("FLOP per byte"));
    cla_table_add_column(table, CLA_STYLE_NUMBER, "GFLOP/s");
    cla_table_add_column(table, CLA_STYLE_NUMBER, _("Roof"));
    for (guint i = 0; i < roofline->rows->len; i++) {
        const ClaRow *row = roofline->rows->pdata[i];

        cla_table_take(table, CLA_STYLE_PLAIN, cla_row_describe(row))->row = row;
        cla_table_add(table, CLA_STYLE_PLAIN, row->context->label);
        cla_table_take(table, CLA_STYLE_PLAIN, cla_text_figure(row->intensity));
        cla_table_take(table, CLA_STYLE_PLAIN, cla_text_figure(cla_roof_flops(row)));
        cla_table_take(table, CLA_STYLE_PLAIN,
                       cla_text_figure(MIN(row->peak, row->intensity * row->memory_peak)));
    }
    return table;
}

static void add_verdict(ClaTable *table, const ClaCompatibilityCell *cell)
{
    gboolean failed = cla_compatibility_cell_is_amiss(cell);
    guint calm =
        cell->decisive && cla_row_has_passed(cell->decisive) ? CLA_STYLE_GOOD : CLA_STYLE_DIM;

    cla_table_take(
        table, failed ? CLA_STYLE_ALARM : calm,
        cla_compatibility_cell_describe(
            cell, cell->decisive ? cla_row_status_label(cell->decisive, _("passed")) : ""));
    if (cell->decisive && (cell->decisive->flags & (CLA_FLAG_UNCHECKED | CLA_FLAG_TAILORED)))
        cla_table_add_note(table, cla_row_status_label(cell->decisive, ""),
                           cla_row_explain_status(cell->decisive));
}

/* Whether something in it has failed anew, or has run with no verdict. */
static gboolean is_remarkable(const ClaCompatibility *matrix, const ClaCompatibilityLine *line)
{
    for (guint i = 0; i < matrix->columns->len; i++) {
        for (guint j = 0; j < line->cells[i].rows->len; j++) {
            const ClaRow *row = line->cells[i].rows->pdata[j];

            if (!row->known &&
                (cla_row_is_amiss(row) || (row->flags & (CLA_FLAG_UNCHECKED | CLA_FLAG_TAILORED))))
                return TRUE;
        }
    }
    return FALSE;
}

ClaTable *cla_table_of_compatibility(const ClaSystem *system, const GPtrArray *rows, gboolean brief)
{
    g_autoptr(ClaCompatibility) matrix = cla_compatibility_new(system, rows);
    ClaTable *table = cla_table_new();

    cla_table_add_column(table, CLA_STYLE_PLAIN, _("Name"));
    table->keys = table->columns;
    for (guint i = 0; i < matrix->columns->len; i++) {
        const ClaRow *row = matrix->columns->pdata[i];
        g_autofree char *name = row->context ? cla_system_name_context(system, row->context) : NULL;

        cla_table_add_column(table, CLA_STYLE_PLAIN, name ? name : cla_row_label(row));
    }
    for (guint i = 0; i < matrix->lines->len; i++) {
        const ClaCompatibilityLine *line = &g_array_index(matrix->lines, ClaCompatibilityLine, i);

        if (brief && !is_remarkable(matrix, line))
            continue;
        cla_table_add(table, CLA_STYLE_PLAIN, line->name);
        for (guint j = 0; j < matrix->columns->len; j++)
            add_verdict(table, &line->cells[j]);
    }
    return table;
}
