#include "present/chart/chart-page.h"

#include "analysis/comparison.h"
#include "base/text.h"
#include "model/remote.h"
#include "present/chart/bars.h"
#include "present/chart/curves.h"
#include "present/chart/overall-bars.h"
#include "present/chart/roofline-chart.h"
#include "present/chart/table-drawing.h"
#include "present/chart/timeline.h"
#include "present/table/figures.h"
#include "present/table/highlights.h"
#include "present/text/answers.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"
#include "present/text/stress-text.h"
#include "present/text/unfinished-text.h"
#include "present/text/verdict.h"

#include <glib/gi18n.h>

#define GAP 28
#define CARDS_ACROSS 3
#define CARD_WIDTH ((CLA_CHART_PAGE_WIDTH + GAP) / (double) CARDS_ACROSS - GAP)
#define BAR_PITCH 19
#define CURVES_HEIGHT 230
#define ROOFLINE_HEIGHT 400

/* More curves, rankings or rooflines than there are colours tell nothing. */
#define MAX_SERIES 12
#define MAX_CHANGES 10

static const ClaContext *context_at(const GPtrArray *stress_results, guint index)
{
    return index < stress_results->len ? ((ClaStressResult *) stress_results->pdata[index])->context : NULL;
}

GArray *cla_chart_page_new(const ClaAnalysis *analysis, gboolean in_detail)
{
    GArray *panels = g_array_new(FALSE, FALSE, sizeof(ClaPanel));

    g_array_append_vals(panels, &(ClaPanel){analysis, CLA_PANEL_HEADING, 0}, 1);
    for (guint i = 0; i < analysis->stress_results->len; i++)
        if (i == 0 ||
            context_at(analysis->stress_results, i) != context_at(analysis->stress_results, i - 1))
            g_array_append_vals(panels, &(ClaPanel){analysis, CLA_PANEL_TIMELINE, i}, 1);
    if (analysis->stress_results->len > 0)
        return panels;
    for (guint i = 0; i < analysis->groups->len; i += in_detail ? 1 : CARDS_ACROSS)
        g_array_append_vals(
            panels, &(ClaPanel){analysis, in_detail ? CLA_PANEL_SWEEP : CLA_PANEL_CARDS, i}, 1);
    for (guint i = 0; i < MIN(analysis->sparse_rankings->len, MAX_SERIES); i++)
        g_array_append_vals(panels, &(ClaPanel){analysis, CLA_PANEL_FORMATS, i}, 1);
    for (guint i = 0; i < MIN(analysis->rooflines->len, MAX_SERIES); i++)
        g_array_append_vals(panels, &(ClaPanel){analysis, CLA_PANEL_ROOFLINE, i}, 1);
    return panels;
}

GArray *cla_chart_page_new_card(const ClaAnalysis *analysis)
{
    GArray *panels = g_array_new(FALSE, FALSE, sizeof(ClaPanel));

    for (guint i = 0; i < analysis->overviews->len; i++)
        g_array_append_vals(panels, &(ClaPanel){analysis, CLA_PANEL_OVERVIEW, i}, 1);
    return g_array_append_vals(panels, &(ClaPanel){analysis, CLA_PANEL_CREDIT, 0}, 1);
}

/* Each of these draws at the origin, moves that down past what it drew, and returns by how much. */
static double advance(const ClaCanvas *canvas, double height)
{
    cairo_translate(canvas->cr, 0, height);
    return height;
}

static double add_text(ClaCanvas canvas, const char *text, const char *font, ClaInk ink)
{
    g_autoptr(PangoFontDescription) description = pango_font_description_from_string(font);

    canvas.font = description;
    cla_canvas_use_ink(&canvas, ink);
    return *text ? advance(&canvas, cla_canvas_paragraph(&canvas, text) + 5) : 0;
}

static double add_title(ClaCanvas canvas, const char *text)
{
    return add_text(canvas, text, "Sans Bold 13px", CLA_INK_TEXT);
}

static double add_remark(ClaCanvas canvas, const char *text)
{
    return add_text(canvas, text, "Sans 11px", CLA_INK_DIM);
}

/* What differs between the runs, and the gravest changes. */
static double add_changes(ClaCanvas canvas, const ClaComparison *comparison)
{
    double height = 0;

    for (guint i = 0; i < MIN(comparison->differences->len, MAX_CHANGES); i++) {
        g_autofree char *text =
            cla_difference_describe(&g_array_index(comparison->differences, ClaDifference, i));

        height += add_remark(canvas, text);
    }
    for (guint i = 0; i < MIN(comparison->changes->len, MAX_CHANGES); i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);
        const ClaRow *row = cla_change_row(change);
        g_autofree char *job = cla_row_describe(row);
        g_autofree char *ratio = change->ratio.value > 0 ? cla_ratio_describe(change->ratio) : NULL;
        g_autofree char *text =
            g_strjoin(" · ", cla_row_label(row), job, cla_change_label(change->kind), ratio, NULL);

        if (change->kind < CLA_CHANGE_CLOSE)
            height += add_text(canvas, text, "Sans 11px", CLA_INK_TEXT);
    }
    return height;
}

