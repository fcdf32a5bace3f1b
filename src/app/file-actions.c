#include "app/file-actions.h"

#include "app/added-sdks.h"
#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/stored-runs.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/storage/run-reader.h"
#include "formats/kernel/load.h"

#include <glib/gi18n.h>

static void open_from(GtkWindow *window, char **paths)
{
    cla_stored_runs_open(CLA_WINDOW(window), paths);
}

CLA_ACTION(open_runs)
{
    cla_file_chooser_open_runs(data, open_from);
}

static void add_sdk_from(GtkWindow *window, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (cla_added_sdks_add(path, &error))
        cla_run_controller_rescan(cla_window_get_parts(window)->controller);
    else
        cla_widgets_alert(window, _("Could Not Add the SDK"), error);
}

CLA_ACTION(add_sdk)
{
    cla_file_chooser_open_sdk(data, add_sdk_from);
}

/* Set Up shows what is in the file, unless the page of @view does. */
static void add_input(GtkWindow *parent, ClaInputKind input, ClaView view, const char *path)
{
    const ClaWindowParts *parts = cla_window_get_parts(parent);

    cla_inputs_include(cla_setup_get_inputs(parts->setup, input), path, TRUE);
    if (!CLA_IS_WINDOW(parent))
        return;
    if (input == CLA_INPUT_MATRIX || !cla_settings_is_set(CLA_CHOICE_TIME_KERNELS))
        cla_window_show_view(CLA_WINDOW(parent), view);
    if (cla_window_get_model(CLA_WINDOW(parent))->analysis ||
        cla_window_get_view(CLA_WINDOW(parent)) != view)
        cla_window_show_set_up(CLA_WINDOW(parent), "files");
}

static void add_matrix_from(GtkWindow *parent, const char *path)
{
    cla_choices_use_matrices();
    add_input(parent, CLA_INPUT_MATRIX, CLA_VIEW_RESULTS, path);
}

CLA_ACTION(add_matrix)
{
    cla_file_chooser_open_matrix(cla_window_get_front(data), add_matrix_from);
}

static void add_kernel_from(GtkWindow *parent, const char *path)
{
    add_input(parent, CLA_INPUT_KERNEL, CLA_VIEW_COMPATIBILITY, path);
}

CLA_ACTION(add_kernel)
{
    cla_file_chooser_open_kernel(cla_window_get_front(data), add_kernel_from);
}

CLA_ACTION(add_kernel_folder)
{
    cla_file_chooser_select_folder(cla_window_get_front(data), _("Add Folder"), add_kernel_from);
}

static gboolean on_drop(GtkWindow *window, const GValue *value)
{
    g_auto(GStrv) runs = NULL;

    if (cla_window_get_parts(window)->state->phase == CLA_PHASE_RUNNING)
        return FALSE;
    for (const GSList *item = g_value_get_boxed(value); item; item = item->next) {
        g_autofree char *path = cla_file_chooser_path(item->data);

        if (cla_run_reader_is_run_file(path))
            cla_text_append(&runs, path);
        else if (g_regex_match_simple("\\.(icd|so(\\.[0-9]+)*)$", path, G_REGEX_RAW, 0))
            add_sdk_from(window, path);
        else if (g_str_has_suffix(path, ".cl") || cla_kernel_files_is_module(path) ||
                 cla_window_get_view(CLA_WINDOW(window)) == CLA_VIEW_COMPATIBILITY)
            add_kernel_from(window, path);
        else
            add_matrix_from(window, path);
    }
    if (runs)
        open_from(window, runs);
    return TRUE;
}

static void update(ClaWindow *window)
{
    ClaPhase phase = cla_window_get_parts(window)->state->phase;

    cla_widgets_enable_action(window, "add-sdk", phase == CLA_PHASE_IDLE);
    cla_widgets_enable_action(window, "open", phase != CLA_PHASE_RUNNING);
    cla_widgets_enable_action(window, "add-matrix", phase != CLA_PHASE_RUNNING);
    cla_widgets_enable_action(window, "add-kernel", phase != CLA_PHASE_RUNNING);
}

void cla_file_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "open", .activate = open_runs},
        {.name = "add-sdk", .activate = add_sdk},
        {.name = "add-matrix", .activate = add_matrix},
        {.name = "add-kernel", .activate = add_kernel},
        {.name = "add-kernel-folder", .activate = add_kernel_folder},
    };
    GtkDropTarget *drops = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
    g_signal_connect_swapped(drops, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(GTK_WIDGET(window), GTK_EVENT_CONTROLLER(drops));
}
