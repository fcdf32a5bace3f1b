#include "app/host-actions.h"

#include "app/settings.h"
#include "app/widgets/widgets.h"
#include "engine/typed-plan.h"

#include <glib/gi18n.h>

/* A change of the setting has the controller look for SDKs again. */
static void add_typed(gpointer window, const char *text)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;

    if (!cla_typed_plan_add_hosts(plan, text, &error)) {
        cla_widgets_alert(window, _("Could Not Add the Host"), error);
        return;
    }
    cla_settings_begin();
    for (char **host = plan->hosts; *host; host++)
        cla_settings_include(CLA_HOSTS_SETTING, *host, TRUE);
    cla_settings_end();
    cla_window_show_view(window, CLA_VIEW_DEVICES);
    cla_devices_page_show_hosts(cla_window_get_parts(window)->devices);
}

CLA_ACTION(add_host)
{
    cla_widgets_ask(data, _("Add Host"),
                    _("Name it as you would for ssh, such as node1 or me@node1.example.org."),
                    _("Host"), "", _("_Add"), add_typed);
}

CLA_ACTION(remove_host)
{
    cla_settings_include(CLA_HOSTS_SETTING, g_variant_get_string(value, NULL), FALSE);
    cla_widgets_toast(cla_window_get_parts(data)->toasts, _("%s has been removed"),
                      g_variant_get_string(value, NULL));
}

CLA_ACTION(copy_bundle)
{
    cla_run_controller_copy_bundle(cla_window_get_parts(data)->controller,
                                   g_variant_get_string(value, NULL));
}

static void update(ClaWindow *window)
{
    gboolean idle = cla_window_get_parts(window)->state->phase == CLA_PHASE_IDLE;

    cla_widgets_enable_action(window, "add-host", idle);
    cla_widgets_enable_action(window, "remove-host", idle);
    cla_widgets_enable_action(window, "copy-bundle", idle);
}

static void show_notice(ClaWindow *window, const char *text)
{
    cla_widgets_toast(cla_window_get_parts(window)->toasts, "%s", text);
}

void cla_host_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "add-host", .activate = add_host},
        {.name = "remove-host", .activate = remove_host, .parameter_type = "s"},
        {.name = "copy-bundle", .activate = copy_bundle, .parameter_type = "s"},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
    CLA_OBSERVE(cla_window_get_parts(window)->controller, "notice", show_notice, window);
}
