#include "app/widgets/failure-view.h"

#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/diagnose/diagnosis.h"
#include "export/bug-report/evidence.h"
#include "export/bug-report/tracker.h"
#include "model/program.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

#define TEXT_KEY "text"
#define MARKED_KEY "marked"
#define HEADER_END "!*/\n"
#define PIECE_HEIGHT 200
#define MAX_LINE_CHARACTERS 160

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
static GtkWidget *new_piece(GObject *button)
{
    GtkWidget *view = g_object_new(GTK_TYPE_TEXT_VIEW, "editable", FALSE, "monospace", TRUE, NULL);
    int marked = GPOINTER_TO_INT(g_object_get_data(button, MARKED_KEY));

    gtk_widget_add_css_class(view, "log");
    cla_widgets_name(view, gtk_button_get_label(GTK_BUTTON(button)));
    gtk_text_buffer_set_text(gtk_text_view_get_buffer(GTK_TEXT_VIEW(view)),
                             g_object_get_data(button, TEXT_KEY), -1);
    if (marked)
        mark_line(GTK_TEXT_VIEW(view), marked);
    return g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", view, "has-frame", TRUE,
                        "min-content-height", PIECE_HEIGHT, NULL);
}

static void open_piece(GObject *button, GtkBox *view)
{
    GtkWidget *piece = new_piece(button);

    g_signal_handlers_disconnect_by_func(button, open_piece, view);
    g_object_bind_property(button, "active", piece, "visible", G_BINDING_DEFAULT);
    gtk_box_append(view, piece);
}

static void set_label(GtkBuilder *builder, const char *id, const char *text)
{
    g_object_set(gtk_builder_get_object(builder, id), "label", text, "visible", *text != '\0',
                 NULL);
}

static void show_failing_line(GtkBuilder *builder, const ClaEvidence *source)
{
    g_auto(GStrv) lines = g_strsplit(source->text, "\n", (int) source->marked + 1);
    g_autofree char *line = cla_text_line(lines[MIN(source->marked, g_strv_length(lines)) - 1]);
    g_autofree char *brief = cla_text_shorten(line, MAX_LINE_CHARACTERS);

    set_label(builder, "line", brief);
}

/* The inputs and the right answer are for the report, and would fill the view. */
static void drop_header(char *source)
{
    const char *end = strstr(source, HEADER_END);

    if (end)
        memmove(source, end + strlen(HEADER_END), strlen(end) - strlen(HEADER_END) + 1);
}

static void add_evidence(GtkBuilder *builder, const ClaRow *row)
{
    g_autoptr(GArray) evidence = cla_evidence_list(row);
    GtkWidget *pieces = GTK_WIDGET(gtk_builder_get_object(builder, "pieces"));

    gtk_widget_set_visible(pieces, evidence->len > 0);
    for (guint i = 0; i < evidence->len; i++) {
        ClaEvidence *piece = &g_array_index(evidence, ClaEvidence, i);
        gboolean is_shrunk = !piece->file && g_bytes_get_size(row->attempt->job->source) > 0;
        GObject *button = g_object_new(GTK_TYPE_TOGGLE_BUTTON, "label", _(piece->title),
                                       "has-frame", FALSE, NULL);

        if (!piece->file && piece->marked)
            show_failing_line(builder, piece);
        if (is_shrunk && !piece->marked)
            drop_header(piece->text);
        g_object_set_data_full(button, TEXT_KEY, g_steal_pointer(&piece->text), g_free);
        g_object_set_data(button, MARKED_KEY, GUINT_TO_POINTER(piece->marked));
        g_signal_connect(button, "toggled", G_CALLBACK(open_piece),
                         gtk_builder_get_object(builder, "failure"));
        gtk_widget_set_parent(GTK_WIDGET(button), pieces);
        /* A kernel that has been shrunk says more than any sentence. */
        if (is_shrunk)
            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button), TRUE);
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

