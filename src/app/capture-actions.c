#include "app/capture-actions.h"

#include "app/compatibility/compatibility-actions.h"
#include "app/tool-dialog.h"
#include "app/widgets/widgets.h"
#include "base/command-secrets.h"
#include "base/text.h"
#include "present/text/with-command.h"

#include <glib/gi18n.h>

/* On the window: the command that was last typed. It may hold a password, so it is not stored. */
#define COMMAND_KEY "captured-command"

/* On the window: the arguments that start a program on the context to capture under; or NULL. */
#define WITH_KEY "capture-with"

static ClaToolEnd add_captured(GtkWindow *window, const char *folder)
{
    g_autoptr(GDir) listing = g_dir_open(folder, 0, NULL);
    gboolean found = FALSE;

    for (const char *name; listing && (name = g_dir_read_name(listing));)
        found |= g_str_has_suffix(name, ".cl");
    if (!found)
        return (ClaToolEnd){_("No kernel was kept."), _("Capture Again…"), "win.capture"};
    cla_inputs_include(cla_setup_get_inputs(cla_window_get_parts(window)->setup, CLA_INPUT_KERNEL),
                       folder, TRUE);
    cla_window_show_view(CLA_WINDOW(window), CLA_VIEW_COMPATIBILITY);
    return (ClaToolEnd){_("Its kernels are now among yours."), _("Check Them"), "win.check"};
}

static char *name_folder(const char *executable)
{
    g_autofree char *program = g_path_get_basename(executable);
    g_autofree char *time = cla_run_timestamp();
    g_autofree char *words = g_strdup_printf("%.40s %s", program, time);
    g_autofree char *name = cla_text_slug(words);

    return g_build_filename(g_get_user_data_dir(), "clarena", "captures", name, NULL);
}

static void capture_command(gpointer window, const char *typed)
{
    const char **with = g_object_get_data(window, WITH_KEY);
    g_autoptr(GError) error = NULL;
    g_auto(GStrv) command = NULL;

    g_object_set_data_full(window, COMMAND_KEY, g_strdup(typed), g_free);
    if (!g_shell_parse_argv(typed, NULL, &command, &error) ||
        !cla_command_secrets_check(command, &error)) {
        cla_widgets_alert(window, _("Could Not Read the Command"), error);
        return;
    }

    g_autofree char *folder = name_folder(*command);
    g_autofree char *cli = cla_tool_dialog_find_cli();
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    if (with) {
        g_strv_builder_addv(builder, with);
        g_strv_builder_add(builder, cli);
    }
    g_strv_builder_add_many(builder, "capture", "--no-hint", "--out", folder, "--", NULL);
    g_strv_builder_addv(builder, (const char **) command);

    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    cla_tool_dialog_run(window, _("Capture a Program"), arguments, add_captured, folder);
}

/* Takes @with. */
static void ask(gpointer window, const char *body, const char *command, GStrv with)
{
    g_object_set_data_full(window, WITH_KEY, with, (GDestroyNotify) g_strfreev);
    cla_widgets_ask(window, _("Capture a Program"), body, _("Command"), command ? command : "",
                    _("C_apture"), capture_command);
}

CLA_ACTION(capture)
{
    ask(data,
        _("Clarena starts the program and records the OpenCL kernels that it launches, "
          "with their data."),
        g_object_get_data(data, COMMAND_KEY), NULL);
}

/* The context is looked up on this machine, since a run file could name any library. */
CLA_ACTION(capture_tried)
{
    const ClaSystem *system = cla_window_get_parts(data)->state->system;
    const ClaContext *context =
        system ? cla_system_context(system, g_variant_get_string(value, NULL)) : NULL;

    if (!context || *context->host) {
        cla_widgets_tell(data, _("Capture a Program"),
                         _("The SDK that it was tried under is not installed here."));
        return;
    }

    g_autofree char *command = cla_compatibility_actions_quote_tried(data);
    g_autofree char *body = g_strdup_printf(
        _("Clarena starts the program under %s and records the OpenCL kernels that it launches, "
          "with their data."),
        context->label);

    ask(data, body, command, cla_with_command_list_arguments(system, context));
}

static void update(ClaWindow *window)
{
    gboolean idle = cla_window_get_parts(window)->state->phase == CLA_PHASE_IDLE;

    cla_widgets_enable_action(window, "capture", idle);
    cla_widgets_enable_action(window, "capture-tried", idle);
}

void cla_capture_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "capture", .activate = capture},
        {.name = "capture-tried", .activate = capture_tried, .parameter_type = "s"},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
