#include "app/failures.h"

#include "app/widgets.h"

#include <glib/gi18n.h>

static GtkWidget *new_log(const char *log)
{
    g_autofree char *trimmed = g_strchomp(g_strdup(log));
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, NULL);
    GtkWidget *scroller = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                                       "min-content-height", 140, "margin-top", 6, NULL);

    gtk_widget_add_css_class(view, "log");
    cla_widgets_name(view, _("Driver’s output"));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)), trimmed, -1);
    return g_object_new(GTK_TYPE_EXPANDER, "label", _("Driver’s output"), "child", scroller, NULL);
}

static void add_failure(GtkBox *list, const ClaRow *row, gboolean alone)
{
    const ClaAttempt *attempt = row->attempt;
    g_autofree char *job = cla_row_describe(row);
    g_autofree char *title =
        g_strdup_printf("%s: %s", cla_row_label(row), cla_status_label(row->status));
    g_autofree char *place = g_strdup_printf(_("%s · %s · in the %s stage"), attempt->context, job,
                                             cla_stage_names[attempt->stage]);
    GtkWidget *heading = cla_widgets_paragraph(title, "heading");
    GtkWidget *detail = cla_widgets_paragraph(row->detail, NULL);

    gtk_widget_set_margin_top(heading, 18);
    gtk_label_set_selectable(GTK_LABEL(detail), TRUE);
    gtk_widget_set_can_focus(detail, FALSE);
    gtk_box_append(list, heading);
    gtk_box_append(list, cla_widgets_paragraph(place, "dim-label"));
    gtk_box_append(list, detail);
    if (*attempt->log) {
        GtkWidget *log = new_log(attempt->log);

        gtk_expander_set_expanded(GTK_EXPANDER(log), alone);
        gtk_box_append(list, log);
    }
}

void cla_failures_show(gpointer widget, const ClaRow *const *rows, guint count)
{
    g_autoptr(GtkBuilder) builder = gtk_builder_new_from_resource(CLA_UI_RESOURCE("failures.ui"));
    GtkWindow *dialog = GTK_WINDOW(gtk_builder_get_object(builder, "dialog"));

    for (guint i = 0; i < count; i++)
        add_failure(GTK_BOX(gtk_builder_get_object(builder, "list")), rows[i], count == 1);
    gtk_window_set_transient_for(dialog, GTK_WINDOW(gtk_widget_get_root(widget)));
    gtk_window_present(dialog);
}
