#include "export/html.h"

#include "analysis/stress-result.h"
#include "analysis/overlay.h"
#include "export/bug-report/privacy.h"
#include "export/picture.h"
#include "present/table/changes.h"
#include "present/table/condition.h"
#include "present/table/figures.h"
#include "present/table/highlights.h"
#include "present/table/hosts.h"
#include "present/table/system.h"
#include "present/text/answers.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"
#include "present/text/unfinished-text.h"
#include "present/text/verdict.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

typedef struct {
    const ClaAnalysis *analysis;
    GString *body;
    GString *links;
    guint sections;
} Page;

/* Every string among the arguments is escaped. */
G_GNUC_PRINTF(2, 3) static void add(GString *html, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *markup = g_markup_vprintf_escaped(format, arguments);
    va_end(arguments);

    g_string_append(html, markup);
}

static void add_section(Page *page, const char *title)
{
    page->sections++;
    add(page->links, "<a href=\"#s%u\">%s</a>", page->sections, title);
    add(page->body, "<h2 id=\"s%u\">%s</h2>\n", page->sections, title);
}

/* Takes @table. With a @summary, it is folded away under that. */
static void add_table(GString *html, const char *summary, ClaTable *table)
{
    static const char *const classes[] = {"number", "strong", "dim", "alarm",
                                          "good",   "marked", NULL};
    guint lines = cla_table_count_lines(table);

    if (summary)
        add(html, "<details><summary>%s</summary>", summary);
    add(html, "<div class=\"scroll\"><table>\n");
    for (guint line = 0; lines > 1 && line < lines; line++) {
        const char *tag = line ? "td" : "th";

        g_string_append(html, "<tr>");
        for (guint column = 0; column < table->columns; column++) {
            const ClaTableEntry *entry = cla_table_get(table, line, column);
            g_autofree char *class = cla_name_join_bits(classes, entry->style, " ");
            g_autofree char *text = cla_privacy_hide_homes(entry->text);

            add(html, "<%s class=\"%s\"><div>%s</div></%s>", tag, class, text, tag);
        }
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table></div><ul>");
    for (char **note = table->notes; *note; note++) {
        g_autofree char *text = cla_privacy_hide_homes(*note);

        add(html, "<li>%s</li>", text);
    }
    g_string_append(html, summary ? "</ul></details>\n" : "</ul>\n");
    cla_table_free(table);
}

static void add_overview(GString *html, const ClaAnalysis *analysis, const ClaOverview *overview)
{
    g_autoptr(GArray) answers = cla_answers_new(analysis, overview);

    add(html, "<h1>%s</h1>\n", cla_answers_title(overview));
    for (guint i = 0; i < answers->len; i++) {
        const ClaAnswer *answer = &g_array_index(answers, ClaAnswer, i);
        const char *class = answer->kind >= CLA_ANSWER_SHORTFALL ? "alarm" : "";

        add(html, "<p class=\"%s\">%s</p>\n", answer->kind == CLA_ANSWER_ADVICE ? "strong" : class,
            answer->text);
    }
    add_table(html, NULL, cla_table_of_highlights(analysis, overview));
}

static void add_overviews(GString *html, const ClaAnalysis *analysis)
{
    for (guint i = 0; i < analysis->overviews->len; i++)
        add_overview(html, analysis, analysis->overviews->pdata[i]);
}

static void add_comparisons(Page *page)
{
    const ClaAnalysis *analysis = page->analysis;

    if (analysis->host_scores->len > 0) {
        add_section(page, _("Hosts"));
        add_table(page->body, NULL, cla_table_of_hosts(analysis->host_scores));
        add_overviews(page->body, analysis);
        return;
    }
    for (guint i = 0; i < analysis->comparisons->len; i++) {
        g_autofree char *title = cla_caption_comparison(analysis, i);
        g_autofree char *verdict = cla_verdict_of_comparison(analysis->comparisons->pdata[i]);

        if (i == 0)
            add_section(page, _("Comparison"));
        add(page->body, "<h3>%s</h3><p>%s</p>\n", title, verdict);
        add_table(page->body, NULL, cla_table_of_changes(analysis->comparisons->pdata[i], FALSE));
        if (analysis->selection.shown)
            continue;
        add_table(page->body, _("All Results"),
                  cla_table_of_changes(analysis->comparisons->pdata[i], TRUE));
    }
}

static char *name_panel(const ClaPanel *panel)
{
    const ClaAnalysis *analysis = panel->analysis;

    if (panel->kind == CLA_PANEL_SWEEP)
        return cla_caption_title(analysis->groups->pdata[panel->index]);
    if (panel->kind == CLA_PANEL_TIMELINE)
        return cla_caption_device(
            analysis->run->system,
            ((ClaStressResult *) analysis->stress_results->pdata[panel->index])->context);
    return g_strdup_printf(_("Roofline: %s"),
                           ((ClaRoofline *) analysis->rooflines->pdata[panel->index])->title);
}

/* As an image, since the ids in several inline SVG pictures would clash. */
static gboolean add_panel(const Page *page, const ClaPanel *panel, GError **error)
{
    const ClaAnalysis *analysis = page->analysis;
    g_autoptr(GBytes) svg = cla_picture_render(panel, 1, CLA_PICTURE_SVG, error);

    if (!svg)
        return FALSE;

    g_autofree char *data = g_base64_encode(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    g_autofree char *title = name_panel(panel);

    add(page->body, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n", title, data);
    if (panel->kind == CLA_PANEL_SWEEP)
        add_table(page->body, _("Table"),
                  cla_table_of_sweep(analysis->run->system, analysis->groups->pdata[panel->index]));
    if (panel->kind == CLA_PANEL_ROOFLINE)
        add_table(page->body, _("Table"),
                  cla_table_of_roofline(analysis->rooflines->pdata[panel->index]));
    return TRUE;
}

static void add_condition(Page *page)
{
    for (const ClaTableSection *section = cla_condition_sections; section->title; section++) {
        g_autoptr(ClaTable) table = section->make(page->analysis);

        if (cla_table_count_lines(table) == 1)
            continue;
        add_section(page, _(section->title));
        add_table(page->body, NULL, g_steal_pointer(&table));
    }
}

static gboolean add_figures(Page *page, GError **error)
{
    const ClaAnalysis *analysis = page->analysis;
    g_autoptr(GArray) panels = cla_chart_page_new(analysis, TRUE);

    add_condition(page);
    if (analysis->groups->len > 0) {
        add_section(page, _("Results"));
        add_table(page->body, NULL, cla_table_of_headlines(analysis));
    }
    if (analysis->sparse_rankings->len > 0) {
        add_section(page, _("Sparse formats"));
        add_table(page->body, NULL,
                  cla_table_of_formats(analysis->run->system, analysis->sparse_rankings));
    }
    if (panels->len > 1)
        add_section(page, _("Charts"));
    for (guint i = 0; i < panels->len; i++) {
        const ClaPanel *panel = &g_array_index(panels, ClaPanel, i);
        gboolean is_text = panel->kind == CLA_PANEL_HEADING || panel->kind == CLA_PANEL_FORMATS;

        if (!is_text && !add_panel(page, panel, error))
            return FALSE;
    }
    return TRUE;
}

static void add_systems(GString *html, const ClaRun *run, const GPtrArray *contexts)
{
    const char *last = NULL;

    for (guint i = 0; i < contexts->len; i++) {
        const char *host = ((const ClaContext *) contexts->pdata[i])->host;

        if (g_strcmp0(host, last) != 0)
            add_table(html, NULL, cla_table_of_facts(run, host));
        last = host;
    }
    if (!last)
        add_table(html, NULL, cla_table_of_facts(run, ""));
    add_table(html, _("Properties"), cla_table_of_properties(run->system, contexts));
}

static void add_runs(Page *page)
{
    const GPtrArray *runs = page->analysis->runs;
    g_autoptr(GString) systems = g_string_new(NULL);

    add_section(page, _("Compatibility"));
    for (guint i = 0; i < runs->len; i++) {
        const ClaRun *run = runs->pdata[i];
        g_autofree char *name = cla_overlay_name_run(runs, i);
        g_autoptr(GPtrArray) rows = cla_analysis_select_rows(page->analysis, i);
        g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(rows);

        if (page->analysis->selection.shown && rows->len == 0)
            continue;
        add_table(page->body, runs->len > 1 ? name : NULL,
                  cla_table_of_compatibility(run->system, rows));
        add(systems, "<h3>%s</h3>\n", name);
        add_systems(systems, run, contexts);
    }
    add_section(page, _("System"));
    g_string_append(page->body, systems->str);
}

char *cla_html_format(const ClaAnalysis *analysis, GError **error)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    g_autoptr(GBytes) style = g_resources_lookup_data("/io/github/clarena/export/report.css",
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autofree char *notice = cla_unfinished_notice(analysis->runs);
    g_autofree char *verdict = cla_verdict_of_results(analysis);
    g_autofree char *runs = cla_caption_runs(analysis);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    Page page = {analysis, body, links, 0};

    add_comparisons(&page);
    if (!add_figures(&page, error))
        return NULL;
    add_runs(&page);

    GString *html = g_string_new(NULL);

    /* Translators: the code of your language, for a web page. */
    add(html, "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n",
        C_("language", "en"));
    add(html,
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'\">\n"
        "<title>Clarena: %s</title>\n",
        runs);
    g_string_append_printf(html, "<style>\n%s</style>\n</head>\n<body>\n",
                           (const char *) g_bytes_get_data(style, NULL));
    if (*notice)
        add(html, "<p class=\"alarm strong\">%s</p>\n", notice);
    /* Among many hosts the odd one is the answer, and the overviews follow their table. */
    if (analysis->host_scores->len > 0 || analysis->overviews->len == 0) {
        add(html, "<h1>%s</h1>\n", verdict);
    } else {
        add_overviews(html, analysis);
        add(html, "<p>%s</p>\n", verdict);
    }
    add(html, "<p class=\"dim\">Clarena · %s</p>\n", runs);
    g_string_append_printf(html, "<nav>%s</nav>\n%s</body>\n</html>\n", links->str, body->str);
    return g_string_free(html, FALSE);
}
