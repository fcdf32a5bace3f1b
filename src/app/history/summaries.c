#include "app/history/summaries.h"

#include "app/background.h"
#include "app/widgets/widgets.h"
#include "engine/storage/run-reader.h"

/* A batch ends after this long, so that a run that begins is not disturbed by it. */
#define BATCH_SECONDS 0.4

struct _ClaSummaries {
    GObject parent;
    GHashTable *known; /* from what identifies an entry to its summary */
    gboolean reading;
};

G_DEFINE_FINAL_TYPE(ClaSummaries, cla_summaries, G_TYPE_OBJECT)

static char *identify(const ClaHistoryEntry *entry)
{
    return g_strjoin(" ", entry->stamp, entry->path, NULL);
}

const ClaRunSummary *cla_summaries_get(ClaSummaries *self, const ClaHistoryEntry *entry)
{
    g_return_val_if_fail(CLA_IS_SUMMARIES(self), NULL);

    g_autofree char *key = identify(entry);

    return g_hash_table_lookup(self->known, key);
}

static void read_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    const GPtrArray *entries = data;
    GPtrArray *summaries = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(GTimer) timer = g_timer_new();

    do {
        const ClaHistoryEntry *entry = entries->pdata[summaries->len];
        g_autoptr(GError) damage = NULL;
        g_autoptr(ClaRun) run = cla_run_reader_read(entry->path, &damage, NULL);

        g_ptr_array_add(summaries, run ? cla_run_summary_of(run) : cla_run_summary_new());
    } while (summaries->len < entries->len && g_timer_elapsed(timer, NULL) < BATCH_SECONDS);
    g_task_return_pointer(task, summaries, (GDestroyNotify) g_ptr_array_unref);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer entries)
{
    ClaSummaries *self = CLA_SUMMARIES(source);
    g_autoptr(GPtrArray) summaries = g_task_propagate_pointer(G_TASK(result), NULL);

    for (guint i = 0; i < summaries->len; i++)
        g_hash_table_insert(self->known, identify(((GPtrArray *) entries)->pdata[i]),
                            cla_record_ref(summaries->pdata[i]));
    self->reading = FALSE;
    g_signal_emit_by_name(self, "changed");
}

void cla_summaries_read_some(ClaSummaries *self, const GPtrArray *entries)
{
    g_return_if_fail(CLA_IS_SUMMARIES(self));

    g_autoptr(GPtrArray) lacking = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; !self->reading && i < entries->len; i++)
        if (!cla_summaries_get(self, entries->pdata[i]))
            g_ptr_array_add(lacking, cla_record_ref(entries->pdata[i]));
    if (lacking->len == 0)
        return;
    self->reading = TRUE;
    cla_background_run_nicely(self, read_in_thread, g_steal_pointer(&lacking),
                              (GDestroyNotify) g_ptr_array_unref, on_read);
}

static void finalize(GObject *object)
{
    g_hash_table_unref(CLA_SUMMARIES(object)->known);
    G_OBJECT_CLASS(cla_summaries_parent_class)->finalize(object);
}

static void cla_summaries_class_init(ClaSummariesClass *class)
{
    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
}

static void cla_summaries_init(ClaSummaries *self)
{
    self->known = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, cla_record_unref);
}
