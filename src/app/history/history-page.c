#include "app/history/history-page.h"

#include "app/background.h"
#include "app/history/history-row.h"
#include "app/history/summaries.h"
#include "app/history/trend-view.h"
#include "app/settings.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

/* The newest runs show while the others are still being read. */
#define FIRST_BATCH 40
#define LATER_BATCH 400
#define UNDO_SECONDS 10

/* A list view builds widgets for about this many rows, which is too much for one turn of the main
 * loop. So up to there, rows are added a few at a time. */
#define BUILT_ROWS 256
#define ROWS_AT_ONCE 12
#define MAX_NAME 200

#define ENTRY_KEY "entry"

struct _ClaHistoryPage {
    AdwBin parent;
    GtkEditable *search;
    GtkButton *compare;
    GtkStack *stack;
    GtkListView *list;
    ClaTrendView *trend;

    const ClaRunState *state;
    ClaSummaries *summaries;
    GPtrArray *runs;      /* of ClaHistoryEntry */
    GListStore *shown;    /* objects that each hold one of those, under ENTRY_KEY */
    GHashTable *selected; /* these two are sets of paths */
    GHashTable *deleting; /* to be deleted once that can no longer be undone */
    AdwToast *undo;
    char *renaming; /* a path */
    guint filling;  /* the source that adds the next rows */
    gboolean reading;
    gboolean outdated; /* what is being read may be so already */
};

G_DEFINE_FINAL_TYPE(ClaHistoryPage, cla_history_page, ADW_TYPE_BIN)

typedef struct {
    GPtrArray *known;
    gboolean whole;
} Reading;

static void refresh(ClaHistoryPage *self);
static void show_runs(ClaHistoryPage *self);

static void show_selection(ClaHistoryPage *self)
{
    guint count = g_hash_table_size(self->selected);
    g_autofree char *label =
        g_strdup_printf(ngettext("Compare %u Run", "Compare %u Runs", count), count);

    gtk_button_set_label(self->compare, count > 1 ? label : _("Compare"));
    gtk_widget_set_sensitive(GTK_WIDGET(self->compare), count > 1);
}

static gboolean matches(const ClaHistoryEntry *stored, char *const *words)
{
    g_autofree char *text =
        g_strjoin(" ", stored->name, stored->date, stored->summary, stored->contents, NULL);
    g_autofree char *folded = g_utf8_casefold(text, -1);

    for (; *words; words++)
        if (!strstr(folded, *words))
            return FALSE;
    return TRUE;
}

static gconstpointer get_shown(ClaHistoryPage *self, guint position)
{
    g_autoptr(GObject) item = g_list_model_get_item(G_LIST_MODEL(self->shown), position);

    return g_object_get_data(item, ENTRY_KEY);
}

/* Reading would disturb a run. */
static void show_summaries(ClaHistoryPage *self)
{
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    g_autoptr(GPtrArray) summaries = g_ptr_array_new_with_free_func(cla_record_unref);

    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    for (guint i = 0; i < g_list_model_get_n_items(G_LIST_MODEL(self->shown)); i++)
        g_ptr_array_add(entries, (gpointer) get_shown(self, i));
    if (self->state->phase != CLA_PHASE_RUNNING)
        cla_summaries_read_some(self->summaries, entries);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self->trend)))
        return;
    for (guint i = entries->len; i-- > 0;) {
        const ClaRunSummary *summary = cla_summaries_get(self->summaries, entries->pdata[i]);

        if (summary)
            g_ptr_array_add(summaries, cla_record_ref(summary));
    }
    cla_trend_view_set(self->trend, summaries, entries->len - summaries->len);
}

static gboolean show_more_runs(gpointer self)
{
    CLA_HISTORY_PAGE(self)->filling = 0;
    if (gtk_widget_get_root(self))
        show_runs(self);
    return G_SOURCE_REMOVE;
}

