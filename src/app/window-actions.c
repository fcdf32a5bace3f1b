#include "app/chooser.h"
#include "app/saving.h"
#include "app/settings.h"
#include "app/widgets.h"
#include "app/window-private.h"
#include "core/text.h"
#include "engine/tuning.h"
#include "export/csv.h"

#include <glib/gi18n.h>

#define WARNED_SETTING "gpu-warning-seen"

#define ACTION(name)                                                                               \
    static void name(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *value,           \
                     gpointer data)

ACTION(rescan)
{
    cla_window_rescan(data);
}

/* A run or a search, as the page in view has it. */
ACTION(start_run)
{
    ClaWindow *self = data;
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    plan->aim = cla_window_get_aim(self);
    cla_sidebar_fill_plan(self->sidebar, plan, matrices);
    if (cla_devices_fill_plan(self->devices, plan, &error))
        cla_window_start(self, plan, matrices);
    else
        cla_widgets_alert(self, _("Could Not Start the Run"), error);
}

static void export_tuning_to(GtkWindow *window, const char *path)
{
    g_autoptr(GPtrArray) tunings = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(GError) error = NULL;

    if (cla_tuning_load(tunings, &error))
        cla_saving_export(CLA_WINDOW(window)->toasts, path, cla_tuning_format(tunings));
    else
        cla_widgets_alert(window, _("Could Not Export"), error);
}

ACTION(export_tuning)
{
    cla_chooser_save(data, _("Export Tuning"), "tuning.json", export_tuning_to);
}

static void forget_tuning(ClaWindow *self)
{
    g_autoptr(ClaPlan) everything = cla_plan_new();
    g_autoptr(GError) error = NULL;
    guint count = 0;

    if (!cla_tuning_reset(everything, &count, &error))
        cla_widgets_alert(self, _("Could Not Reset the Tuning"), error);
    cla_window_show_devices(self);
}

ACTION(reset_tuning)
{
    cla_widgets_confirm(data, _("Forget All Tuning?"),
                        _("Every context goes back to its hardware’s profile."), _("_Forget"),
                        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(forget_tuning));
}

static ClaPlan *plan_check(ClaWindow *self)
{
    ClaPlan *plan = cla_plan_new();

    plan->aim = CLA_AIM_CHECK;
    cla_sidebar_fill_plan(self->sidebar, plan, NULL);
    return plan;
}

static void on_kernels_read(G_GNUC_UNUSED GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(ClaWindow) self = data;
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaPlan) plan = g_task_propagate_pointer(G_TASK(result), &error);
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();

    if (!self->backend || self->phase != CLA_PHASE_IDLE)
        return;
    if (plan)
        cla_window_start(self, plan, matrices);
    else
        cla_widgets_alert(self, _("Could Not Start the Check"), error);
}

static void begin_check(ClaWindow *self)
{
    g_autoptr(ClaPlan) plan = plan_check(self);

    cla_check_choices_read_async(cla_sidebar_get_check_choices(self->sidebar), plan,
                                 on_kernels_read, g_object_ref(self));
}

static void accept_risk(ClaWindow *self)
{
    cla_settings_set(WARNED_SETTING, "true");
    begin_check(self);
}

static gboolean involves_gpu(ClaWindow *self)
{
    g_autoptr(ClaPlan) plan = plan_check(self);

    for (guint i = 0; i < self->system->contexts->len; i++) {
        const ClaContext *context = self->system->contexts->pdata[i];

        if (context->device_type == CLA_DEVICE_GPU && cla_plan_has_context(plan, context))
            return TRUE;
    }
    return FALSE;
}

ACTION(start_check)
{
    g_autofree char *warned = cla_settings_get(WARNED_SETTING);

    if (*warned || !involves_gpu(data))
        begin_check(data);
    else
        cla_widgets_confirm(data, _("A Faulty GPU Driver Can Freeze the Desktop"),
                            _("The check looks for faults in drivers. Clarena outlives a crash, "
                              "but a GPU that hangs "
                              "can take the display with it. Save your work first."),
                            _("C_ontinue"), ADW_RESPONSE_SUGGESTED, G_CALLBACK(accept_risk));
}

ACTION(stop)
{
    cla_backend_stop(CLA_WINDOW(data)->backend);
}

ACTION(diagnose)
{
    ClaWindow *self = data;
    ClaAim aim = cla_window_get_aim(self);
    const ClaSheet *sheet = &self->sheets[aim];

    cla_text_set(&self->failure, g_variant_get_string(value, NULL));

    const ClaRow *row = cla_window_find_failure(self, aim);
    if (!row)
        return;
    cla_backend_diagnose(self->backend, sheet->run, sheet->matrices, sheet->path, row->attempt);
    self->aim = aim;
    self->diagnosing = TRUE;
    self->phase = CLA_PHASE_RUNNING;
    cla_window_update(self);
    g_signal_emit_by_name(self, "acting");
}

