#include "app/devices/doctor-view.h"

#include "app/widgets/finding-list.h"
#include "app/widgets/widgets.h"

struct _ClaDoctorView {
    GtkBox parent;
    GtkLabel *status;
    GtkBox *sections;

    ClaExamination *examination;
    ClaDocument *shown; /* or NULL */
    guint added;        /* of its sections */
    guint tick;         /* while some are missing */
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

/* Laying out all sections in one frame would hold the window up. */
static gboolean add_next_section(GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                                 G_GNUC_UNUSED gpointer data)
{
    ClaDoctorView *self = CLA_DOCTOR_VIEW(widget);

    if (self->shown && self->added < self->shown->sections->len) {
        add_section(self, self->shown->sections->pdata[self->added++]);
        return G_SOURCE_CONTINUE;
    }
    self->tick = 0;
    return G_SOURCE_REMOVE;
}

static void update(ClaDoctorView *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    const char *status = NULL;
    ClaDocument *findings = cla_examination_ask(self->examination, &status);

    g_object_set(self->status, "label", status, "visible", *status != '\0', NULL);
    if (findings == self->shown)
        return;
    cla_document_set(&self->shown, findings);
    cla_widgets_empty(self->sections);
    self->added = 0;
    if (!self->tick)
        self->tick = gtk_widget_add_tick_callback(GTK_WIDGET(self), add_next_section, NULL, NULL);
}

void cla_doctor_view_observe(ClaDoctorView *self, ClaExamination *examination)
{
    g_return_if_fail(CLA_IS_DOCTOR_VIEW(self));

    self->examination = examination;
    CLA_OBSERVE(examination, "changed", update, self);
    g_signal_connect_after(self, "map", G_CALLBACK(update), NULL);
}

static void finalize(GObject *object)
{
    cla_document_set(&CLA_DOCTOR_VIEW(object)->shown, NULL);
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
