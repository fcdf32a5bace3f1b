#include "app/added-sdks.h"
#include "app/saving.h"
#include "app/settings.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "app/window-private.h"
#include "base/text.h"
#include "engine/storage/run-reader.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>

#define WARNED_SETTING "gpu-warning-seen"

CLA_ACTION(rescan)
{
    cla_window_rescan(data);
}

CLA_ACTION(rescan_soon)
{
    CLA_WINDOW(data)->rescan_due = TRUE;
    cla_window_update(data);
}

static void start(ClaWindow *self, ClaRunKind kind)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    plan->kind = kind;
    cla_sidebar_fill_plan(self->sidebar, plan, matrices);
    if (!cla_tuning_view_fill_plan(cla_devices_page_get_tuning(self->devices), plan, &error)) {
        cla_widgets_alert(self, _("Could Not Start the Run"), error);
        return;
    }
    if (plan->kind == CLA_RUN_MEASURE)
        adw_view_stack_set_visible_child_name(self->pages, "results");
    cla_window_start(self, plan, matrices);
}

CLA_ACTION(start_run)
{
    start(data, CLA_RUN_MEASURE);
}

CLA_ACTION(start_tuning)
{
    start(data, CLA_RUN_TUNE);
}

static void forget_tuning(ClaWindow *self)
{
    g_autoptr(ClaPlan) everything = cla_plan_new();
    g_autoptr(GError) error = NULL;
    guint count = 0;

    if (!cla_tuning_reset(everything, &count, &error))
        cla_widgets_alert(self, _("Could Not Reset the Tuning"), error);
    cla_window_show_tuning(self);
}

CLA_ACTION(reset_tuning)
{
    cla_widgets_confirm(data, _("Forget All Tuning?"),
                        _("Every context goes back to its hardware’s profile."), _("_Forget"),
                        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(forget_tuning));
}

static ClaPlan *plan_check(ClaWindow *self)
{
    ClaPlan *plan = cla_plan_new();

    plan->kind = CLA_RUN_CHECK;
    cla_sidebar_fill_plan(self->sidebar, plan, NULL);
    return plan;
}

static void on_kernels_read(GObject *choices, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    ClaWindow *self = CLA_WINDOW(gtk_widget_get_root(GTK_WIDGET(choices)));
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaPlan) plan = g_task_propagate_pointer(G_TASK(result), &error);
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();

    if (!self || !self->backend || self->phase != CLA_PHASE_IDLE)
        return;
    if (plan)
        cla_window_start(self, plan, matrices);
    else
        cla_widgets_alert(self, _("Could Not Start the Check"), error);
}