static void show_tracker(GtkBuilder *builder, const ClaRow *row)
{
    const char *tracker = cla_tracker_find(row);

    if (!tracker)
        return;

    g_autofree char *link = g_markup_printf_escaped("<a href=\"%s\">%s</a>", tracker, tracker);
    g_autofree char *markup = g_strdup_printf(_("Send the report to %s"), link);

    set_label(builder, "tracker", markup);
}

static void add_buttons(GtkBuilder *builder, GtkWidget *buttons, const ClaRow *row)
{
    if (cla_diagnosis_is_possible(row) && !row->diagnosis)
        add_button(buttons, row, "win.diagnose", _("Diagnose"),
                   _("Run it again, changing one thing at a time"));
    if (row->kernel_at_fault || row->benchmark == cla_program_get_info())
        return;
    show_tracker(builder, row);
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

static const char *name_subject(const ClaRow *row)
{
    const ClaJob *job = row->attempt->job;

    if (job->kernel_file || cla_row_is_of_function(row))
        return cla_job_label_case(job);
    return row->benchmark ? cla_text_translate(row->benchmark->title) : job->benchmark;
}

static char *make_title(const ClaRow *row)
{
    const char *status = cla_row_status_label(row, _("passed"));

    if (row->kernel_at_fault)
        return g_strdup_printf("%s: %s", name_subject(row), status);
    return g_strdup_printf("%s · %s: %s", name_subject(row), cla_row_label(row), status);
}

static char *describe_place(const ClaListedCause *item)
{
    const ClaAttempt *attempt = item->row->attempt;
    g_autofree char *job = cla_row_describe(item->row);
    g_auto(GStrv) ids = g_strdupv((char *[]){attempt->context, NULL});

    for (guint i = 0; item->echoes && i < item->echoes->len; i++)
        cla_text_append_once(&ids, ((const ClaRow *) item->echoes->pdata[i])->attempt->context);

    g_autofree char *contexts = cla_hosts_abridge(ids);

    if (!attempt->stage)
        return g_strdup_printf("%s · %s", contexts, job);
    return g_strdup_printf(_("%s · %s · in the %s stage"), contexts, job,
                           cla_stage_names[attempt->stage]);
}

static void show_icon(GObject *icon, const ClaRow *row)
{
    gboolean grave = cla_cause_class_of(row) <= CLA_CAUSE_EVERYDAY;

    g_object_set(icon, "icon-name", grave ? "dialog-error-symbolic" : "dialog-warning-symbolic",
                 "css-classes", (const char *[]){grave ? "error" : "warning", NULL}, "visible",
                 cla_row_is_amiss(row), NULL);
}

GtkWidget *cla_failure_view_new(const ClaListedCause *item)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(CLA_UI_RESOURCE("widgets/failure-view.ui"));
    GObject *view = g_object_ref(gtk_builder_get_object(builder, "failure"));
    GtkWidget *buttons = GTK_WIDGET(gtk_builder_get_object(builder, "buttons"));
    const ClaRow *row = item->row;
    g_autofree char *title = make_title(row);
    g_autofree char *place = describe_place(item);
    g_autofree char *jobs =
        item->cause && item->cause->others->len > 0 ? cla_cause_describe_others(item->cause) : NULL;
    g_autofree char *others = jobs ? g_strdup_printf(_("It also affects: %s"), jobs) : g_strdup("");

    show_icon(gtk_builder_get_object(builder, "icon"), row);
    set_label(builder, "title", title);
    set_label(builder, "place", place);
    set_label(builder, "detail", cla_text_translate(row->detail));
    set_label(builder, "others", others);
    g_object_set(gtk_builder_get_object(builder, "title"), "tooltip-text",
                 cla_row_explain_status(row), NULL);
    if (cla_status_is_misbehaviour(row->status))
        add_buttons(builder, buttons, row);
    gtk_widget_set_visible(buttons, gtk_widget_get_first_child(buttons) != NULL);
    add_evidence(builder, row);
    g_object_force_floating(view);
    return GTK_WIDGET(view);
}