/* Only the stretch that has changed is replaced, so the list stays where it is scrolled to. */
static void show_runs(ClaHistoryPage *self)
{
    g_autoptr(GPtrArray) shown = g_ptr_array_new();
    g_autoptr(GPtrArray) added = g_ptr_array_new_with_free_func(g_object_unref);
    guint old = g_list_model_get_n_items(G_LIST_MODEL(self->shown));
    g_autofree char *wanted = g_utf8_casefold(gtk_editable_get_text(self->search), -1);
    g_auto(GStrv) words = g_strsplit(wanted, " ", -1);
    guint start = 0;
    guint end = 0;

    for (guint i = 0; i < self->runs->len; i++) {
        const ClaHistoryEntry *stored = self->runs->pdata[i];

        if (!g_hash_table_contains(self->deleting, stored->path) &&
            (!*wanted || matches(stored, words)))
            g_ptr_array_add(shown, self->runs->pdata[i]);
    }
    while (start < MIN(old, shown->len) && get_shown(self, start) == shown->pdata[start])
        start++;
    while (start + end < MIN(old, shown->len) &&
           get_shown(self, old - 1 - end) == shown->pdata[shown->len - 1 - end])
        end++;
    if (start < BUILT_ROWS && shown->len - end - start > ROWS_AT_ONCE) {
        end = 0;
        g_ptr_array_set_size(shown, (int) start + ROWS_AT_ONCE);
        if (!self->filling)
            self->filling =
                g_idle_add_full(G_PRIORITY_LOW, show_more_runs, g_object_ref(self), g_object_unref);
    }
    for (guint i = start; i < shown->len - end; i++) {
        GObject *item = g_object_new(G_TYPE_OBJECT, NULL);

        g_object_set_data_full(item, ENTRY_KEY, cla_record_ref(shown->pdata[i]), cla_record_unref);
        g_ptr_array_add(added, item);
    }
    g_list_store_splice(self->shown, start, old - start - end, added->pdata, added->len);
    if (shown->len > 0)
        gtk_stack_set_visible_child_name(self->stack, "list");
    else
        gtk_stack_set_visible_child_name(self->stack, *wanted ? "no-match" : "empty");
    show_selection(self);
    if (!self->filling)
        show_summaries(self);
}

