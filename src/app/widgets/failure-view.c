#include "app/widgets/failure-view.h"

#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/diagnose/diagnosis.h"
#include "export/bug-report/evidence.h"
#include "model/program.h"

#include <glib/gi18n.h>

#define TEXT_KEY "text"
#define MARKED_KEY "marked"

/* It is a tint, and so suits a dark theme too. */
#define MARK_COLOUR "rgba(224, 27, 36, 0.28)"

static void mark_line(GtkTextView *view, int line)
{
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(view);
    g_autofree char *where = g_strdup_printf(_("Line %d is marked."), line);
    GtkTextIter start;
    GtkTextIter end;

    gtk_text_buffer_get_iter_at_line(buffer, &start, line - 1);
    gtk_text_buffer_get_iter_at_line(buffer, &end, line);
    gtk_text_buffer_apply_tag(buffer,
                              gtk_text_buffer_create_tag(buffer, NULL, "paragraph-background",
                                                         MARK_COLOUR, "weight", PANGO_WEIGHT_BOLD,
                                                         NULL),
                              &start, &end);
    gtk_text_buffer_place_cursor(buffer, &start);
    gtk_accessible_update_property(GTK_ACCESSIBLE(view), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, where,
                                   -1);
    gtk_text_view_scroll_to_mark(view, gtk_text_buffer_get_insert(buffer), 0, TRUE, 0, 0.5);
}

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

    int marked = GPOINTER_TO_INT(g_object_get_data(G_OBJECT(expander), MARKED_KEY));
    if (marked)
        mark_line(GTK_TEXT_VIEW(view), marked);
}

static void add_evidence(GtkBox *view, const ClaRow *row)
{
    g_autoptr(GArray) evidence = cla_evidence_list(row);

    for (guint i = 0; i < evidence->len; i++) {
        ClaEvidence *piece = &g_array_index(evidence, ClaEvidence, i);
        GtkWidget *expander = gtk_expander_new(_(piece->title));

        g_object_set_data_full(G_OBJECT(expander), TEXT_KEY, g_steal_pointer(&piece->text), g_free);
        g_object_set_data(G_OBJECT(expander), MARKED_KEY, GUINT_TO_POINTER(piece->marked));
        cla_widgets_name(expander, _(piece->title));
        g_signal_connect(expander, "notify::expanded", G_CALLBACK(fill_piece), NULL);
        gtk_box_append(view, expander);
    }
}

static void add_button(GtkWidget *buttons, const ClaRow *row, const char *action, const char *label,
                       const char *tooltip)
{
    g_autofree char *key = cla_row_key(row->attempt);
    GtkWidget *button =
        g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tooltip, NULL);

    gtk_actionable_set_action_target(GTK_ACTIONABLE(button), "s", key);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    gtk_widget_set_parent(button, buttons);
}

static void add_buttons(GtkWidget *buttons, const ClaRow *row)
{
    if (cla_diagnosis_is_possible(row) && !row->diagnosis)
        add_button(buttons, row, "win.diagnose", _("Diagnose"),
                   _("Run it again, changing one thing at a time"));
    if (row->kernel_at_fault || row->benchmark == cla_program_get_info())
        return;
    add_button(buttons, row, "win.copy-report", _("Copy Report"),
               _("As Markdown, for an issue tracker"));
    add_button(buttons, row, "win.save-report", _("Save Bug Report…"),
               _("A folder with the report, the logs and a reproducer in C"));
    add_button(buttons, row, "win.run-reproducer", _("Run Reproducer"),
               _("See whether the fault shows in a small C program too"));
    if (row->attempt->job->kernel_file > 0 && row->context)
        add_button(buttons, row, "win.reduce", _("Reduce…"),
                   _("Shrink the kernel for as long as it still fails"));
}

static void set_label(GtkBuilder *builder, const char *id, const char *text)
{
    g_object_set(gtk_builder_get_object(builder, id), "label", text, "visible", *text != '\0',
                 NULL);
}

GtkWidget *cla_failure_view_new(const ClaRow *row, const ClaCause *cause)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(CLA_UI_RESOURCE("widgets/failure-view.ui"));
    GObject *view = g_object_ref(gtk_builder_get_object(builder, "failure"));
    GObject *buttons = gtk_builder_get_object(builder, "buttons");
    const ClaAttempt *attempt = row->attempt;
    g_autofree char *job = cla_row_describe(row);
    g_autofree char *title =
        g_strdup_printf("%s: %s", cla_row_label(row), cla_row_status_label(row, _("passed")));
    g_autofree char *place = attempt->stage
                                 ? g_strdup_printf(_("%s · %s · in the %s stage"), attempt->context,
                                                   job, cla_stage_names[attempt->stage])
                                 : g_strdup_printf("%s · %s", attempt->context, job);
    g_autofree char *jobs =
        cause && cause->others->len > 0 ? cla_cause_describe_others(cause) : NULL;
    g_autofree char *others = jobs ? g_strdup_printf(_("It also affects: %s"), jobs) : g_strdup("");

    set_label(builder, "title", title);
    set_label(builder, "place", place);
    set_label(builder, "detail", cla_text_translate(row->detail));
    set_label(builder, "others", others);
    g_object_set(gtk_builder_get_object(builder, "title"), "tooltip-text",
                 cla_row_explain_status(row), NULL);
    if (cla_status_is_misbehaviour(row->status))
        add_buttons(GTK_WIDGET(buttons), row);
    else
        gtk_widget_set_visible(GTK_WIDGET(buttons), FALSE);
    add_evidence(GTK_BOX(view), row);
    g_object_force_floating(view);
    return GTK_WIDGET(view);
}
