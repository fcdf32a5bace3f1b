#include "export/html.h"

#include "base/text.h"
#include "export/bug-report/privacy.h"
#include "export/picture.h"
#include "present/document/outline.h"
#include "present/text/caption.h"

#include <gio/gio.h>
#include <glib/gi18n.h>

/* With a @summary, it is folded away under that. */
static void add_table(GString *html, const char *summary, const ClaTable *table)
{
    static const char *const classes[] = {"number", "strong", "dim", "alarm",
                                          "good",   "marked", NULL};
    guint lines = cla_table_count_lines(table);

    if (summary)
        cla_text_add_markup(html, "<details><summary>%s</summary>", summary);
    cla_text_add_markup(html, "<div class=\"scroll\"><table>\n");
    for (guint line = 0; lines > 1 && line < lines; line++) {
        const char *tag = line ? "td" : "th";

        g_string_append(html, "<tr>");
        for (guint column = 0; column < table->columns; column++) {
            const ClaTableEntry *entry = cla_table_get(table, line, column);
            g_autofree char *class = cla_name_join_bits(classes, entry->style, " ");
            g_autofree char *text = cla_privacy_hide_homes(entry->text);

            cla_text_add_markup(html, "<%s class=\"%s\"><div>%s</div></%s>", tag, class, text, tag);
        }
        g_string_append(html, "</tr>\n");
    }
    g_string_append(html, "</table></div><ul>");
    for (char **note = table->notes; *note; note++) {
        g_autofree char *text = cla_privacy_hide_homes(*note);

        cla_text_add_markup(html, "<li>%s</li>", text);
    }
    g_string_append(html, summary ? "</ul></details>\n" : "</ul>\n");
}

static void add_paragraph(GString *html, const char *tag, const char *class, const char *text)
{
    g_autofree char *homeless = cla_privacy_hide_homes(text);

    cla_text_add_markup(html, "<%s class=\"%s\">%s</%s>\n", tag, class, homeless, tag);
}

/* As an image, since the ids in several inline SVG pictures would clash. */
static gboolean add_chart(GString *html, const ClaPanel *panel, GError **error)
{
    g_autoptr(GBytes) svg = cla_picture_render(panel, 1, CLA_PICTURE_SVG, error);

    if (!svg)
        return FALSE;

    g_autofree char *data = g_base64_encode(g_bytes_get_data(svg, NULL), g_bytes_get_size(svg));
    cla_text_add_markup(html, "<img alt=\"%s\" src=\"data:image/svg+xml;base64,%s\">\n",
                        panel->blocks->text, data);
    return TRUE;
}

static gboolean add_contents(GString *html, const ClaAnalysis *analysis, const ClaSection *section,
                             GError **error)
{
    for (guint i = 0; i < section->findings->len; i++) {
        const ClaFinding *finding = &g_array_index(section->findings, ClaFinding, i);
        gboolean strong = finding->advice || section->depth == CLA_DEPTH_NOTICE;
        g_autofree char *class =
            g_strconcat(cla_severity_names[finding->severity], strong ? " strong" : "", NULL);

        add_paragraph(html, "p", class, finding->text);
    }
    for (guint i = 0; i < section->blocks->len; i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);

        if (block->kind == CLA_BLOCK_TABLE)
            add_table(html, block->text, block->table);
        else if (block->kind == CLA_BLOCK_ITEM || block->kind == CLA_BLOCK_CODE)
            add_paragraph(html, block->kind == CLA_BLOCK_CODE ? "pre" : "p", "", block->text);
        else if (!add_chart(html,
                            &(ClaPanel){analysis, CLA_PANEL_BLOCK, section, block, .count = 1},
                            error))
            return FALSE;
        if (block->kind == CLA_BLOCK_CARD)
            add_table(html, _("Table"), block->table);
    }
    return TRUE;
}

/* The answers come before the @links to the rest. */
static gboolean add_sections(const ClaDocument *document, GString *answers, GString *links,
                             GString *rest, GError **error)
{
    for (guint i = 0; i < document->sections->len; i++) {
        const ClaSection *section = document->sections->pdata[i];
        gboolean answer = section->depth <= CLA_DEPTH_ANSWERS;

        if (*section->title && answer) {
            cla_text_add_markup(answers, "<h1>%s</h1>\n", section->title);
        } else if (*section->title) {
            cla_text_add_markup(links, "<a href=\"#s%u\">%s</a>", i, section->title);
            cla_text_add_markup(rest, "<h2 id=\"s%u\">%s</h2>\n", i, section->title);
        }
        if (!add_contents(answer ? answers : rest, document->analysis, section, error))
            return FALSE;
    }
    return TRUE;
}

char *cla_html_format(ClaAnalysis *analysis, GError **error)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    g_autoptr(GBytes) style = g_resources_lookup_data("/io/github/clarena/export/report.css",
                                                      G_RESOURCE_LOOKUP_FLAGS_NONE, NULL);
    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_APPENDIX, NULL);
    g_autofree char *runs = cla_caption_runs(analysis);
    g_autoptr(GString) body = g_string_new(NULL);
    g_autoptr(GString) links = g_string_new(NULL);
    g_autoptr(GString) answers = g_string_new(NULL);

    if (!add_sections(document, answers, links, body, error))
        return NULL;

    GString *html = g_string_new(NULL);

    /* Translators: the code of your language, for a web page. */
    cla_text_add_markup(html,
                        "<!DOCTYPE html>\n<html lang=\"%s\">\n<head>\n<meta charset=\"utf-8\">\n",
                        C_("language", "en"));
    cla_text_add_markup(
        html,
        "<meta name=\"viewport\" content=\"width=device-width\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'\">\n"
        "<title>Clarena: %s</title>\n",
        runs);
    g_string_append_printf(html, "<style>\n%s</style>\n</head>\n<body>\n",
                           (const char *) g_bytes_get_data(style, NULL));
    g_string_append(html, answers->str);
    cla_text_add_markup(html, "<p class=\"dim\">Clarena · %s</p>\n", runs);
    g_string_append_printf(html, "<nav>%s</nav>\n%s</body>\n</html>\n", links->str, body->str);
    return g_string_free(html, FALSE);
}
