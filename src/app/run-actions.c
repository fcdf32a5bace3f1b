#include "app/run-actions.h"

#include "app/kernel-reading.h"
#include "app/saving.h"
#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/setup/chosen-plan.h"
#include "app/widgets/widgets.h"
#include "engine/storage/tuning-file.h"
#include "kinds/try/subject.h"

#include <glib/gi18n.h>

#define WARNED_SETTING "gpu-warning-seen"

CLA_ACTION(rescan)
{
    cla_run_controller_rescan(cla_window_get_parts(data)->controller);
}

void cla_run_actions_start(ClaWindow *window, ClaPlan *plan, const GPtrArray *matrices)
{
    g_autoptr(GError) error = NULL;
    ClaView view = cla_view_of_plan(plan);
    gboolean tuned = cla_views[view].tunes ||
                     (cla_views[view].takes_preset && !cla_settings_is_set(CLA_CHOICE_NO_TUNING));

    if (cla_window_get_parts(window)->state->phase != CLA_PHASE_IDLE)
        return;
    g_ptr_array_set_size(plan->tunings, 0);
    if (!cla_subject_check_secrets(plan, &error) ||
        (tuned && !cla_tuning_load(plan->tunings, &error))) {
        cla_widgets_alert(cla_window_get_front(window), _("Could Not Start the Run"), error);
        return;
    }
    cla_window_show_view(window, view);
    cla_run_controller_start(cla_window_get_parts(window)->controller, plan, matrices);
}

/* With @only, the id of a context, the ticks of the contexts do not count. */
static void start(ClaWindow *window, ClaView view, const char *only)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const ClaPreview *preview = cla_setup_get_preview(parts->setup, view);

    if (!cla_window_can_start(window, view))
        return;

    g_autoptr(ClaPlan) plan = cla_record_copy(preview->plan);
    g_autoptr(GPtrArray) matrices = g_ptr_array_ref(preview->matrices);

    if (only) {
        g_strfreev(plan->contexts);
        plan->contexts = g_strdupv((char *[]){(char *) only, NULL});
        cla_chosen_plan_settle_hosts(plan, parts->state->system);
    }
    if (cla_views[view].tunes)
        plan->budget = cla_tuning_view_get_budget(cla_devices_page_get_tuning(parts->devices));
    if (cla_chosen_plan_takes_kernels(view))
        cla_kernel_reading_start(window, plan, cla_run_actions_start);
    else
        cla_run_actions_start(window, plan, matrices);
}

CLA_ACTION(start_run)
{
    start(data, CLA_VIEW_RESULTS, NULL);
}

CLA_ACTION(start_run_on)
{
    start(data, CLA_VIEW_RESULTS, g_variant_get_string(value, NULL));
}

CLA_ACTION(start_tuning)
{
    start(data, CLA_VIEW_DEVICES, NULL);
}

CLA_ACTION(start_stress)
{
    start(data, CLA_VIEW_STRESS, NULL);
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
                             parts->state->models[CLA_VIEW_DEVICES].analysis);
}

CLA_ACTION(reset_tuning)
{
    cla_widgets_confirm(data, _("Forget All Tuning?"),
                        _("Every context goes back to its hardware’s profile."), _("_Forget"),
                        ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(forget_tuning));
}

static void accept_risk(ClaWindow *window)
{
    cla_settings_set(WARNED_SETTING, "true");
    start(window, CLA_VIEW_COMPATIBILITY, NULL);
}

static gboolean involves_gpu(const ClaSystem *system)
{
    for (guint i = 0; i < system->contexts->len; i++) {
        const ClaContext *context = system->contexts->pdata[i];

        if (context->device_type == CLA_DEVICE_GPU && cla_choices_have_context(context))
            return TRUE;
    }
    return FALSE;
}

CLA_ACTION(start_check)
{
    if (cla_settings_is_set(WARNED_SETTING) ||
        !involves_gpu(cla_window_get_parts(data)->state->system)) {
        start(data, CLA_VIEW_COMPATIBILITY, NULL);
        return;
    }
    if (cla_window_get_front(data) != data)
        gtk_window_close(cla_window_get_front(data));
    cla_widgets_confirm(
        data, _("A Faulty GPU Driver Can Freeze the Desktop"),
        _("The check looks for faults in drivers. Clarena outlives a crash, "
          "but a GPU that hangs can take the display with it. Save your work first."),
        _("C_ontinue"), ADW_RESPONSE_SUGGESTED, G_CALLBACK(accept_risk));
}

CLA_ACTION(stop)
{
    cla_run_controller_stop(cla_window_get_parts(data)->controller);
}

CLA_ACTION(skip)
{
    cla_run_controller_skip(cla_window_get_parts(data)->controller);
}

CLA_ACTION(clear_cache)
{
    cla_saving_clear_caches(cla_window_get_parts(data)->toasts);
}

static void choose_preset(G_GNUC_UNUSED GSimpleAction *action, GVariant *value,
                          G_GNUC_UNUSED gpointer data)
{
    int preset = cla_name_lookup(cla_preset_names, g_variant_get_string(value, NULL));

    if (preset >= 0)
        cla_choices_set_preset(preset);
}

static void update(ClaWindow *window)
{
    gboolean idle = cla_window_get_parts(window)->state->phase == CLA_PHASE_IDLE;

    g_simple_action_set_state(
        G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(window), "preset")),
        g_variant_new_string(cla_preset_names[cla_choices_get_preset()]));
    for (ClaView view = 0; view < CLA_VIEWS; view++)
        cla_widgets_enable_action(window, cla_views[view].action,
                                  cla_window_can_start(window, view));
    cla_widgets_enable_action(window, "run-only", cla_window_can_start(window, CLA_VIEW_RESULTS));
    cla_widgets_enable_action(window, "reset-tuning", idle);
    cla_widgets_enable_action(window, "stop", !idle);
    cla_widgets_enable_action(window, "rescan", idle);
    cla_widgets_enable_action(window, "clear-cache", idle);
}

void cla_run_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "run", .activate = start_run},
        {.name = "run-only", .activate = start_run_on, .parameter_type = "s"},
        {.name = "check", .activate = start_check},
        {.name = "tune", .activate = start_tuning},
        {.name = "stress", .activate = start_stress},
        {.name = "reset-tuning", .activate = reset_tuning},
        {.name = "stop", .activate = stop},
        {.name = "skip", .activate = skip},
        {.name = "rescan", .activate = rescan},
        {.name = "rescan-soon", .activate = rescan},
        {.name = "clear-cache", .activate = clear_cache},
        {.name = "preset",
         .parameter_type = "s",
         .state = "'quick'",
         .change_state = choose_preset},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