static double add_notice(ClaCanvas canvas, const ClaAnalysis *analysis)
{
    g_autofree char *notice = cla_unfinished_notice(analysis->runs);

    return add_text(canvas, notice, "Sans Bold 14px", CLA_INK_ALARM);
}

static double add_heading(ClaCanvas canvas, const ClaAnalysis *analysis)
{
    g_autofree char *verdict = cla_verdict_of_results(analysis);
    g_autofree char *runs = cla_caption_runs(analysis);
    double height = add_notice(canvas, analysis);

    height += add_text(canvas, verdict, "Sans Bold 17px", CLA_INK_TEXT);
    height += add_remark(canvas, runs);
    if (analysis->comparisons->len > 0 && analysis->host_scores->len == 0)
        height += add_changes(canvas, analysis->comparisons->pdata[analysis->comparisons->len - 1]);
    return height;
}

static double add_bars(ClaCanvas canvas, const ClaResultGroup *group)
{
    g_autofree char *caption = cla_caption_headlines(group);

    canvas.height = BAR_PITCH * cla_bars_count(group);
    g_array_unref(cla_bars_draw(&canvas, group));
    advance(&canvas, canvas.height + 3);
    return canvas.height + 3 + add_remark(canvas, caption);
}

static double add_cards(ClaCanvas canvas, const GPtrArray *groups, guint first)
{
    double tallest = 0;

    canvas.width = CARD_WIDTH;
    for (guint i = first; i < MIN(first + CARDS_ACROSS, groups->len); i++) {
        g_autofree char *title = cla_caption_title(groups->pdata[i]);

        cairo_save(canvas.cr);
        cairo_translate(canvas.cr, (int) ((i - first) * (CARD_WIDTH + GAP)), 0);

        double height = add_title(canvas, title);

        height += add_bars(canvas, groups->pdata[i]);
        tallest = MAX(tallest, height);
        cairo_restore(canvas.cr);
    }
    return advance(&canvas, tallest);
}

static double add_group(ClaCanvas canvas, const ClaResultGroup *group)
{
    g_autofree char *title = cla_caption_title(group);
    g_autofree char *lead = cla_caption_lead(canvas.system, group);
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(group->rows);
    gboolean curved = cla_result_group_has_sweep(group) && contexts->len <= MAX_SERIES;
    double above = add_title(canvas, title);
    ClaCanvas curves = canvas;

    above += add_remark(canvas, cla_text_translate(group->benchmark->summary));
    curves.width -= CARD_WIDTH + GAP;
    curves.height = curved ? MAX(CURVES_HEIGHT, 1.4 * BAR_PITCH * cla_bars_count(group)) : 0;
    if (curved) {
        canvas.width = CARD_WIDTH;
        cairo_save(canvas.cr);
        cairo_translate(canvas.cr, (int) (CARD_WIDTH + GAP), 0);
        g_array_unref(cla_curves_draw(&curves, group, FALSE, (char *[]){NULL}));
        cairo_restore(canvas.cr);
    }

    double beside = add_bars(canvas, group);

    beside += add_remark(canvas, lead);
    return above + MAX(beside, curves.height);
}

static double add_roofline(ClaCanvas canvas, const ClaRoofline *roofline)
{
    g_autofree char *title = g_strdup_printf(_("Roofline: %s"), roofline->title);
    double height = add_title(canvas, title);

    canvas.height = ROOFLINE_HEIGHT;
    g_array_unref(cla_roofline_chart_draw(&canvas, roofline, (char *[]){NULL}));
    return height + ROOFLINE_HEIGHT;
}

static double add_timeline(ClaCanvas canvas, const GPtrArray *stress_results, guint first)
{
    const ClaContext *context = context_at(stress_results, first);
    g_autofree char *title = cla_caption_device(canvas.system, context);
    double height = add_title(canvas, title);

    for (guint i = first; context_at(stress_results, i) == context; i++) {
        const ClaStressResult *result = stress_results->pdata[i];
        g_autofree char *verdict = cla_stress_result_describe(result);
        g_autofree char *remark = g_strjoin(": ", result->benchmark->name, verdict, NULL);

        height += add_remark(canvas, remark);
    }
    cla_timeline_draw(&canvas, stress_results, context, 0);
    return height + cla_timeline_measure(&canvas, stress_results, context);
}

