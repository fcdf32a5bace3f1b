#include "app/devices/devices-page.h"

#include "app/devices/sdk-list.h"
#include "app/notice.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "export/markdown.h"
#include "present/table/system.h"

struct _ClaDevicesPage {
    AdwBin parent;
    GtkStack *stack;
    AdwStatusPage *notice;
    GtkWidget *content;
    GtkStack *views;
    GtkEditable *search;
    GtkToggleButton *differences;
    ClaTableView *properties;
    ClaSdkList *sdks;
    ClaTuningView *tuning;

    ClaSystem *system;
    ClaPlan *choice;
};

G_DEFINE_FINAL_TYPE(ClaDevicesPage, cla_devices_page, ADW_TYPE_BIN)

static ClaTable *make_table(ClaDevicesPage *self)
{
    g_autoptr(GPtrArray) contexts = g_ptr_array_new();

    for (guint i = 0; i < self->system->contexts->len; i++)
        if (cla_plan_has_context(self->choice, self->system->contexts->pdata[i]))
            g_ptr_array_add(contexts, self->system->contexts->pdata[i]);

    ClaTable *table = cla_table_of_properties(self->system, contexts);

    cla_table_filter(table, gtk_editable_get_text(self->search),
                     gtk_toggle_button_get_active(self->differences) ? CLA_STYLE_MARKED
                                                                     : CLA_STYLE_PLAIN);
    return table;
}

static void show_properties(ClaDevicesPage *self)
{
    cla_table_view_set(self->properties, make_table(self), NULL);
}

static void copy_properties(ClaDevicesPage *self)
{
    g_autoptr(ClaTable) table = make_table(self);
    g_autofree char *text = cla_markdown_format_table(table);

    cla_widgets_copy(self->properties, text);
}

static void announce_change(ClaDevicesPage *self)
{
    g_signal_emit_by_name(self, "changed");
}

static void on_system_changed(ClaDevicesPage *self, ClaRunController *controller)
{
    const ClaRunState *state = cla_run_controller_get_state(controller);

    if (!state->system) {
        cla_notice_show(self->notice, state, CLA_RUN_TUNE);
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->notice));
        return;
    }
    cla_record_set(&self->system, state->system);
    show_properties(self);
    cla_sdk_list_show(self->sdks, self->system);
    if (self->system->contexts->len == 0)
        gtk_stack_set_visible_child(self->views, GTK_WIDGET(self->sdks));
    gtk_stack_set_visible_child(self->stack, self->content);
}

static void on_view_changed(ClaDevicesPage *self, ClaRunKind kind, ClaRunController *controller)
{
    const ClaRunState *state = cla_run_controller_get_state(controller);

    if (kind == CLA_RUN_TUNE && state->system)
        cla_tuning_view_show(self->tuning, state->system, state->views[kind].analysis);
}

void cla_devices_page_observe(ClaDevicesPage *self, ClaRunController *controller)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    CLA_OBSERVE(controller, "system-changed", on_system_changed, self);
    CLA_OBSERVE(controller, "view-changed", on_view_changed, self);
}

void cla_devices_page_choose(ClaDevicesPage *self, const ClaPlan *plan)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    if (g_strv_equal((const char **) plan->contexts, (const char **) self->choice->contexts))
        return;
    cla_record_set(&self->choice, plan);
    show_properties(self);
}

void cla_devices_page_focus_search(ClaDevicesPage *self)
{
    g_return_if_fail(CLA_IS_DEVICES_PAGE(self));

    gtk_stack_set_visible_child_name(self->views, "properties");
    gtk_widget_grab_focus(GTK_WIDGET(self->search));
}

ClaTuningView *cla_devices_page_get_tuning(ClaDevicesPage *self)
{
    g_return_val_if_fail(CLA_IS_DEVICES_PAGE(self), NULL);

    return self->tuning;
}

gboolean cla_devices_page_shows_tuning(ClaDevicesPage *self)
{
    g_return_val_if_fail(CLA_IS_DEVICES_PAGE(self), FALSE);

    return gtk_stack_get_visible_child(self->views) == GTK_WIDGET(self->tuning);
}

static void finalize(GObject *object)
{
    cla_record_unref(CLA_DEVICES_PAGE(object)->system);
    cla_record_unref(CLA_DEVICES_PAGE(object)->choice);
    G_OBJECT_CLASS(cla_devices_page_parent_class)->finalize(object);
}

static void cla_devices_page_class_init(ClaDevicesPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
    g_type_ensure(cla_sdk_list_get_type());
    g_type_ensure(cla_table_view_get_type());
    g_type_ensure(cla_tuning_view_get_type());
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("devices/devices-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, content);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, views);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, search);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, differences);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, properties);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, sdks);
    gtk_widget_class_bind_template_child(widget_class, ClaDevicesPage, tuning);
    gtk_widget_class_bind_template_callback(widget_class, show_properties);
    gtk_widget_class_bind_template_callback(widget_class, copy_properties);
    gtk_widget_class_bind_template_callback(widget_class, announce_change);
}

static void cla_devices_page_init(ClaDevicesPage *self)
{
    self->system = cla_system_new();
    self->choice = cla_plan_new();
    gtk_widget_init_template(GTK_WIDGET(self));
}
