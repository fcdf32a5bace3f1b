#include "present/chart/chart-page.h"

#include "base/text.h"
#include "model/remote.h"
#include "present/chart/badge.h"
#include "present/chart/bars.h"
#include "present/chart/card-drawing.h"
#include "present/chart/curves.h"
#include "present/chart/roofline-chart.h"
#include "present/chart/table-drawing.h"
#include "present/chart/timeline.h"
#include "present/chart/trend-chart.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define GAP 28
#define CARDS_ACROSS 3
#define CARD_WIDTH ((CLA_CHART_PAGE_WIDTH + GAP) / (double) CARDS_ACROSS - GAP)
#define BAR_PITCH 19
#define SPACING 12
#define CURVES_HEIGHT 230
#define ROOFLINE_HEIGHT 400
#define TREND_HEIGHT 420

/* More curves than there are colours tell nothing. */
#define MAX_SERIES 12
#define MAX_TABLE_LINES 48

static void add_findings_panel(GArray *panels, const ClaSection *section)
{
    if (*section->title || section->findings->len > 0)
        g_array_append_vals(
            panels, &(ClaPanel){section->analysis, CLA_PANEL_FINDINGS, .section = section}, 1);
}

static void add_block_panels(GArray *panels, const ClaSection *section, gboolean in_detail)
{
    for (guint i = 0; i < section->blocks->len; i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);
        ClaPanel *last = i > 0 ? &g_array_index(panels, ClaPanel, panels->len - 1) : NULL;
        gboolean card = block->kind == CLA_BLOCK_RESULT_GROUP && !in_detail;

        /* A table that may be folded away only repeats a chart. */
        if (block->kind == CLA_BLOCK_TABLE && block->text)
            continue;
        if (card && last && last->kind == CLA_PANEL_CARDS && last->count < CARDS_ACROSS)
            last->count++;
        else
            g_array_append_vals(panels,
                                &(ClaPanel){section->analysis,
                                            card ? CLA_PANEL_CARDS : CLA_PANEL_BLOCK, section,
                                            block, .count = 1},
                                1);
    }
}

GArray *cla_chart_page_new(const ClaDocument *document, gboolean in_detail)
{
    GArray *panels = g_array_new(FALSE, FALSE, sizeof(ClaPanel));

    for (guint i = 0; i < document->sections->len; i++) {
        const ClaSection *section = document->sections->pdata[i];

        if (section->depth > CLA_DEPTH_ANSWERS || section->findings->len == 0)
            continue;
        add_findings_panel(panels, section);
        if (!section->pictured && !cla_section_find_card(section))
            add_block_panels(panels, section, in_detail);
    }
    g_array_append_vals(panels, &(ClaPanel){document->analysis, .kind = CLA_PANEL_SOURCE}, 1);
    for (guint i = 0; i < document->sections->len; i++) {
        const ClaSection *section = document->sections->pdata[i];

        if (!section->pictured)
            continue;
        add_findings_panel(panels, section);
        add_block_panels(panels, section, in_detail);
    }
    return panels;
}

GArray *cla_chart_page_new_card(const ClaDocument *document)
{
    GArray *panels = g_array_new(FALSE, FALSE, sizeof(ClaPanel));

    for (guint i = 0; i < document->sections->len; i++) {
        const ClaSection *section = document->sections->pdata[i];

        if (cla_section_find_card(section)) {
            g_array_append_vals(
                panels, &(ClaPanel){section->analysis, CLA_PANEL_OVERVIEW, .section = section}, 1);
            continue;
        }
        if (section->depth > CLA_DEPTH_DEVICES &&
            !(section->pictured && document->analysis->stress_results->len > 0))
            continue;
        add_findings_panel(panels, section);
        add_block_panels(panels, section, TRUE);
    }
    return g_array_append_vals(panels, &(ClaPanel){document->analysis, .kind = CLA_PANEL_CREDIT},
                               1);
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

static double add_finding(ClaCanvas canvas, const ClaFinding *finding, gboolean bold)
{
    double radius = finding->leads ? 10 : 8;
    double indent = 30;
    const char *font = bold || finding->advice ? "Sans Bold 14px" : "Sans 14px";

    cla_badge_draw(&canvas, finding, 10, radius + 1, radius);
    canvas.width -= indent;
    cairo_translate(canvas.cr, indent, 0);

    double height =
        add_text(canvas, finding->text, finding->leads ? "Sans Bold 17px" : font, CLA_INK_TEXT);

    cairo_translate(canvas.cr, -indent, 0);
    return height + advance(&canvas, 3);
}

static double add_findings(ClaCanvas canvas, const ClaSection *section)
{
    double height = add_text(
        canvas, section->title,
        section->depth <= CLA_DEPTH_DEVICES ? "Sans Bold 20px" : "Sans Bold 15px", CLA_INK_TEXT);

    for (guint i = 0; i < section->findings->len; i++)
        height += add_finding(canvas, &g_array_index(section->findings, ClaFinding, i),
                              section->depth == CLA_DEPTH_NOTICE);
    return height;
}

static double add_part(ClaCanvas canvas, const ClaCard *card, ClaCardPart part)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 14px");

    canvas.font = font;

    double height = cla_card_draw(&canvas, card, part, cla_canvas_line_height(&canvas));
    return advance(&canvas, height > 0 ? height + SPACING : 0);
}