static void begin_check(ClaWindow *self)
{
    g_autoptr(ClaPlan) plan = plan_check(self);

    adw_view_stack_set_visible_child_name(self->pages, "compatibility");
    cla_check_choices_read_async(cla_sidebar_get_check_choices(self->sidebar), plan,
                                 on_kernels_read);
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

CLA_ACTION(start_check)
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

CLA_ACTION(stop)
{
    cla_backend_stop(CLA_WINDOW(data)->backend);
}

CLA_ACTION(diagnose)
{
    cla_text_set(&CLA_WINDOW(data)->failure, g_variant_get_string(value, NULL));
    cla_window_diagnose(data);
}

CLA_ACTION(clear_cache)
{
    cla_saving_clear_caches(CLA_WINDOW(data)->toasts);
}

CLA_ACTION(choose_preset)
{
    int preset = cla_name_lookup(cla_preset_names, g_variant_get_string(value, NULL));

    if (preset >= 0 && CLA_WINDOW(data)->phase != CLA_PHASE_RUNNING) {
        g_simple_action_set_state(action, value);
        cla_sidebar_set_preset(CLA_WINDOW(data)->sidebar, preset);
    }
}

CLA_ACTION(show_page)
{
    adw_view_stack_set_visible_child_name(CLA_WINDOW(data)->pages,
                                          g_variant_get_string(value, NULL));
}

CLA_ACTION(search)
{
    ClaWindow *self = data;

    if (adw_view_stack_get_visible_child(self->pages) == GTK_WIDGET(self->history)) {
        cla_history_page_focus_search(self->history);
    } else {
        adw_view_stack_set_visible_child_name(self->pages, "devices");
        cla_devices_page_focus_search(self->devices);
    }
}

static void open_from(GtkWindow *window, char **paths)
{
    cla_window_open(CLA_WINDOW(window), paths);
}

CLA_ACTION(open_runs)
{
    cla_file_chooser_open_runs(data, open_from);
}

static void add_sdk_from(GtkWindow *window, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (cla_added_sdks_add(path, &error))
        gtk_widget_activate_action(GTK_WIDGET(window), "win.rescan-soon", NULL);
    else
        cla_widgets_alert(window, _("Could Not Add the SDK"), error);
}

CLA_ACTION(add_sdk)
{
    cla_file_chooser_open_sdk(data, add_sdk_from);
}

static void add_matrix_from(GtkWindow *window, const char *path)
{
    adw_view_stack_set_visible_child_name(CLA_WINDOW(window)->pages, "results");
    cla_sidebar_add_matrix(CLA_WINDOW(window)->sidebar, path);
}

CLA_ACTION(add_matrix)
{
    cla_file_chooser_open_matrix(data, add_matrix_from);
}

static void add_kernel_from(GtkWindow *window, const char *path)
{
    adw_view_stack_set_visible_child_name(CLA_WINDOW(window)->pages, "compatibility");
    cla_check_choices_add(cla_sidebar_get_check_choices(CLA_WINDOW(window)->sidebar), path);
}

CLA_ACTION(add_kernel)
{
    cla_file_chooser_open_kernel(data, add_kernel_from);
}

CLA_ACTION(add_kernel_folder)
{
    cla_file_chooser_select_folder(data, _("Add Folder"), add_kernel_from);
}

static gboolean on_drop(GtkWindow *window, const GValue *value)
{
    g_auto(GStrv) runs = NULL;

    if (CLA_WINDOW(window)->phase == CLA_PHASE_RUNNING)
        return FALSE;
    for (const GSList *item = g_value_get_boxed(value); item; item = item->next) {
        g_autofree char *path = cla_file_chooser_path(item->data);

        if (cla_run_reader_is_run_file(path))
            cla_text_append(&runs, path);
        else if (g_regex_match_simple("\\.(icd|so(\\.[0-9]+)*)$", path, G_REGEX_RAW, 0))
            add_sdk_from(window, path);
        else if (g_str_has_suffix(path, ".cl") ||
                 cla_window_get_kind(CLA_WINDOW(window)) == CLA_RUN_CHECK)
            add_kernel_from(window, path);
        else
            add_matrix_from(window, path);
    }
    if (runs)
        open_from(window, runs);
    return TRUE;
}

void cla_window_add_actions(ClaWindow *self)
{
    g_autofree char *preset = g_strdup_printf("'%s'", cla_preset_names[cla_sidebar_get_preset()]);
    const GActionEntry actions[] = {
        {.name = "run", .activate = start_run},
        {.name = "check", .activate = start_check},
        {.name = "tune", .activate = start_tuning},
        {.name = "reset-tuning", .activate = reset_tuning},
        {.name = "stop", .activate = stop},
        {.name = "rescan", .activate = rescan},
        {.name = "rescan-soon", .activate = rescan_soon},
        {.name = "diagnose", .activate = diagnose, .parameter_type = "s"},
        {.name = "clear-cache", .activate = clear_cache},
        {.name = "page", .activate = show_page, .parameter_type = "s"},
        {.name = "search", .activate = search},
        {.name = "open", .activate = open_runs},
        {.name = "add-sdk", .activate = add_sdk},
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
