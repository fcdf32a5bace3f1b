#include "app/history/history-row.h"

#include "app/settings.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

struct _ClaHistoryRow {
    GtkBox parent;
    GtkCheckButton *check;
    GtkWidget *open;
    GtkLabel *title;
    GtkLabel *date;
    GtkLabel *summary;
    GtkLabel *overall;
    GtkLabel *ending;
    GtkToggleButton *pin;
    GtkWidget *rename;
    GtkWidget *delete;

    ClaSummaries *summaries;
    ClaHistoryEntry *stored;
};

G_DEFINE_FINAL_TYPE(ClaHistoryRow, cla_history_row, GTK_TYPE_BOX)

static void on_toggled(ClaHistoryRow *self)
{
    g_signal_emit_by_name(self, "action",
                          gtk_check_button_get_active(self->check) ? CLA_HISTORY_ACTION_SELECT
                                                                   : CLA_HISTORY_ACTION_DESELECT);
}

static void on_clicked(ClaHistoryRow *self, GtkWidget *button)
{
    ClaHistoryAction action = CLA_HISTORY_ACTION_DELETE;

    if (button == self->open)
        action = CLA_HISTORY_ACTION_OPEN;
    else if (button == self->rename)
        action = CLA_HISTORY_ACTION_RENAME;
    g_signal_emit_by_name(self, "action", action);
}

static void on_pinned(ClaHistoryRow *self)
{
    cla_settings_set_path(CLA_BASELINE_SETTING,
                          gtk_toggle_button_get_active(self->pin) ? self->stored->path : NULL);
}

static void show_pin(ClaHistoryRow *self)
{
    g_autofree char *baseline = cla_settings_get_path(CLA_BASELINE_SETTING);

    gtk_toggle_button_set_active(self->pin,
                                 self->stored && g_strcmp0(baseline, self->stored->path) == 0);
}

/* @run_summary is NULL until the run has been read. */
static void show_texts(ClaHistoryRow *self, const ClaRunSummary *run_summary)
{
    const ClaHistoryEntry *stored = self->stored;
    const char *devices = run_summary ? run_summary->devices : "";
    const char *overall = run_summary ? run_summary->overall : "";
    g_autofree char *title =
        g_strconcat(stored->name, *stored->name && *devices ? " · " : "", devices, NULL);
    g_autofree char *name = g_strdup_printf(
        "%s: %s. %s. %s", _("Open"), *stored->name ? stored->name : stored->date, devices, overall);

    cla_widgets_set_line(self->title, *title ? title : stored->date);
    cla_widgets_set_line(self->overall, overall);
    cla_widgets_set_line(self->summary, stored->summary);
    g_object_set(self->date, "label", *title ? stored->date : "", "visible", *title != '\0', NULL);
    cla_widgets_name(self->open, name);
    /* The list's own row takes the focus too. */
    if (gtk_widget_get_parent(GTK_WIDGET(self)))
        cla_widgets_name(gtk_widget_get_parent(GTK_WIDGET(self)), gtk_label_get_text(self->title));
}

static void show_outcome(ClaHistoryRow *self)
{
    const char *endings[] = {[CLA_ENDING_FINISHED] = NULL,
                             [CLA_ENDING_STOPPED] = _("stopped"),
                             [CLA_ENDING_INTERRUPTED] = _("interrupted"),
                             [CLA_ENDING_NONE] = _("running"),
                             [CLA_ENDING_UNREADABLE] = _("unreadable")};

    if (!self->stored)
        return;

    const ClaRunSummary *run_summary = cla_summaries_get(self->summaries, self->stored);
    ClaEnding ending = self->stored->ending;
    guint count = run_summary ? (guint) run_summary->failures : 0;
    g_autofree char *failures =
        g_strdup_printf(ngettext("%u failure", "%u failures", count), count);
    const char *trouble = count ? failures : _("problem");
    g_autofree char *text = run_summary && run_summary->troubled
                                ? g_strjoin(" · ", trouble, endings[ending], NULL)
                                : g_strdup(endings[ending]);
    const char *style = ending == CLA_ENDING_NONE ? "accent" : "warning";

    if ((run_summary && run_summary->troubled) || ending == CLA_ENDING_UNREADABLE)
        style = "error";
    show_texts(self, run_summary);
    if (g_str_equal(gtk_label_get_text(self->ending), text ? text : ""))
        return;
    g_object_set(self->ending, "label", text, "visible", text != NULL, NULL);
    gtk_widget_set_css_classes(GTK_WIDGET(self->ending), (const char *[]){style, NULL});
}

GtkWidget *cla_history_row_new(ClaSummaries *summaries)
{
    ClaHistoryRow *self = g_object_new(cla_history_row_get_type(), NULL);

    self->summaries = g_object_ref(summaries);
    CLA_OBSERVE(summaries, "changed", show_outcome, self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", show_pin, self);
    return GTK_WIDGET(self);
}

static void offer(gpointer control, const char *verb, const char *title, gboolean possible)
{
    g_autofree char *name = g_strjoin(": ", verb, title, NULL);

    cla_widgets_name(control, name);
    gtk_widget_set_sensitive(control, possible);
}

void cla_history_row_set(ClaHistoryRow *self, const ClaHistoryEntry *stored, gboolean selected)
{
    const char *title = *stored->name ? stored->name : stored->date;
    gboolean readable = stored->ending != CLA_ENDING_UNREADABLE;

    cla_record_set(&self->stored, stored);
    show_outcome(self);
    show_pin(self);
    gtk_check_button_set_active(self->check, selected);
    offer(self->check, _("Select"), title, readable);
    offer(self->pin, _("Pin as Baseline"), title, readable);
    offer(self->rename, _("Rename"), title, readable && stored->ending != CLA_ENDING_NONE);
    offer(self->delete, _("Delete"), title, stored->ending != CLA_ENDING_NONE);
}

gboolean cla_history_row_take_key(ClaHistoryRow *self, guint key)
{
    g_return_val_if_fail(CLA_IS_HISTORY_ROW(self), FALSE);

    if (key == GDK_KEY_Return || key == GDK_KEY_KP_Enter)
        on_clicked(self, self->open);
    else if (key == GDK_KEY_space && gtk_widget_get_sensitive(GTK_WIDGET(self->check)))
        gtk_check_button_set_active(self->check, !gtk_check_button_get_active(self->check));
    else
        return FALSE;
    return TRUE;
}

const ClaHistoryEntry *cla_history_row_get(ClaHistoryRow *self)
{
    g_return_val_if_fail(CLA_IS_HISTORY_ROW(self), NULL);

    return self->stored;
}

static void finalize(GObject *object)
{
    g_clear_pointer(&CLA_HISTORY_ROW(object)->stored, cla_record_unref);
    g_object_unref(CLA_HISTORY_ROW(object)->summaries);
    G_OBJECT_CLASS(cla_history_row_parent_class)->finalize(object);
}

static void cla_history_row_class_init(ClaHistoryRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("action", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_INT);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("history/history-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, check);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, open);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, title);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, date);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, summary);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, overall);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, ending);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, pin);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, rename);
    gtk_widget_class_bind_template_child(widget_class, ClaHistoryRow, delete);
    gtk_widget_class_bind_template_callback(widget_class, on_toggled);
    gtk_widget_class_bind_template_callback(widget_class, on_clicked);
    gtk_widget_class_bind_template_callback(widget_class, on_pinned);
}

static void cla_history_row_init(ClaHistoryRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
