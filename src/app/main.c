#include "app/capture-actions.h"
#include "app/compatibility/compatibility-actions.h"
#include "app/desktop.h"
#include "app/export-actions.h"
#include "app/failure-actions.h"
#include "app/file-actions.h"
#include "app/host-actions.h"
#include "app/page-actions.h"
#include "app/rerun-actions.h"
#include "app/run-actions.h"
#include "app/shortcuts.h"
#include "app/stored-runs.h"
#include "app/widgets/file-chooser.h"
#include "base/paths.h"
#include "base/text.h"

#include <glib-unix.h>
#include <glib/gi18n.h>

static void show_about(G_GNUC_UNUSED GSimpleAction *action, G_GNUC_UNUSED GVariant *value,
                       gpointer application)
{
    adw_show_about_window(
        gtk_application_get_active_window(application), "application-name", "Clarena",
        "application-icon", CLA_APP_ID, "version", CLA_VERSION, "comments",
        _("Runs the same verified kernels on every OpenCL SDK and device."), "translator-credits",
        _("translator-credits"), "license-type", GTK_LICENSE_MIT_X11, NULL);
}

/* Closing the window stops its run in good order. */
static gboolean close_window(gpointer application)
{
    for (GList *windows; (windows = gtk_application_get_windows(application));)
        gtk_window_destroy(windows->data);
    return G_SOURCE_CONTINUE;
}

static void open_window(GtkApplication *application, char *const *icd_paths)
{
    g_autoptr(ClaRunController) controller = cla_run_controller_new(icd_paths);
    ClaWindow *window = cla_window_new(application, controller);

    cla_page_actions_attach(window);
    cla_run_actions_attach(window);
    cla_rerun_actions_attach(window);
    cla_compatibility_actions_attach(window);
    cla_failure_actions_attach(window);
    cla_host_actions_attach(window);
    cla_file_actions_attach(window);
    cla_capture_actions_attach(window);
    cla_export_actions_attach(window);
    cla_stored_runs_attach(window);
    cla_desktop_attach(window);
    cla_stored_runs_reopen_last(window);
    cla_run_controller_rescan(controller);
    gtk_window_present(GTK_WINDOW(window));
}

static void activate(GtkApplication *application, char ***icd_paths)
{
    cla_shortcuts_install(application);
    g_unix_signal_add(SIGINT, close_window, application);
    g_unix_signal_add(SIGTERM, close_window, application);
    gtk_window_set_default_icon_name(CLA_APP_ID);
    open_window(application, *icd_paths);
}

static void open_files(GtkApplication *application, GFile **files, int count)
{
    g_auto(GStrv) paths = g_new0(char *, 1);

    for (int i = 0; i < count; i++) {
        g_autofree char *path = cla_file_chooser_path(files[i]);

        cla_text_append(&paths, path);
    }
    g_application_activate(G_APPLICATION(application));
    cla_stored_runs_open(gtk_application_get_windows(application)->data, paths);
}

static int print_version(G_GNUC_UNUSED GApplication *application, GVariantDict *options)
{
    if (!g_variant_dict_contains(options, "version"))
        return -1;
    g_print("clarena " CLA_VERSION "\n");
    return 0;
}

int main(int argc, char **argv)
{
    /* Drawing on a GPU would disturb its figures, and share its fate in a reset. GTK cannot change
     * the renderer of an open window. */
    g_setenv("GSK_RENDERER", "cairo", FALSE);
    cla_paths_set_up_locale();

    g_autoptr(AdwApplication) application =
        adw_application_new(CLA_APP_ID, G_APPLICATION_NON_UNIQUE | G_APPLICATION_HANDLES_OPEN);
    g_auto(GStrv) icd_paths = NULL;
    const GOptionEntry options[] = {
        {"icd", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &icd_paths,
         _("Add SDKs: an .icd file, a folder of them, or a library"), "PATH"},
        {"version", 0, 0, G_OPTION_ARG_NONE, NULL, _("Print the version"), NULL},
        G_OPTION_ENTRY_NULL,
    };
    const GActionEntry actions[] = {{.name = "about", .activate = show_about}};

    g_set_application_name("Clarena");
    g_application_set_option_context_parameter_string(G_APPLICATION(application), "[RUN…]");
    g_application_add_main_option_entries(G_APPLICATION(application), options);
    g_action_map_add_action_entries(G_ACTION_MAP(application), actions, G_N_ELEMENTS(actions),
                                    application);
    g_signal_connect(application, "handle-local-options", G_CALLBACK(print_version), NULL);
    g_signal_connect(application, "activate", G_CALLBACK(activate), &icd_paths);
    g_signal_connect(application, "open", G_CALLBACK(open_files), NULL);
    return g_application_run(G_APPLICATION(application), argc, argv);
}
