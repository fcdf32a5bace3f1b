#include "app/devices/doctor-view.h"

#include "app/widgets/finding-list.h"
#include "app/widgets/widgets.h"
#include "engine/doctor/doctor.h"

#include <glib/gi18n.h>

struct _ClaDoctorView {
    GtkBox parent;
    GtkLabel *status;
    GtkBox *sections;

    const ClaRunState *state;
    ClaSystem *examined;       /* that which is on show, or being examined; or NULL */
    GCancellable *cancellable; /* NULL unless it is being examined */
};

G_DEFINE_FINAL_TYPE(ClaDoctorView, cla_doctor_view, GTK_TYPE_BOX)

static void add_section(ClaDoctorView *self, const ClaSection *section)
{
    g_autoptr(GPtrArray) findings = g_ptr_array_new();
    GtkWidget *title = cla_widgets_label(section->title, "heading");

    for (guint i = 0; i < section->findings->len; i++)
        g_ptr_array_add(findings, &g_array_index(section->findings, ClaFinding, i));
    gtk_widget_set_margin_top(title, 6);
    gtk_box_append(self->sections, title);
    gtk_box_append(self->sections, cla_finding_list_new(findings, section->title));
}

static void set_status(ClaDoctorView *self, const char *text)
{
    g_object_set(self->status, "label", text, "visible", *text != '\0', NULL);
}

static void on_examined(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaDoctorReport) report = cla_doctor_examine_finish(result, &error);
    ClaDoctorView *self = data;

    g_application_release(g_application_get_default());
    /* The view may be gone. */
    if (g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        return;
    g_clear_object(&self->cancellable);
    set_status(self, report ? "" : error->message);
    for (guint i = 0; report && i < report->document->sections->len; i++)
        add_section(self, report->document->sections->pdata[i]);
}

static void stop(ClaDoctorView *self)
{
    if (!self->cancellable)
        return;
    g_cancellable_cancel(self->cancellable);
    g_clear_object(&self->cancellable);
    g_clear_pointer(&self->examined, cla_record_unref);
}

static void update(ClaDoctorView *self)
{
    const ClaRunState *state = self->state;

    if (state->phase != CLA_PHASE_IDLE)
        stop(self);
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)) || !state->system ||
        state->system == self->examined)
        return;
    cla_widgets_empty(self->sections);
    if (state->phase != CLA_PHASE_IDLE) {
        set_status(self, _("The doctor waits until the run has ended."));
        return;
    }
    stop(self);
    set_status(self, _("Looking at what other programs see…"));
    cla_record_set(&self->examined, state->system);
    self->cancellable = g_cancellable_new();
    g_application_hold(g_application_get_default());
    cla_doctor_examine_async(state->system, NULL, state->discovery->timeout, self->cancellable,
                             on_examined, self);
}

void cla_doctor_view_observe(ClaDoctorView *self, ClaRunController *controller)
{
    g_return_if_fail(CLA_IS_DOCTOR_VIEW(self));

    self->state = cla_run_controller_get_state(controller);
    CLA_OBSERVE(controller, "changed", update, self);
    g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
    g_signal_connect(self, "unrealize", G_CALLBACK(stop), NULL);
}

static void finalize(GObject *object)
{
    g_clear_pointer(&CLA_DOCTOR_VIEW(object)->examined, cla_record_unref);
    G_OBJECT_CLASS(cla_doctor_view_parent_class)->finalize(object);
}

static void cla_doctor_view_class_init(ClaDoctorViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("devices/doctor-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaDoctorView, status);
    gtk_widget_class_bind_template_child(widget_class, ClaDoctorView, sections);
}

static void cla_doctor_view_init(ClaDoctorView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
