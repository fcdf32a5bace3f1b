#include "app/tool-dialog.h"

#include "app/widgets/widgets.h"
#include "base/paths.h"
#include "base/text.h"

#include <glib/gi18n.h>
#include <signal.h>

#define CHUNK_BYTES 4096
#define MAX_KEPT_BYTES 16384
#define REFRESH_MILLISECONDS 200

struct _ClaToolDialog {
    AdwWindow parent;
    GtkTextView *output;
    GtkLabel *state;
    GtkButton *button;
    GtkWidget *next;
    GSubprocess *process; /* NULL once it has ended */
    GCancellable *closed;
    GString *printed; /* its end */
    guint refresh_source;
    ClaToolEnd (*ended)(GtkWindow *window, const char *path);
    char *path;
    const char *action; /* of the button for what comes next */
};

G_DEFINE_FINAL_TYPE(ClaToolDialog, cla_tool_dialog, ADW_TYPE_WINDOW)

static gboolean show_output(gpointer data)
{
    ClaToolDialog *self = data;
    GtkTextBuffer *buffer = gtk_text_view_get_buffer(self->output);
    g_autofree char *text = cla_text_clean(self->printed->str);

    self->refresh_source = 0;
    gtk_text_buffer_set_text(buffer, text, -1);
    gtk_text_view_scroll_mark_onscreen(self->output, gtk_text_buffer_get_insert(buffer));
    return G_SOURCE_REMOVE;
}

static void on_output(GObject *stream, GAsyncResult *result, gpointer data)
{
    g_autoptr(ClaToolDialog) self = data;
    g_autoptr(GBytes) bytes =
        g_input_stream_read_bytes_finish(G_INPUT_STREAM(stream), result, NULL);

    if (!bytes || g_bytes_get_size(bytes) == 0 || g_cancellable_is_cancelled(self->closed))
        return;

    g_autofree char *text = cla_text_from_bytes(bytes);

    g_string_append(self->printed, text);
    g_string_erase(self->printed, 0, MAX((gssize) self->printed->len - MAX_KEPT_BYTES, 0));
    if (!self->refresh_source)
        self->refresh_source = g_timeout_add(REFRESH_MILLISECONDS, show_output, self);
    g_input_stream_read_bytes_async(G_INPUT_STREAM(stream), CHUNK_BYTES, G_PRIORITY_LOW,
                                    self->closed, on_output, g_object_ref(self));
}

static void on_ended(G_GNUC_UNUSED GObject *process, GAsyncResult *result, gpointer data)
{
    g_autoptr(ClaToolDialog) self = data;
    gboolean well = g_subprocess_wait_check_finish(self->process, result, NULL);

    g_clear_object(&self->process);
    if (g_cancellable_is_cancelled(self->closed))
        return;

    ClaToolEnd end = {well ? _("Done.") : _("It did not end well."), NULL, NULL};

    if (self->ended)
        end = self->ended(gtk_window_get_transient_for(GTK_WINDOW(self)), self->path);
    gtk_label_set_text(self->state, end.text);
    gtk_button_set_label(self->button, _("Close"));
    if (end.verb)
        g_object_set(self->next, "label", end.verb, "visible", TRUE, NULL);
    self->action = end.action;
}

static void stop_or_close(ClaToolDialog *self)
{
    if (self->process)
        g_subprocess_send_signal(self->process, SIGTERM);
    else
        gtk_window_close(GTK_WINDOW(self));
}

static void go_on(ClaToolDialog *self)
{
    GtkWindow *window = gtk_window_get_transient_for(GTK_WINDOW(self));
    const char *action = self->action;

    gtk_window_close(GTK_WINDOW(self));
    gtk_widget_activate_action(GTK_WIDGET(window), action, NULL);
}

char *cla_tool_dialog_find_cli(void)
{
    char *beside = cla_paths_find_cli();

    return beside ? beside : g_strdup("clarena-cli");
}

static GSubprocess *start(char *const *arguments, GError **error)
{
    g_autofree char *cli = cla_tool_dialog_find_cli();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    g_strv_builder_add(builder, cli);
    g_strv_builder_addv(builder, (const char **) arguments);

    g_auto(GStrv) command = g_strv_builder_end(builder);
    return g_subprocess_newv((const char **) command,
                             G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE,
                             error);
}

void cla_tool_dialog_run(GtkWindow *window, const char *title, char *const *arguments,
                         ClaToolEnd (*ended)(GtkWindow *window, const char *path), const char *path)
{
    g_autoptr(GError) error = NULL;
    GSubprocess *process = start(arguments, &error);

    if (!process) {
        cla_widgets_alert(window, title, error);
        return;
    }

    ClaToolDialog *self = g_object_new(cla_tool_dialog_get_type(), "title", title, NULL);

    self->process = process;
    self->ended = ended;
    self->path = g_strdup(path);
    g_input_stream_read_bytes_async(g_subprocess_get_stdout_pipe(process), CHUNK_BYTES,
                                    G_PRIORITY_LOW, self->closed, on_output, g_object_ref(self));
    g_subprocess_wait_check_async(process, NULL, on_ended, g_object_ref(self));
    cla_widgets_present(self, window);
}

static void unrealize(GtkWidget *widget)
{
    ClaToolDialog *self = CLA_TOOL_DIALOG(widget);

    g_cancellable_cancel(self->closed);
    g_clear_handle_id(&self->refresh_source, g_source_remove);
    if (self->process)
        g_subprocess_send_signal(self->process, SIGTERM);
    GTK_WIDGET_CLASS(cla_tool_dialog_parent_class)->unrealize(widget);
}

static void finalize(GObject *object)
{
    ClaToolDialog *self = CLA_TOOL_DIALOG(object);

    g_object_unref(self->closed);
    g_string_free(self->printed, TRUE);
    g_free(self->path);
    G_OBJECT_CLASS(cla_tool_dialog_parent_class)->finalize(object);
}

static void cla_tool_dialog_class_init(ClaToolDialogClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->unrealize = unrealize;
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("tool-dialog.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaToolDialog, output);
    gtk_widget_class_bind_template_child(widget_class, ClaToolDialog, state);
    gtk_widget_class_bind_template_child(widget_class, ClaToolDialog, button);
    gtk_widget_class_bind_template_child(widget_class, ClaToolDialog, next);
    gtk_widget_class_bind_template_callback(widget_class, stop_or_close);
    gtk_widget_class_bind_template_callback(widget_class, go_on);
}

static void cla_tool_dialog_init(ClaToolDialog *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    self->closed = g_cancellable_new();
    self->printed = g_string_new(NULL);
}
