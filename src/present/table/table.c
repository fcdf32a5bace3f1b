#include "present/table/table.h"

#include "base/text.h"

#include <glib/gi18n.h>

#include <string.h>

static void clear_entry(gpointer entry)
{
    g_free(((ClaTableEntry *) entry)->text);
}

ClaTable *cla_table_new(void)
{
    ClaTable table = {.entries = g_array_new(FALSE, FALSE, sizeof(ClaTableEntry)),
                      .notes = g_new0(char *, 1)};

    g_array_set_clear_func(table.entries, clear_entry);
    return g_memdup2(&table, sizeof table);
}

void cla_table_free(ClaTable *table)
{
    g_array_unref(table->entries);
    g_strfreev(table->notes);
    g_free(table);
}

void cla_table_add_column(ClaTable *table, guint style, const char *heading)
{
    table->columns++;
    cla_table_add(table, style, heading);
}

void cla_table_add_context_columns(ClaTable *table, const ClaSystem *system,
                                   const GPtrArray *contexts)
{
    for (guint i = 0; i < contexts->len; i++) {
        g_autofree char *name = cla_system_name_context(system, contexts->pdata[i]);

        cla_table_add_column(table, CLA_STYLE_PLAIN, name);
    }
}

void cla_table_add(ClaTable *table, guint style, const char *text)
{
    cla_table_take(table, style, g_strdup(text));
}

ClaTableEntry *cla_table_take(ClaTable *table, guint style, char *text)
{
    GArray *entries = table->entries;

    if (entries->len >= table->columns)
        style |= cla_table_get(table, 0, entries->len % table->columns)->style & CLA_STYLE_NUMBER;
    g_array_append_vals(entries, &(ClaTableEntry){text, style, NULL, 0}, 1);
    return &g_array_index(entries, ClaTableEntry, entries->len - 1);
}

void cla_table_add_note(ClaTable *table, const char *subject, const char *text)
{
    g_autofree char *note = g_strdup_printf("%s: %s", subject, text);

    if (*text)
        cla_text_append_once(&table->notes, note);
}

const char *cla_table_name_lead(ClaTable *table, gboolean close)
{
    if (!close)
        return _("wins");
    cla_table_add_note(table, _("leads"),
                       _("Between it and the next it is too close to call. More rounds, as in the "
                         "standard preset, may tell them apart."));
    return _("leads");
}

guint cla_table_count_lines(const ClaTable *table)
{
    return table->entries->len / table->columns;
}

const ClaTableEntry *cla_table_get(const ClaTable *table, guint line, guint column)
{
    return &g_array_index(table->entries, ClaTableEntry, line * table->columns + column);
}

/* So that "work group" finds CL_DEVICE_MAX_WORK_GROUP_SIZE. */
static char *fold(const char *text)
{
    return g_strdelimit(g_utf8_casefold(text, -1), "_-", ' ');
}

void cla_table_filter(ClaTable *table, const char *wanted, guint style)
{
    g_autofree char *needle = g_strstrip(fold(wanted));

    for (guint line = cla_table_count_lines(table); line-- > 1;) {
        gboolean found = FALSE;
        gboolean styled = FALSE;

        for (guint column = 0; column < table->columns; column++) {
            const ClaTableEntry *entry = cla_table_get(table, line, column);
            g_autofree char *text = fold(entry->text);

            found |= strstr(text, needle) != NULL;
            styled |= (entry->style & style) == style;
        }
        if (!found || !styled)
            g_array_remove_range(table->entries, line * table->columns, table->columns);
    }
}

ClaTable *cla_table_abridge(const ClaTable *table, guint most)
{
    ClaTable *copy = cla_table_new();
    guint lines = cla_table_count_lines(table) - 1;
    guint notes = g_strv_length(table->notes);

    copy->columns = table->columns;
    copy->keys = table->keys;
    for (guint i = 0; i < (MIN(lines, most) + 1) * table->columns; i++) {
        const ClaTableEntry *entry = &g_array_index(table->entries, ClaTableEntry, i);
        ClaTableEntry *twin = cla_table_take(copy, entry->style, g_strdup(entry->text));

        twin->row = entry->row;
        twin->share = entry->share;
    }
    if (lines > most) {
        g_autofree char *rest = g_strdup_printf(
            ngettext("And %u more line.", "And %u more lines.", lines - most), lines - most);

        cla_text_append(&copy->notes, rest);
    }
    for (guint i = 0; i < MIN(notes, most); i++)
        cla_text_append(&copy->notes, table->notes[i]);
    return copy;
}
