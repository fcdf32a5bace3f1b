#include "app/devices.h"

#include "app/settings.h"
#include "app/widgets.h"
#include "core/text.h"
#include "engine/match.h"
#include "engine/tuning.h"

#include <glib/gi18n.h>

#define OFF_SETTING "tuning-off"

struct _ClaDevices {
    AdwBin parent;
    GtkStack *stack;
    AdwStatusPage *notice;
    GtkWidget *content;
    GtkSpinButton *minutes;
    AdwActionRow *stored;
    GtkSwitch *use;
    GtkBox *contexts;
};

G_DEFINE_FINAL_TYPE(ClaDevices, cla_devices, ADW_TYPE_BIN)

void cla_devices_show_notice(ClaDevices *self, const char *icon, const char *title,
                             const char *text)
{
    cla_widgets_set_notice(self->notice, icon, title, text);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->notice));
}

static void add_row(AdwPreferencesGroup *group, const char *title, const char *text)
{
    GtkWidget *row = g_object_new(ADW_TYPE_ACTION_ROW, "use-markup", FALSE, NULL);

    g_object_set(row, "title", title, "subtitle", text, NULL);
    adw_preferences_group_add(group, row);
}

static void add_profiles(AdwPreferencesGroup *group, const ClaContext *context)
{
    g_autofree char *narrow = cla_match_explain(context, CLA_PRECISION_FP32);
    g_autofree char *wide = cla_match_explain(context, CLA_PRECISION_FP64);
    gboolean differ = context->fp64 && !g_str_equal(narrow, wide);

    add_row(group, differ ? _("Profile for fp32") : _("Profile"), narrow);
    if (differ)
        add_row(group, _("Profile for fp64"), wide);
}

static void add_tunings(AdwPreferencesGroup *group, const ClaContext *context,
                        const GPtrArray *tunings)
{
    for (guint i = 0; i < tunings->len; i++) {
        g_autofree char *title = cla_tuning_title(tunings->pdata[i]);
        g_autofree char *description = cla_tuning_describe(tunings->pdata[i]);

        if (cla_tuning_is_for(tunings->pdata[i], context))
            add_row(group, title, description);
    }
}

static void add_search(AdwPreferencesGroup *group, const ClaContext *context,
                       const ClaOutcome *search)
{
    for (guint i = 0; search && i < search->rows->len; i++) {
        const ClaRow *row = search->rows->pdata[i];
        g_autofree char *job = cla_row_describe(row);
        g_autofree char *title = g_strdup_printf(_("Last search: %s"), job);
        g_autofree char *outcome = cla_row_describe_outcome(row);

        if (row->context == context)
            add_row(group, title, outcome);
    }
}

void cla_devices_show(ClaDevices *self, const ClaSystem *system, const ClaOutcome *search)
{
    g_autoptr(GPtrArray) tunings = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(GError) error = NULL;
    g_autofree char *state = cla_tuning_load(tunings, &error)
                                 ? g_strdup_printf(ngettext("%u tuning is stored",
                                                            "%u tunings are stored", tunings->len),
                                                   tunings->len)
                                 : cla_text_line(error->message);

    adw_action_row_set_subtitle(self->stored, state);
    cla_widgets_empty(self->contexts);
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];
        g_autofree char *hardware = cla_match_describe_hardware(context);
        g_autofree char *title =
            g_markup_printf_escaped(_("%s on %s"), context->label, context->hardware_name);
        g_autofree char *description = g_markup_printf_escaped("%s · %s", context->id, hardware);
        AdwPreferencesGroup *group = g_object_new(ADW_TYPE_PREFERENCES_GROUP, "title", title,
                                                  "description", description, NULL);

        add_profiles(group, context);
        add_tunings(group, context, tunings);
        add_search(group, context, search);
        gtk_box_append(self->contexts, GTK_WIDGET(group));
    }
    gtk_stack_set_visible_child(self->stack, self->content);
}

gboolean cla_devices_fill_plan(ClaDevices *self, ClaPlan *plan, GError **error)
{
    gboolean tunes = plan->aim == CLA_AIM_TUNE;

    gtk_spin_button_update(self->minutes);
    plan->budget = tunes ? 60 * gtk_spin_button_get_value(self->minutes) : 0;
    return (!tunes && !gtk_switch_get_active(self->use)) || cla_tuning_load(plan->tunings, error);
}

static void on_switched(GtkSwitch *use)
{
    cla_settings_set(OFF_SETTING, gtk_switch_get_active(use) ? "" : "true");
}

static void cla_devices_class_init(ClaDevicesClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("devices.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, content);
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, minutes);
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, stored);
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, use);
    gtk_widget_class_bind_template_child(widget_class, ClaDevices, contexts);
}

static void cla_devices_init(ClaDevices *self)
{
    g_autofree char *off = cla_settings_get(OFF_SETTING);

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_switch_set_active(self->use, !*off);
    g_signal_connect(self->use, "notify::active", G_CALLBACK(on_switched), NULL);
}
