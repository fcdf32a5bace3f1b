#include "export/markdown.h"

#include "export/bug-report/privacy.h"
#include "present/document/outline.h"
#include "present/text/caption.h"

#include <string.h>

void cla_markdown_add_plain(GString *markdown, const char *text)
{
    for (const char *p = text; *p; p++) {
        if (*p == '<' || *p == '>' || *p == '&' || *p == '@')
            g_string_append_printf(markdown, "&#%d;", *p);
        else if (strchr("\\`*|#~$", *p) || (*p == ']' && p[1] && strchr("([:", p[1])) ||
                 (*p == '_' && !(p > text && g_ascii_isalnum(p[-1]) && g_ascii_isalnum(p[1]))))
            g_string_append_printf(markdown, "\\%c", *p);
        else
            g_string_append_c(markdown, *p);
    }
}

static void add_wrapped(GString *markdown, const char *before, const char *text, const char *after)
{
    g_autofree char *homeless = cla_privacy_hide_homes(text);

    g_string_append(markdown, before);
    cla_markdown_add_plain(markdown, homeless);
    g_string_append(markdown, after);
}

static void add_table(GString *markdown, const ClaTable *table)
{
    guint lines = cla_table_count_lines(table);

    for (guint line = 0; lines > 1 && line < lines; line++) {
        for (guint column = 0; column < table->columns; column++) {
            const ClaTableEntry *entry = cla_table_get(table, line, column);
            gboolean strong = *entry->text && (entry->style & (CLA_STYLE_STRONG | CLA_STYLE_ALARM));
            const char *opening =
                entry->row && (entry->style & CLA_STYLE_ALARM) ? "| **✕ " : "| **";

            add_wrapped(markdown, strong ? opening : "| ", entry->text, strong ? "** " : " ");
        }
        g_string_append(markdown, "|\n");
        for (guint column = 0; line == 0 && column < table->columns; column++)
            g_string_append(markdown, cla_table_get(table, 0, column)->style & CLA_STYLE_NUMBER
                                          ? "|--:"
                                          : "|---");
        g_string_append(markdown, line == 0 ? "|\n" : "");
    }
    for (char **note = table->notes; *note; note++)
        add_wrapped(markdown, note == table->notes && lines > 1 ? "\n- " : "- ", *note, "\n");
}

char *cla_markdown_format_table(const ClaTable *table)
{
    g_return_val_if_fail(table != NULL, NULL);

    GString *markdown = g_string_new(NULL);

    add_table(markdown, table);
    return g_string_free(markdown, FALSE);
}

static void add_code(GString *markdown, const char *code)
{
    g_auto(GStrv) lines = g_strsplit(code, "\n", -1);

    /* The comment ends a list, of which the code would otherwise be a part. */
    g_string_append(markdown, "\n[//]: #\n\n");
    for (char **line = lines; *line; line++)
        g_string_append_printf(markdown, "    %s\n", *line);
}

/* Of a cluster or of several runs, the table of results has the figures of the devices' summaries.
 */
static guint count_blocks(const ClaSection *section)
{
    gboolean cluster =
        section->analysis->host_scores->len > 0 || section->analysis->selection.shown;

    return (cluster || section->analysis->runs->len > 1) && section->depth == CLA_DEPTH_DEVICES
               ? 0
               : section->blocks->len;
}

static void add_section(GString *markdown, const ClaSection *section)
{
    if (section->findings->len + count_blocks(section) == 0)
        return;
    if (*section->title)
        add_wrapped(markdown, "### ", section->title, "\n\n");
    for (guint i = 0; i < section->findings->len; i++) {
        gboolean notice = section->depth == CLA_DEPTH_NOTICE;

        add_wrapped(markdown, notice ? "**" : "- ",
                    g_array_index(section->findings, ClaFinding, i).text, notice ? "**\n" : "\n");
    }
    for (guint i = 0; i < count_blocks(section); i++) {
        const ClaBlock *block = &g_array_index(section->blocks, ClaBlock, i);

        if (block->kind == CLA_BLOCK_ITEM) {
            add_wrapped(markdown, "- ", block->text, "\n");
        } else if (block->kind == CLA_BLOCK_CODE) {
            add_code(markdown, block->text);
        } else if (block->table) {
            if (markdown->len > 0 && !g_str_has_suffix(markdown->str, "\n\n"))
                g_string_append_c(markdown, '\n');
            add_table(markdown, block->table);
        }
    }
    g_string_append_c(markdown, '\n');
}

char *cla_markdown_format(ClaAnalysis *analysis)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_RESULTS, NULL);
    g_autofree char *runs = cla_caption_runs(analysis);
    GString *markdown = g_string_new(NULL);

    for (guint i = 0; i < document->sections->len; i++)
        add_section(markdown, document->sections->pdata[i]);
    add_wrapped(markdown, "Clarena: ", runs, "\n");
    return g_string_free(markdown, FALSE);
}
