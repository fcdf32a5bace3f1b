#include "app/widgets/failure-view.h"

#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/diagnose/diagnosis.h"
#include "export/bug-report/evidence.h"

#include <glib/gi18n.h>

#define TEXT_KEY "text"

/* More at once would hold up the main loop. */
#define BATCH 12

/* A list of failures may hold megabytes of source that nobody will open. */
static void fill_piece(GtkExpander *expander)
{
    if (gtk_expander_get_child(expander))
        return;

    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, NULL);
    gtk_widget_add_css_class(view, "log");
    cla_widgets_name(view, gtk_expander_get_label(expander));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)),
                             g_object_get_data(G_OBJECT(expander), TEXT_KEY), -1);
    gtk_expander_set_child(expander,
                           g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                                        "min-content-height", 160, "margin-top", 6, NULL));
}

static void add_evidence(GtkBox *view, const ClaRow *row)
{
    g_autoptr(GArray) evidence = cla_evidence_list(row);

    for (guint i = 0; i < evidence->len; i++) {
        ClaEvidence *piece = &g_array_index(evidence, ClaEvidence, i);
        GtkWidget *expander = gtk_expander_new(_(piece->title));

        g_object_set_data_full(G_OBJECT(expander), TEXT_KEY, g_steal_pointer(&piece->text), g_free);
        cla_widgets_name(expander, _(piece->title));
        g_signal_connect(expander, "notify::expanded", G_CALLBACK(fill_piece), NULL);
        gtk_box_append(view, expander);
    }
}

static void set_button(GtkBuilder *builder, const char *id, const char *action, const ClaRow *row,
                       gboolean offered)
{
    GtkWidget *button = GTK_WIDGET(gtk_builder_get_object(builder, id));
    g_autofree char *key = cla_row_key(row->attempt);

    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", key);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_widget_set_visible(button, offered);
}

GtkWidget *cla_failure_view_new(const ClaRow *row)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(CLA_UI_RESOURCE("widgets/failure-view.ui"));
    GObject *view = g_object_ref(gtk_builder_get_object(builder, "failure"));
    const ClaAttempt *attempt = row->attempt;
    g_autofree char *job = cla_row_describe(row);
    g_autofree char *title =
        g_strdup_printf("%s: %s", cla_row_label(row), cla_status_label(row->status));
    g_autofree char *place = attempt->stage
                                 ? g_strdup_printf(_("%s · %s · in the %s stage"), attempt->context,
                                                   job, cla_stage_names[attempt->stage])
                                 : g_strdup_printf("%s · %s", attempt->context, job);

    g_object_set(gtk_builder_get_object(builder, "title"), "label", title, NULL);
    g_object_set(gtk_builder_get_object(builder, "place"), "label", place, NULL);
    g_object_set(gtk_builder_get_object(builder, "detail"), "label",
                 cla_text_translate(row->detail), "visible", *row->detail != '\0', NULL);
    set_button(builder, "diagnose", "win.diagnose", row,
               cla_diagnosis_is_possible(row) && !row->diagnosis);
    set_button(builder, "report", "win.save-report", row, cla_status_is_misbehaviour(row->status));
    add_evidence(GTK_BOX(view), row);
    g_object_force_floating(view);
    return GTK_WIDGET(view);
}

/* The caller fills its list, and unrefs the result. */
static GtkBuilder *open_dialog(gpointer widget)
{
    GtkBuilder *builder =
        gtk_builder_new_from_resource(CLA_UI_RESOURCE("widgets/failure-dialog.ui"));
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));
    GtkRoot *window = gtk_widget_get_root(widget);

    gtk_widget_insert_action_group(GTK_WIDGET(dialog), "win", G_ACTION_GROUP(window));
    /* The window shows how the action goes, and can stop it. */
    g_signal_connect_object(window, "acting", G_CALLBACK(gtk_window_close), dialog,
                            G_CONNECT_SWAPPED);
    gtk_window_set_transient_for(dialog, GTK_WINDOW(window));
    return builder;
}

void cla_failure_dialog_show(gpointer widget, const ClaRow *row)
{
    g_autoptr(GtkBuilder) builder = open_dialog(widget);

    gtk_box_prepend(GTK_BOX(gtk_builder_get_object(builder, "list")), cla_failure_view_new(row));
    gtk_window_present(GTK_WINDOW(gtk_builder_get_object(builder, "dialog")));
}

/* The views go before the button @more. */
static void add_batch(GtkWidget *more, const ClaAnalysis *analysis)
{
    GtkWidget *list = gtk_widget_get_parent(more);
    const GPtrArray *failures = analysis->failures;
    guint shown = 0;

    CLA_FOR_EACH_CHILD (child, list)
        shown += child != more;
    for (guint end = MIN(shown + BATCH, failures->len); shown < end; shown++)
        gtk_box_insert_child_after(GTK_BOX(list), cla_failure_view_new(failures->pdata[shown]),
                                   gtk_widget_get_prev_sibling(more));
    gtk_widget_set_visible(more, shown < failures->len);
}

void cla_failure_dialog_show_all(gpointer widget, ClaAnalysis *analysis)
{
    g_autoptr(GtkBuilder) builder = open_dialog(widget);
    GObject *more = gtk_builder_get_object(builder, "more");
    ClaAnalysis *kept = NULL;

    cla_analysis_set(&kept, analysis);
    g_object_set_data_full(more, "analysis", kept, (GDestroyNotify) cla_analysis_unref);
    g_signal_connect(more, "clicked", G_CALLBACK(add_batch), kept);
    add_batch(GTK_WIDGET(more), kept);
    gtk_window_present(GTK_WINDOW(gtk_builder_get_object(builder, "dialog")));
}
