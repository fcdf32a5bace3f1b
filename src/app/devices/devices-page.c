#include "app/devices/devices-page.h"

#include "app/devices/doctor-view.h"
#include "app/devices/hardware-list.h"
#include "app/devices/host-list.h"
#include "app/devices/sdk-list.h"
#include "app/notice.h"
#include "app/setup/choices.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "export/markdown.h"
#include "present/table/system.h"

struct _ClaDevicesPage {
    AdwBin parent;
    GtkStack *stack;
    ClaNotice *notice;
    GtkWidget *content;
    GtkStack *views;
    GtkEditable *search;
    GtkToggleButton *differences;
    ClaTableView *properties;
    ClaDoctorView *doctor;
    GtkBox *hardware;
    ClaSdkList *sdks;
    ClaHostList *hosts;
    ClaTuningView *tuning;

    ClaSystem *system;
    const ClaRunState *state;
    gboolean stale; /* it has changed out of sight */
};

G_DEFINE_FINAL_TYPE(ClaDevicesPage, cla_devices_page, ADW_TYPE_BIN)

static ClaTable *make_table(ClaDevicesPage *self)
{
    g_autoptr(GPtrArray) contexts = g_ptr_array_new();

    for (guint i = 0; i < self->system->contexts->len; i++)
        if (cla_choices_have_context(self->system->contexts->pdata[i]))
            g_ptr_array_add(contexts, self->system->contexts->pdata[i]);

    ClaTable *table = cla_table_of_properties(self->system, contexts);

    cla_table_filter(table, gtk_editable_get_text(self->search),
                     gtk_toggle_button_get_active(self->differences) ? CLA_STYLE_MARKED
                                                                     : CLA_STYLE_PLAIN);
    return table;
}

static void show_properties(ClaDevicesPage *self)
{
    if (gtk_widget_get_mapped(GTK_WIDGET(self->properties)))
        cla_table_view_set(self->properties, make_table(self), NULL);
}

static void copy_properties(ClaDevicesPage *self)
{
    g_autoptr(ClaTable) table = make_table(self);
    g_autofree char *text = cla_markdown_format_table(table);

    cla_widgets_copy(self->properties, text);
}

static void catch_up(ClaDevicesPage *self)
{
    const ClaSystem *system = self->state->system;

    if (!self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;
    self->stale = FALSE;
    gtk_stack_set_visible_child(self->stack, system ? self->content : GTK_WIDGET(self->notice));
    if (!system)
        return;
    cla_tuning_view_show(self->tuning, system, self->state->models[CLA_VIEW_DEVICES].analysis);
    if (system == self->system)
        return;
    cla_record_set(&self->system, system);
    show_properties(self);
    cla_hardware_list_show(self->hardware, system);
    cla_sdk_list_show(self->sdks, system);
    cla_host_list_show(self->hosts, system);
}

static void on_changed(ClaDevicesPage *self)
{
    self->stale = TRUE;
    catch_up(self);
}

void cla_devices_page_observe(ClaDevicesPage *self, ClaSetup *setup, ClaExamination *examination)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    ClaRunController *controller = cla_setup_get_controller(setup);

    cla_notice_observe(self->notice, setup, CLA_VIEW_DEVICES);
    self->state = cla_run_controller_get_state(controller);
    cla_doctor_view_observe(self->doctor, examination);
    CLA_OBSERVE(setup, "changed", show_properties, self);
    CLA_OBSERVE(controller, "system-changed", on_changed, self);
    CLA_OBSERVE(controller, "view-changed::devices", on_changed, self);
}

void cla_devices_page_focus_search(ClaDevicesPage *self)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    gtk_stack_set_visible_child_name(self->views, "properties");
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

void cla_devices_page_show_doctor(ClaDevicesPage *self)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    gtk_stack_set_visible_child_name(self->views, "summary");
}

void cla_devices_page_show_hosts(ClaDevicesPage *self)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    gtk_stack_set_visible_child(self->views, GTK_WIDGET(self->hosts));
}

ClaTuningView *cla_devices_page_get_tuning(ClaDevicesPage *self)
{
    g_return_val_if_fail(CLA_IS_DEVICES_PAGE(self), NULL);

    return self->tuning;
}

static void finalize(GObject *object)
{
    cla_record_unref(CLA_DEVICES_PAGE(object)->system);
    G_OBJECT_CLASS(cla_devices_page_parent_class)->finalize(object);
}

static void cla_devices_page_class_init(ClaDevicesPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("devices/devices-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, content);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, views);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, search);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, differences);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, properties);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, doctor);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, hardware);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, sdks);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, hosts);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, tuning);
    gtk_widget_class_bind_template_callback(widget_class, show_properties);
    gtk_widget_class_bind_template_callback(widget_class, copy_properties);
    gtk_widget_class_bind_template_callback(widget_class, catch_up);
}

static void cla_devices_page_init(ClaDevicesPage *self)
{
    self->system = cla_system_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
