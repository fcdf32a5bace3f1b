#include "present/table/highlights.h"

#include "base/text.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

/* With more contexts than these, a terminal has no room for the intervals, or for the ratios. */
#define MOST_WITH_INTERVALS 3
#define MOST_WITH_RATIOS 2

static void add_entry(ClaTable *table, const ClaCardLine *line, guint index)
{
    const ClaCardEntry *entry = cla_card_entry(line, index);
    guint count = line->entries->len;
    g_autofree char *ratio = cla_ratio_format(entry->speed);
    gboolean bare = !entry->row && entry->speed > 0 && count > MOST_WITH_INTERVALS;
    GString *text = g_string_new(bare ? ratio : entry->text);

    if (*entry->remark)
        g_string_append_printf(text, " · %s", entry->remark);
    if (entry->row && entry->speed > 0 && index != line->best && count <= MOST_WITH_RATIOS) {
        g_string_append_printf(text, " · %s", ratio);
        cla_table_add_note(table, "×", _("The speed against the fastest."));
    }
    cla_table_take(table, entry->style, g_string_free(text, FALSE))->row = entry->row;
}

ClaTable *cla_table_of_highlights(const ClaCard *card)
{
    ClaTable *table = cla_table_new();
    gboolean alone = card->contexts->len == 1;
    gboolean judged = FALSE;

    for (guint i = 0; i < card->lines->len; i++)
        judged |= cla_card_line(card, i)->yardstick != NULL;
    table->keys = 1;
    cla_table_add_column(table, CLA_STYLE_PLAIN, "");
    for (char **heading = card->headings; *heading; heading++)
        cla_table_add_column(table, CLA_STYLE_PLAIN, alone ? _("Measured") : *heading);
    if (judged)
        cla_table_add_column(table, CLA_STYLE_PLAIN,
                             cla_card_is_on_paper(card) ? _("On paper") : _("Expected"));
    if (alone)
        cla_table_add_column(table, CLA_STYLE_PLAIN, _("Benchmark"));
    if (*card->facts)
        cla_text_append(&table->notes, card->facts);
    for (guint i = 0; i < card->lines->len; i++) {
        const ClaCardLine *line = cla_card_line(card, i);

        cla_table_add(table, CLA_STYLE_PLAIN, line->name);
        for (guint j = 0; j < line->entries->len; j++)
            add_entry(table, line, j);
        if (judged)
            cla_table_add(table, CLA_STYLE_PLAIN, line->yardstick ? line->yardstick : "");
        if (alone)
            cla_table_add(table, CLA_STYLE_DIM, line->source);
        if (!cla_card_entry(line, line->best)->row)
            cla_table_add_note(table, line->name, line->source);
    }
    return table;
}