/* Takes @table. */
static double add_table(ClaCanvas canvas, ClaTable *table)
{
    double height = advance(&canvas, cla_table_draw(&canvas, table) + 6);

    for (char **note = table->notes; *note; note++)
        height += add_remark(canvas, *note);
    cla_table_free(table);
    return height;
}

static double add_formats(ClaCanvas canvas, const GPtrArray *rankings, guint index)
{
    g_autoptr(GPtrArray) one = g_ptr_array_new();
    double height = index == 0 ? add_title(canvas, _("Sparse formats")) : 0;

    g_ptr_array_add(one, rankings->pdata[index]);
    return height + add_table(canvas, cla_table_of_formats(canvas.system, one));
}

static double add_overview(ClaCanvas canvas, const ClaAnalysis *analysis,
                           const ClaOverview *overview)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 13px");
    g_autoptr(GArray) answers = cla_answers_new(analysis, overview);
    double height = overview == analysis->overviews->pdata[0] ? add_notice(canvas, analysis) : 0;

    height += add_text(canvas, cla_answers_title(overview), "Sans Bold 20px", CLA_INK_TEXT);
    for (guint i = 0; i < answers->len; i++) {
        const ClaAnswer *answer = &g_array_index(answers, ClaAnswer, i);

        height += add_text(canvas, answer->text,
                           answer->kind == CLA_ANSWER_ADVICE ? "Sans Bold 14px" : "Sans 14px",
                           answer->kind >= CLA_ANSWER_SHORTFALL ? CLA_INK_ALARM : CLA_INK_TEXT);
    }
    height += advance(&canvas, 6);
    canvas.font = font;
    if (overview->leader) {
        canvas.height = 1.4 * BAR_PITCH * overview->scores->len;
        cla_overall_bars_draw(&canvas, overview);
        height += advance(&canvas, canvas.height + 10);
    }
    return height + add_table(canvas, cla_table_of_highlights(analysis, overview));
}

static double add_credit(ClaCanvas canvas, const ClaRun *run)
{
    g_autofree char *text =
        g_strdup_printf("Clarena %s · %s · %s · %.10s", run->version, cla_plan_label(run->plan),
                        cla_remote_first_host(run)->os, run->time);

    return add_remark(canvas, text);
}

static double add_panel(ClaCanvas canvas, const ClaPanel *panel)
{
    const ClaAnalysis *analysis = panel->analysis;

    switch (panel->kind) {
    case CLA_PANEL_HEADING:
        return add_heading(canvas, analysis);
    case CLA_PANEL_CARDS:
        return add_cards(canvas, analysis->groups, panel->index);
    case CLA_PANEL_SWEEP:
        return add_group(canvas, analysis->groups->pdata[panel->index]);
    case CLA_PANEL_TIMELINE:
        return add_timeline(canvas, analysis->stress_results, panel->index);
    case CLA_PANEL_FORMATS:
        return add_formats(canvas, analysis->sparse_rankings, panel->index);
    case CLA_PANEL_OVERVIEW:
        return add_overview(canvas, analysis, analysis->overviews->pdata[panel->index]);
    case CLA_PANEL_CREDIT:
        return add_credit(canvas, analysis->run);
    default:
        return add_roofline(canvas, analysis->rooflines->pdata[panel->index]);
    }
}

double cla_panel_draw(const ClaPanel *panel, cairo_t *cr)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 11px");
    const ClaAnalysis *analysis = panel->analysis;
    ClaCanvas canvas = {cr, CLA_CHART_PAGE_WIDTH, .font = font, .system = analysis->run->system};
    cairo_font_options_t *options = cairo_font_options_create();

    /* Unhinted text takes the same room on every kind of surface. */
    cairo_font_options_set_hint_metrics(options, CAIRO_HINT_METRICS_OFF);
    cairo_font_options_set_hint_style(options, CAIRO_HINT_STYLE_NONE);
    cairo_font_options_set_antialias(options, CAIRO_ANTIALIAS_GRAY);
    cairo_save(cr);
    cairo_set_font_options(cr, options);
    cairo_font_options_destroy(options);

    double height = add_panel(canvas, panel);

    cairo_restore(cr);
    return height;
}

double cla_panel_height(const ClaPanel *panel)
{
    cairo_surface_t *nowhere = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(nowhere);
    double height = cla_panel_draw(panel, cr);

    cairo_destroy(cr);
    cairo_surface_destroy(nowhere);
    return height;
}