static void save_report_in(GtkWindow *window, const char *folder)
{
    ClaWindow *self = CLA_WINDOW(window);
    ClaAim aim = cla_window_get_aim(self);
    const ClaRow *row = cla_window_find_failure(self, aim);

    if (row)
        cla_saving_save_report(self->toasts, self->sheets[aim].outcome, row, folder);
}

ACTION(save_report)
{
    cla_text_set(&CLA_WINDOW(data)->failure, g_variant_get_string(value, NULL));
    g_signal_emit_by_name(data, "acting");
    cla_chooser_select_folder(data, _("Save Bug Report"), save_report_in);
}

ACTION(clear_cache)
{
    cla_saving_clear_caches(CLA_WINDOW(data)->toasts);
}

ACTION(choose_preset)
{
    int preset = cla_name_lookup(cla_preset_names, g_variant_get_string(value, NULL));

    if (preset >= 0 && CLA_WINDOW(data)->phase != CLA_PHASE_RUNNING) {
        g_simple_action_set_state(action, value);
        cla_sidebar_set_preset(CLA_WINDOW(data)->sidebar, preset);
    }
}

static ClaRun *shown_run(ClaWindow *self)
{
    return self->sheets[cla_window_get_aim(self)].run;
}

static void export_to(GtkWindow *window, const char *path)
{
    ClaWindow *self = CLA_WINDOW(window);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    g_ptr_array_add(runs, shown_run(self));
    if (shown_run(self))
        cla_saving_export(self->toasts, path, cla_csv_format(runs, NULL));
}

ACTION(export_csv)
{
    g_autofree char *name = g_strdup_printf("clarena-%s.csv", shown_run(data)->id);

    cla_chooser_save(data, _("Export CSV"), name, export_to);
}

static void add_matrix_from(GtkWindow *window, const char *path)
{
    adw_view_stack_set_visible_child_name(CLA_WINDOW(window)->pages, "results");
    cla_sidebar_add_matrix(CLA_WINDOW(window)->sidebar, path);
}

ACTION(add_matrix)
{
    cla_chooser_open_matrix(data, add_matrix_from);
}

static void add_kernel_from(GtkWindow *window, const char *path)
{
    adw_view_stack_set_visible_child_name(CLA_WINDOW(window)->pages, "compatibility");
    cla_check_choices_add(cla_sidebar_get_check_choices(CLA_WINDOW(window)->sidebar), path);
}

ACTION(add_kernel)
{
    cla_chooser_open_kernel(data, add_kernel_from);
}

ACTION(add_kernel_folder)
{
    cla_chooser_select_folder(data, _("Add Folder"), add_kernel_from);
}

static gboolean on_drop(GtkWindow *window, const GValue *value)
{
    if (CLA_WINDOW(window)->phase == CLA_PHASE_RUNNING)
        return FALSE;
    for (const GSList *item = g_value_get_boxed(value); item; item = item->next) {
        g_autofree char *path = cla_chooser_path(item->data);

        if (g_str_has_suffix(path, ".cl") ||
            cla_window_get_aim(CLA_WINDOW(window)) == CLA_AIM_CHECK)
            add_kernel_from(window, path);
        else
            add_matrix_from(window, path);
    }
    return TRUE;
}

void cla_window_add_actions(ClaWindow *self)
{
    g_autofree char *preset = g_strdup_printf("'%s'", cla_preset_names[cla_sidebar_get_preset()]);
    const GActionEntry actions[] = {
        {.name = "run", .activate = start_run},
        {.name = "check", .activate = start_check},
        {.name = "tune", .activate = start_run},
        {.name = "export-tuning", .activate = export_tuning},
        {.name = "reset-tuning", .activate = reset_tuning},
        {.name = "stop", .activate = stop},
        {.name = "rescan", .activate = rescan},
        {.name = "diagnose", .activate = diagnose, .parameter_type = "s"},
        {.name = "save-report", .activate = save_report, .parameter_type = "s"},
        {.name = "clear-cache", .activate = clear_cache},
        {.name = "export", .activate = export_csv},
        {.name = "add-matrix", .activate = add_matrix},
        {.name = "add-kernel", .activate = add_kernel},
        {.name = "add-kernel-folder", .activate = add_kernel_folder},
        {.name = "preset", .parameter_type = "s", .state = preset, .change_state = choose_preset},
    };
    GtkDropTarget *drops = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_action_map_add_action_entries(G_ACTION_MAP(self), actions, G_N_ELEMENTS(actions), self);
    g_signal_connect_swapped(drops, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(drops));
}