static double add_card(ClaCanvas canvas, const ClaCard *card)
{
    double height = add_part(canvas, card, CLA_CARD_TILES);

    return height + add_part(canvas, card, CLA_CARD_BARS);
}

/* Those that lead, or the others. */
static double add_some_findings(ClaCanvas canvas, const ClaSection *section, gboolean leading)
{
    double height = 0;

    for (guint i = 0; i < section->findings->len; i++)
        if (g_array_index(section->findings, ClaFinding, i).leads == leading)
            height += add_finding(canvas, &g_array_index(section->findings, ClaFinding, i), FALSE);
    return height + advance(&canvas, height > 0 ? SPACING / 2.0 : 0);
}

static double add_overview(ClaCanvas canvas, const ClaSection *section)
{
    const ClaCard *card = cla_section_find_card(section);
    double height = add_text(canvas, section->title, "Sans Bold 28px", CLA_INK_TEXT);

    height += add_text(canvas, card->facts, "Sans 13px", CLA_INK_DIM);
    height += advance(&canvas, SPACING);
    height += add_some_findings(canvas, section, TRUE);
    height += add_part(canvas, card, CLA_CARD_TILES);
    height += add_some_findings(canvas, section, FALSE);
    return height + add_part(canvas, card, CLA_CARD_BARS);
}

static double add_bars(ClaCanvas canvas, const ClaResultGroup *group)
{
    g_autofree char *caption = cla_caption_headlines(group);

    canvas.height = BAR_PITCH * cla_bars_count(group);
    g_array_unref(cla_bars_draw(&canvas, group));
    advance(&canvas, canvas.height + 3);
    return canvas.height + 3 + add_remark(canvas, caption);
}

static double add_cards(ClaCanvas canvas, const ClaBlock *blocks, guint count)
{
    double tallest = 0;

    canvas.width = CARD_WIDTH;
    for (guint i = 0; i < count; i++) {
        cairo_save(canvas.cr);
        cairo_translate(canvas.cr, (int) (i * (CARD_WIDTH + GAP)), 0);

        double height = add_title(canvas, blocks[i].text);

        height += add_bars(canvas, blocks[i].subject);
        tallest = MAX(tallest, height);
        cairo_restore(canvas.cr);
    }
    return advance(&canvas, tallest);
}

