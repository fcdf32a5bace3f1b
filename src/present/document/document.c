#include "present/document/document.h"

#include "base/text.h"
#include "present/table/highlights.h"

const char *const cla_severity_names[] = {"good", "note", "warning", "problem", NULL};

static void clear_finding(gpointer data)
{
    g_free(((ClaFinding *) data)->text);
    g_free(((ClaFinding *) data)->cure);
}

static void clear_block(gpointer data)
{
    ClaBlock *block = data;

    g_free(block->text);
    g_clear_pointer(&block->table, cla_table_free);
    if (block->kind == CLA_BLOCK_CARD)
        cla_card_free((ClaCard *) block->subject);
}

static void free_section(gpointer data)
{
    ClaSection *section = data;

    cla_analysis_set(&section->analysis, NULL);
    g_free(section->title);
    g_array_unref(section->findings);
    g_array_unref(section->blocks);
    g_free(section);
}

ClaDocument *cla_document_new(ClaAnalysis *analysis, ClaDepth depth, const char *path)
{
    ClaDocument *document = g_atomic_rc_box_new0(ClaDocument);

    cla_analysis_set(&document->analysis, analysis);
    document->depth = depth;
    document->path = g_strdup(path);
    document->sections = g_ptr_array_new_with_free_func(free_section);
    return document;
}

static void clear(gpointer data)
{
    ClaDocument *document = data;

    g_ptr_array_unref(document->sections);
    g_free(document->path);
    cla_analysis_set(&document->analysis, NULL);
}

void cla_document_unref(ClaDocument *document)
{
    g_atomic_rc_box_release_full(document, clear);
}

void cla_document_set(ClaDocument **field, ClaDocument *document)
{
    if (document)
        g_atomic_rc_box_acquire(document);
    g_clear_pointer(field, cla_document_unref);
    *field = document;
}

ClaSection *cla_document_begin(ClaDocument *document, ClaDepth depth, const char *title)
{
    if (depth > document->depth)
        return NULL;

    ClaSection *section = g_new(ClaSection, 1);

    *section = (ClaSection){depth, g_strdup(title),
                            .findings = g_array_new(FALSE, FALSE, sizeof(ClaFinding)),
                            .blocks = g_array_new(FALSE, FALSE, sizeof(ClaBlock))};
    cla_analysis_set(&section->analysis, document->analysis);
    g_array_set_clear_func(section->findings, clear_finding);
    g_array_set_clear_func(section->blocks, clear_block);
    g_ptr_array_add(document->sections, section);
    return section;
}

static ClaSection *last_section(const ClaDocument *document)
{
    return document->sections->pdata[document->sections->len - 1];
}

ClaFinding *cla_document_add_finding(ClaDocument *document, ClaSeverity severity,
                                     const char *format, ...)
{
    GArray *findings = last_section(document)->findings;
    ClaFinding finding = {severity,
                          severity == CLA_SEVERITY_PROBLEM ? CLA_EFFECT_FAILED : CLA_EFFECT_NONE,
                          .context = ""};
    va_list arguments;

    va_start(arguments, format);
    finding.text = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_array_append_val(findings, finding);
    return &g_array_index(findings, ClaFinding, findings->len - 1);
}

void cla_document_add_block(ClaDocument *document, ClaBlockKind kind, char *text,
                            gconstpointer subject)
{
    g_array_append_vals(last_section(document)->blocks, &(ClaBlock){kind, text, NULL, subject}, 1);
}

void cla_document_add_item(ClaDocument *document, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    cla_document_add_block(document, CLA_BLOCK_ITEM, g_strdup_vprintf(format, arguments), NULL);
    va_end(arguments);
}

void cla_document_add_table(ClaDocument *document, ClaTable *table, const char *fold)
{
    if (cla_table_count_lines(table) == 1 && !*table->notes) {
        cla_table_free(table);
        return;
    }
    g_array_append_vals(last_section(document)->blocks,
                        &(ClaBlock){CLA_BLOCK_TABLE, g_strdup(fold), table, NULL}, 1);
}

void cla_document_add_card(ClaDocument *document, ClaCard *card)
{
    const ClaSection *section = last_section(document);
    ClaBlock block = {CLA_BLOCK_CARD, g_strdup(section->title), cla_table_of_highlights(card),
                      card};

    g_array_append_val(section->blocks, block);
}

const ClaCard *cla_section_find_card(const ClaSection *section)
{
    for (guint i = 0; i < section->blocks->len; i++)
        if (g_array_index(section->blocks, ClaBlock, i).kind == CLA_BLOCK_CARD)
            return g_array_index(section->blocks, ClaBlock, i).subject;
    return NULL;
}

gboolean cla_document_can_be_posted(const ClaDocument *document)
{
    for (guint i = 0; i < document->sections->len; i++)
        if (cla_section_find_card(document->sections->pdata[i]))
            return TRUE;
    return document->analysis->stress_results->len > 0;
}

static int compare_depths(gconstpointer a, gconstpointer b)
{
    return (int) (*(ClaSection *const *) a)->depth - (int) (*(ClaSection *const *) b)->depth;
}

void cla_document_finish(ClaDocument *document)
{
    for (guint i = document->sections->len; i-- > 0;) {
        const ClaSection *section = document->sections->pdata[i];

        if (section->findings->len + section->blocks->len == 0)
            g_ptr_array_remove_index(document->sections, i);
    }
    g_ptr_array_sort(document->sections, compare_depths);
}

GPtrArray *cla_document_list_findings(const ClaDocument *document)
{
    GPtrArray *all = g_ptr_array_new();

    for (guint i = 0; i < document->sections->len; i++) {
        GArray *findings = ((const ClaSection *) document->sections->pdata[i])->findings;

        for (guint j = 0; j < findings->len; j++)
            g_ptr_array_add(all, &g_array_index(findings, ClaFinding, j));
    }
    return all;
}

ClaEffect cla_document_get_effect(const ClaDocument *document)
{
    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    ClaEffect effect = CLA_EFFECT_NONE;

    for (guint i = 0; i < findings->len; i++)
        effect = MAX(effect, ((const ClaFinding *) findings->pdata[i])->effect);
    return effect;
}

gboolean cla_document_has_problem(const ClaDocument *document)
{
    g_autoptr(GPtrArray) findings = document ? cla_document_list_findings(document) : NULL;

    for (guint i = 0; findings && i < findings->len; i++)
        if (((const ClaFinding *) findings->pdata[i])->severity == CLA_SEVERITY_PROBLEM)
            return TRUE;
    return FALSE;
}

char *cla_document_summarise(const ClaDocument *document, ClaDepth first, ClaDepth last)
{
    gboolean several = document->analysis->overviews->len > 1;
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < document->sections->len; i++) {
        const ClaSection *section = document->sections->pdata[i];

        if (section->depth < first || section->depth > last)
            continue;
        if (several && *section->title && section->findings->len > 0)
            cla_text_add_sentence(text, "%s:", section->title);
        for (guint j = 0; j < section->findings->len; j++)
            cla_text_add_sentence(text, "%s", g_array_index(section->findings, ClaFinding, j).text);
    }
    return g_string_free(text, FALSE);
}
