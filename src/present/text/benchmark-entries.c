#include "present/text/benchmark-entries.h"

#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

static void clear_entry(gpointer data)
{
    ClaBenchmarkEntry *entry = data;

    g_ptr_array_unref(entry->groups);
    g_free(entry->title);
    g_free(entry->figure);
}

static gboolean is_users(const ClaResultGroup *group)
{
    return g_str_equal(group->benchmark->name, CLA_BENCHMARK_KERNEL);
}

static gboolean belong_together(const ClaResultGroup *a, const ClaResultGroup *b)
{
    return !is_users(a) && (g_str_equal(a->benchmark->name, b->benchmark->name) ||
                            (*a->benchmark->format && *b->benchmark->format));
}

/* NULL if none has a figure. */
static const ClaRow *find_best(const ClaResultGroup *group)
{
    g_autoptr(GPtrArray) rows = cla_result_group_headline_rows(group);
    const ClaRow *best = NULL;

    for (guint i = 0; i < rows->len; i++)
        if (cla_row_is_credible(rows->pdata[i]) && (!best || cla_row_beats(rows->pdata[i], best)))
            best = rows->pdata[i];
    return best;
}

static int rate(const ClaResultGroup *group)
{
    return 2 * (find_best(group) != NULL) + (group->precision == CLA_PRECISION_FP32) +
           g_str_equal(group->case_name, CLA_CASE_LINK);
}

static void finish(ClaBenchmarkEntry *entry)
{
    for (guint i = 0; i < entry->groups->len; i++) {
        const ClaResultGroup *group = entry->groups->pdata[i];

        entry->usual = !entry->usual || rate(group) > rate(entry->usual) ? group : entry->usual;
        for (guint j = 0; j < group->rows->len; j++)
            entry->failed |=
                cla_status_is_misbehaviour(((const ClaRow *) group->rows->pdata[j])->status);
    }

    const ClaBenchmarkInfo *benchmark = entry->usual->benchmark;
    const ClaRow *best = find_best(entry->usual);
    const char *title =
        *benchmark->format ? _("Sparse matrix times vector") : cla_text_translate(benchmark->title);

    entry->title = g_strdup(is_users(entry->usual) ? entry->usual->case_name : title);
    entry->figure = best ? cla_caption_quantity(best->value, benchmark->unit) : g_strdup("");
}

GArray *cla_benchmark_entries_new(const GPtrArray *groups)
{
    g_return_val_if_fail(groups != NULL, NULL);

    GArray *entries = g_array_new(FALSE, FALSE, sizeof(ClaBenchmarkEntry));
    GPtrArray *open = NULL;

    g_array_set_clear_func(entries, clear_entry);
    for (guint i = 0; i < groups->len; i++) {
        if (!open || !belong_together(open->pdata[0], groups->pdata[i])) {
            open = g_ptr_array_new();
            g_array_append_vals(entries, &(ClaBenchmarkEntry){.groups = open}, 1);
        }
        g_ptr_array_add(open, groups->pdata[i]);
    }
    for (guint i = 0; i < entries->len; i++)
        finish(&g_array_index(entries, ClaBenchmarkEntry, i));
    return entries;
}

char *cla_benchmark_entry_name_group(const ClaResultGroup *group)
{
    const char *parts[] = {group->benchmark->format, group->case_name,
                           cla_precision_names[group->precision]};
    GString *name = g_string_new(NULL);

    for (guint i = 0; i < G_N_ELEMENTS(parts); i++)
        if (*parts[i])
            g_string_append_printf(name, "%s%s", name->len ? ", " : "", parts[i]);
    return g_string_free(name, FALSE);
}