static void read_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                           G_GNUC_UNUSED GCancellable *cancellable)
{
    Reading *reading = data;

    g_task_return_pointer(task,
                          cla_history_list(reading->known,
                                           reading->known->len ? LATER_BATCH : FIRST_BATCH,
                                           &reading->whole),
                          (GDestroyNotify) g_ptr_array_unref);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    ClaHistoryPage *self = CLA_HISTORY_PAGE(source);

    g_ptr_array_unref(((Reading *) data)->known);
    g_ptr_array_unref(self->runs);
    self->runs = g_task_propagate_pointer(G_TASK(result), NULL);
    self->reading = FALSE;
    if (!gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    show_runs(self);
    if (self->outdated || !((Reading *) data)->whole)
        refresh(self);
}

static void refresh(ClaHistoryPage *self)
{
    self->outdated = self->reading;
    if (self->reading || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->reading = TRUE;
    cla_background_run_nicely(
        self, read_in_thread,
        g_memdup2(&(Reading){.known = g_ptr_array_ref(self->runs)}, sizeof(Reading)), g_free,
        on_read);
}

static void undo_deleting(ClaHistoryPage *self)
{
    g_hash_table_remove_all(self->deleting);
    show_runs(self);
}

void cla_history_page_undelete(ClaHistoryPage *self, char *const *paths)
{
    g_return_if_fail(CLA_IS_HISTORY_PAGE(self));

    for (; *paths; paths++)
        g_hash_table_remove(self->deleting, *paths);
    if (self->undo && g_hash_table_size(self->deleting) == 0)
        adw_toast_dismiss(self->undo);
}

static gboolean has_path(gconstpointer stored, gconstpointer path)
{
    return g_str_equal(((const ClaHistoryEntry *) stored)->path, path);
}

static void delete_for_good(ClaHistoryPage *self)
{
    GPtrArray *left = cla_records_keep(self->runs);
    g_autofree char *baseline = cla_settings_get_path(CLA_BASELINE_SETTING);
    g_autoptr(GList) paths = g_hash_table_get_keys(self->deleting);
    g_autoptr(GError) error = NULL;
    guint index = 0;

    self->undo = NULL;
    for (const GList *path = paths; path; path = path->next) {
        if (!cla_history_delete(path->data, error ? NULL : &error))
            continue;
        if (g_ptr_array_find_with_equal_func(left, path->data, has_path, &index))
            g_ptr_array_remove_index(left, index);
        if (g_strcmp0(baseline, path->data) == 0)
            cla_settings_set_path(CLA_BASELINE_SETTING, NULL);
        g_signal_emit_by_name(self, "deleted", path->data);
    }
    g_ptr_array_unref(self->runs);
    self->runs = left;
    g_hash_table_remove_all(self->deleting);
    if (error && gtk_widget_get_realized(GTK_WIDGET(self)))
        cla_widgets_alert(self, _("Could Not Delete the Run"), error);
    refresh(self);
}

static void delete_run(ClaHistoryPage *self, const ClaHistoryEntry *stored)
{
    AdwToast *earlier = self->undo;

    g_hash_table_add(self->deleting, g_strdup(stored->path));
    g_hash_table_remove(self->selected, stored->path);
    if (earlier) {
        g_signal_handlers_disconnect_by_data(earlier, self);
        adw_toast_dismiss(earlier);
    }

    guint count = g_hash_table_size(self->deleting);

    self->undo =
        cla_widgets_toast(self, ngettext("%u run deleted", "%u runs deleted", count), count);
    g_object_set(self->undo, "button-label", _("_Undo"), "timeout", UNDO_SECONDS, NULL);
    g_signal_connect_object(self->undo, "button-clicked", G_CALLBACK(undo_deleting), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(self->undo, "dismissed", G_CALLBACK(delete_for_good), self,
                            G_CONNECT_SWAPPED);
    show_runs(self);
}

static void rename_run(gpointer data, const char *typed)
{
    ClaHistoryPage *self = data;
    g_autofree char *line = cla_text_line(typed);
    g_autofree char *name = cla_text_shorten(line, MAX_NAME);
    g_autoptr(GError) error = NULL;

    if (cla_history_rename(self->renaming, name, &error))
        g_signal_emit_by_name(self, "renamed", self->renaming, name);
    else
        cla_widgets_alert(self, _("Could Not Rename the Run"), error);
    refresh(self);
}

static void ask_for_name(ClaHistoryPage *self, const ClaHistoryEntry *stored)
{
    cla_text_set(&self->renaming, stored->path);
    cla_widgets_ask(self, _("Rename Run"), NULL, _("Name"), stored->name, _("_Rename"), rename_run);
}

static void on_action(ClaHistoryPage *self, ClaHistoryAction action, ClaHistoryRow *row)
{
    g_autoptr(ClaHistoryEntry) stored = cla_record_ref(cla_history_row_get(row));

    if (action == CLA_HISTORY_ACTION_OPEN)
        g_signal_emit_by_name(self, "open", (char *[]){stored->path, NULL});
    else if (action == CLA_HISTORY_ACTION_SELECT)
        g_hash_table_add(self->selected, g_strdup(stored->path));
    else if (action == CLA_HISTORY_ACTION_DESELECT)
        g_hash_table_remove(self->selected, stored->path);
    else if (action == CLA_HISTORY_ACTION_RENAME)
        ask_for_name(self, stored);
    else
        delete_run(self, stored);
    show_selection(self);
}

static void compare_selected(ClaHistoryPage *self)
{
    g_auto(GStrv) paths = g_new0(char *, 1);

    for (guint i = self->runs->len; i-- > 0;)
        if (g_hash_table_contains(self->selected, ((ClaHistoryEntry *) self->runs->pdata[i])->path))
            cla_text_append(&paths, ((ClaHistoryEntry *) self->runs->pdata[i])->path);
    g_signal_emit_by_name(self, "open", paths);
}

/* For the row that has the focus itself, and not in one of its buttons. */
static gboolean on_key(GtkWidget *self, guint key)
{
    GtkWidget *focus = gtk_root_get_focus(gtk_widget_get_root(self));
    GtkWidget *row = focus ? gtk_widget_get_first_child(focus) : NULL;

    return CLA_IS_HISTORY_ROW(row) && cla_history_row_take_key(CLA_HISTORY_ROW(row), key);
}

static void set_up_item(ClaHistoryPage *self, GtkListItem *item)
{
    GtkWidget *row = cla_history_row_new(self->summaries);

    g_signal_connect_swapped(row, "action", G_CALLBACK(on_action), self);
    gtk_list_item_set_activatable(item, FALSE);
    gtk_list_item_set_child(item, row);
}

static void bind_item(ClaHistoryPage *self, GtkListItem *item)
{
    const ClaHistoryEntry *stored = g_object_get_data(gtk_list_item_get_item(item), ENTRY_KEY);

    cla_history_row_set(CLA_HISTORY_ROW(gtk_list_item_get_child(item)), stored,
                        g_hash_table_contains(self->selected, stored->path));
}

void cla_history_page_observe(ClaHistoryPage *self, ClaRunController *controller)
{
    g_return_if_fail(CLA_IS_HISTORY_PAGE(self));

    self->state = cla_run_controller_get_state(controller);
    CLA_OBSERVE(controller, "run-ended", refresh, self);
    CLA_OBSERVE(self->summaries, "changed", show_summaries, self);
}

const ClaTrend *cla_history_page_get_trend(ClaHistoryPage *self)
{
    g_return_val_if_fail(CLA_IS_HISTORY_PAGE(self), NULL);

    return cla_trend_view_get_trend(self->trend);
}

static void announce(ClaHistoryPage *self)
{
    g_signal_emit_by_name(self, "changed");
}

void cla_history_page_focus_search(ClaHistoryPage *self)
{
    g_return_if_fail(CLA_IS_HISTORY_PAGE(self));

    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

static void finalize(GObject *object)
{
    ClaHistoryPage *self = CLA_HISTORY_PAGE(object);

    g_ptr_array_unref(self->runs);
    g_hash_table_unref(self->selected);
    g_hash_table_unref(self->deleting);
    g_free(self->renaming);
    g_object_unref(self->summaries);
    G_OBJECT_CLASS(cla_history_page_parent_class)->finalize(object);
}

static void cla_history_page_class_init(ClaHistoryPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
    g_signal_new("open", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRV);
    g_signal_new("renamed", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_STRING);
    g_signal_new("deleted", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_STRING);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("history/history-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryPage, search);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryPage, compare);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryPage, list);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryPage, trend);
    gtk_widget_class_bind_template_callback(widget_class, show_summaries);
    gtk_widget_class_bind_template_callback(widget_class, show_runs);
    gtk_widget_class_bind_template_callback(widget_class, compare_selected);
    gtk_widget_class_bind_template_callback(widget_class, set_up_item);
    gtk_widget_class_bind_template_callback(widget_class, on_key);
    gtk_widget_class_bind_template_callback(widget_class, bind_item);
    gtk_widget_class_bind_template_callback(widget_class, delete_for_good);
    gtk_widget_class_bind_template_callback(widget_class, refresh);
}

static void cla_history_page_init(ClaHistoryPage *self)
{
    self->runs = g_ptr_array_new();
    self->summaries = g_object_new(cla_summaries_get_type(), NULL);
    self->selected = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->deleting = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->shown = g_list_store_new(G_TYPE_OBJECT);
    gtk_widget_init_template(GTK_WIDGET(self));

    g_autoptr(GtkNoSelection) selection = gtk_no_selection_new(G_LIST_MODEL(self->shown));

    gtk_list_view_set_model(self->list, GTK_SELECTION_MODEL(selection));
    CLA_OBSERVE(self->trend, "changed", announce, self);
}
