#include "app/run-actions.h"

#include "app/saving.h"
#include "app/settings.h"
#include "app/widgets/widgets.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>

#define WARNED_SETTING "gpu-warning-seen"

CLA_ACTION(rescan)
{
    cla_run_controller_rescan(cla_window_get_parts(data)->controller);
}

static void start(ClaWindow *window, ClaRunKind kind)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    plan->kind = kind;
    cla_sidebar_fill_plan(cla_window_get_parts(window)->sidebar, plan, matrices);
    if (!cla_tuning_view_fill_plan(
            cla_devices_page_get_tuning(cla_window_get_parts(window)->devices), plan, &error)) {
        cla_widgets_alert(window, _("Could Not Start the Run"), error);
        return;
    }
    cla_window_show_kind(window, kind);
    cla_run_controller_start(cla_window_get_parts(window)->controller, plan, matrices);
}

CLA_ACTION(start_run)
{
    start(data, CLA_RUN_MEASURE);
}

CLA_ACTION(start_tuning)
{
    start(data, CLA_RUN_TUNE);
}

static void forget_tuning(ClaWindow *window)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    g_autoptr(ClaPlan) everything = cla_plan_new();
    g_autoptr(GError) error = NULL;
    guint count = 0;

    if (!cla_tuning_reset(everything, &count, &error))
        cla_widgets_alert(window, _("Could Not Reset the Tuning"), error);
    if (parts->state->system)
        cla_tuning_view_show(cla_devices_page_get_tuning(parts->devices), parts->state->system,
                             parts->state->views[CLA_RUN_TUNE].analysis);
}

CLA_ACTION(reset_tuning)
{
    cla_widgets_confirm(data, _("Forget All Tuning?"),
                        _("Every context goes back to its hardware’s profile."), _("_Forget"),
                        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(forget_tuning));
}

static ClaPlan *plan_check(ClaWindow *window)
{
    ClaPlan *plan = cla_plan_new();

    plan->kind = CLA_RUN_CHECK;
    cla_sidebar_fill_plan(cla_window_get_parts(window)->sidebar, plan, NULL);
    return plan;
}

static void on_kernels_read(GObject *choices, GAsyncResult *result, G_GNUC_UNUSED gpointer data)
{
    ClaWindow *window = CLA_WINDOW(gtk_widget_get_root(GTK_WIDGET(choices)));
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaPlan) plan = g_task_propagate_pointer(G_TASK(result), &error);
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();

    if (!window || cla_window_get_parts(window)->state->phase != CLA_PHASE_IDLE)
        return;
    if (plan)
        cla_run_controller_start(cla_window_get_parts(window)->controller, plan, matrices);
    else
        cla_widgets_alert(window, _("Could Not Start the Check"), error);
}

static void begin_check(ClaWindow *window)
{
    g_autoptr(ClaPlan) plan = plan_check(window);

    cla_window_show_kind(window, CLA_RUN_CHECK);
    cla_check_choices_read_async(
        cla_sidebar_get_check_choices(cla_window_get_parts(window)->sidebar), plan,
        on_kernels_read);
}

static void accept_risk(ClaWindow *window)
{
    cla_settings_set(WARNED_SETTING, "true");
    begin_check(window);
}

static gboolean involves_gpu(ClaWindow *window)
{
    const ClaSystem *system = cla_window_get_parts(window)->state->system;
    g_autoptr(ClaPlan) plan = plan_check(window);

    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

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
    cla_run_controller_stop(cla_window_get_parts(data)->controller);
}

CLA_ACTION(diagnose)
{
    const ClaRow *row = cla_analysis_find_failure(cla_window_get_view(data)->analysis,
                                                  g_variant_get_string(value, NULL));

    if (!row)
        return;
    cla_run_controller_diagnose(cla_window_get_parts(data)->controller, cla_window_get_kind(data),
                                row);
    g_signal_emit_by_name(data, "acting");
}

CLA_ACTION(clear_cache)
{
    cla_saving_clear_caches(cla_window_get_parts(data)->toasts);
}

CLA_ACTION(choose_preset)
{
    int preset = cla_name_lookup(cla_preset_names, g_variant_get_string(value, NULL));

    if (preset >= 0 && cla_window_get_parts(data)->state->phase != CLA_PHASE_RUNNING) {
        g_simple_action_set_state(action, value);
        cla_sidebar_set_preset(cla_window_get_parts(data)->sidebar, preset);
    }
}

CLA_ACTION(show_page)
{
    adw_view_stack_set_visible_child_name(cla_window_get_parts(data)->pages,
                                          g_variant_get_string(value, NULL));
}

CLA_ACTION(search)
{
    const ClaWindowParts *parts = cla_window_get_parts(data);

    if (adw_view_stack_get_visible_child(parts->pages) == GTK_WIDGET(parts->history)) {
        cla_history_page_focus_search(parts->history);
    } else {
        adw_view_stack_set_visible_child_name(parts->pages, "devices");
        cla_devices_page_focus_search(parts->devices);
    }
}

static void update(ClaWindow *window)
{
    const ClaViewModel *view = cla_window_get_view(window);
    gboolean idle = cla_window_get_parts(window)->state->phase == CLA_PHASE_IDLE;

    cla_widgets_enable_action(window, "run", cla_window_can_start(window, CLA_RUN_MEASURE));
    cla_widgets_enable_action(window, "check", cla_window_can_start(window, CLA_RUN_CHECK));
    cla_widgets_enable_action(window, "tune", cla_window_can_start(window, CLA_RUN_TUNE));
    cla_widgets_enable_action(window, "reset-tuning", idle);
    cla_widgets_enable_action(window, "stop", !idle);
    cla_widgets_enable_action(window, "rescan", idle);
    cla_widgets_enable_action(window, "clear-cache", idle);
    /* A run from a file may name any library, on any machine. */
    cla_widgets_enable_action(window, "diagnose", idle && view->run && view->paths);
}

void cla_run_actions_attach(ClaWindow *window)
{
    g_autofree char *preset = g_strdup_printf("'%s'", cla_preset_names[cla_sidebar_get_preset()]);
    const GActionEntry actions[] = {
        {.name = "run", .activate = start_run},
        {.name = "check", .activate = start_check},
        {.name = "tune", .activate = start_tuning},
        {.name = "reset-tuning", .activate = reset_tuning},
        {.name = "stop", .activate = stop},
        {.name = "rescan", .activate = rescan},
        {.name = "rescan-soon", .activate = rescan},
        {.name = "diagnose", .activate = diagnose, .parameter_type = "s"},
        {.name = "clear-cache", .activate = clear_cache},
        {.name = "page", .activate = show_page, .parameter_type = "s"},
        {.name = "search", .activate = search},
        {.name = "preset", .parameter_type = "s", .state = preset, .change_state = choose_preset},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