static double add_group(ClaCanvas canvas, const char *title, const ClaResultGroup *group)
{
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

static double add_roofline(ClaCanvas canvas, const char *title, const ClaRoofline *roofline)
{
    double height = add_title(canvas, title);

    canvas.height = ROOFLINE_HEIGHT;
    g_array_unref(cla_roofline_chart_draw(&canvas, roofline, (char *[]){NULL}));
    return height + ROOFLINE_HEIGHT;
}

static double add_table(ClaCanvas canvas, const ClaTable *whole)
{
    g_autoptr(ClaTable) table = cla_table_abridge(whole, MAX_TABLE_LINES);
    double height =
        cla_table_count_lines(table) > 1 ? advance(&canvas, cla_table_draw(&canvas, table) + 6) : 0;

    for (char **note = table->notes; *note; note++)
        height += add_remark(canvas, *note);
    return height;
}

static double add_credit(ClaCanvas canvas, const GPtrArray *runs)
{
    double height = 0;

    for (guint i = 0; i < runs->len; i++) {
        const ClaRun *run = runs->pdata[i];
        g_autofree char *number = runs->len > 1 ? g_strdup_printf("(%u) ", i + 1) : g_strdup("");
        g_autofree char *text =
            g_strdup_printf("%sClarena %s · %s · %s · %.10s", number, run->version,
                            cla_plan_label(run->plan), cla_remote_first_host(run)->os, run->time);

        height += add_remark(canvas, text);
    }
    return height;
}

static double add_block(ClaCanvas canvas, const ClaPanel *panel)
{
    g_autoptr(PangoFontDescription) large = pango_font_description_from_string("Sans 13px");
    const ClaBlock *block = panel->blocks;

    if (panel->section->depth <= CLA_DEPTH_DEVICES)
        canvas.font = large;
    switch (block->kind) {
    case CLA_BLOCK_TABLE:
        return add_table(canvas, block->table);
    case CLA_BLOCK_CARD:
        return add_card(canvas, block->subject);
    case CLA_BLOCK_RESULT_GROUP:
        return add_group(canvas, block->text, block->subject);
    case CLA_BLOCK_ROOFLINE:
        return add_roofline(canvas, block->text, block->subject);
    case CLA_BLOCK_TIMELINE:
        return cla_timeline_draw(&canvas, panel->analysis->stress_results, block->subject,
                                 CLA_TIMELINE_STRIP, 0);
    default:
        return add_remark(canvas, block->text);
    }
}

static double add_source(ClaCanvas canvas, const ClaAnalysis *analysis)
{
    g_autofree char *runs = cla_caption_runs(analysis);

    return add_remark(canvas, runs);
}

static char *name_hardware(const GPtrArray *contexts)
{
    g_auto(GStrv) names = g_new0(char *, 1);

    for (guint i = 0; i < contexts->len; i++)
        cla_text_append_once(&names, ((const ClaContext *) contexts->pdata[i])->hardware_name);
    return g_strjoinv(" · ", names);
}

static double add_trend(ClaCanvas canvas, const ClaTrend *trend)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 13px");
    g_autofree char *hardware = name_hardware(trend->system->contexts);
    g_autofree char *credit =
        g_strdup_printf("Clarena %s · %s", CLA_VERSION, _("A dashed line marks a new driver."));
    double height =
        add_text(canvas, cla_trend_point(trend, 0)->figure->title, "Sans Bold 28px", CLA_INK_TEXT);

    height += add_text(canvas, hardware, "Sans 13px", CLA_INK_DIM);
    height += advance(&canvas, SPACING);
    canvas.font = font;
    canvas.height = TREND_HEIGHT;
    g_array_unref(cla_trend_chart_draw(&canvas, trend, (char *[]){NULL}));
    height += advance(&canvas, TREND_HEIGHT + SPACING);
    return height + add_remark(canvas, credit);
}

static double add_panel(ClaCanvas canvas, const ClaPanel *panel)
{
    switch (panel->kind) {
    case CLA_PANEL_FINDINGS:
        return add_findings(canvas, panel->section);
    case CLA_PANEL_OVERVIEW:
        return add_overview(canvas, panel->section);
    case CLA_PANEL_CARDS:
        return add_cards(canvas, panel->blocks, panel->count);
    case CLA_PANEL_SOURCE:
        return add_source(canvas, panel->analysis);
    case CLA_PANEL_CREDIT:
        return add_credit(canvas, panel->analysis->runs);
    case CLA_PANEL_TREND:
        return add_trend(canvas, panel->trend);
    default:
        return add_block(canvas, panel);
    }
}

double cla_panel_draw(const ClaPanel *panel, cairo_t *cr)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_from_string("Sans 11px");
    const ClaSystem *system =
        panel->kind == CLA_PANEL_TREND ? panel->trend->system : panel->analysis->run->system;
    ClaCanvas canvas = {cr, CLA_CHART_PAGE_WIDTH, .font = font, .system = system};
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
