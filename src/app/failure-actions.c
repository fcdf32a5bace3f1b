#include "app/failure-actions.h"

#include "app/added-sdks.h"
#include "app/saving.h"
#include "app/tool-dialog.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/file-chooser.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/storage/trust.h"

#include <glib/gi18n.h>

/* On the window: the key of the row that was last acted on. */
#define ROW_KEY "failed-row"

static const ClaRow *find_row(gpointer window)
{
    return cla_analysis_find_failure(cla_window_get_model(window)->analysis,
                                     g_object_get_data(window, ROW_KEY));
}

static const ClaRow *take_up(gpointer window, GVariant *key)
{
    g_object_set_data_full(window, ROW_KEY, g_variant_dup_string(key, NULL), g_free);
    return find_row(window);
}

CLA_ACTION(copy_report)
{
    const ClaRow *row = take_up(data, value);

    if (row)
        cla_saving_copy_report(cla_window_get_parts(data)->toasts,
                               cla_window_get_model(data)->analysis, row);
}

static void save_report_in(GtkWindow *front, const char *folder)
{
    GtkWindow *window = CLA_IS_WINDOW(front) ? front : gtk_window_get_transient_for(front);
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const ClaRow *row = find_row(window);

    if (row)
        cla_saving_save_report(parts->toasts, cla_window_get_model(CLA_WINDOW(window))->analysis,
                               row, folder, parts->state->icd_paths);
}

CLA_ACTION(save_report)
{
    GtkRoot *front = gtk_widget_get_root(cla_failure_dialog_find_front(data));

    if (take_up(data, value))
        cla_file_chooser_select_folder(GTK_WINDOW(front), _("Save Bug Report"), save_report_in);
}

CLA_ACTION(run_reproducer)
{
    const ClaWindowParts *parts = cla_window_get_parts(data);
    const ClaRow *row = take_up(data, value);

    if (row)
        cla_saving_try_reproducer(parts->toasts, cla_window_get_model(data)->analysis, row,
                                  parts->state->icd_paths);
}

static gboolean is_among(const char *path, char *const *files_or_folders)
{
    g_autoptr(GFile) file = g_file_new_for_path(path);

    for (; *files_or_folders; files_or_folders++) {
        g_autoptr(GFile) other = g_file_new_for_path(*files_or_folders);

        if (g_file_equal(file, other) || g_file_has_prefix(file, other))
            return TRUE;
    }
    return FALSE;
}

/* NULL unless the user has added the file, which a run from elsewhere could not do. */
static char *find_kernel(ClaWindow *window, const ClaRow *row)
{
    const GPtrArray *files = cla_window_get_model(window)->analysis->run->plan->kernel_files;
    gint64 number = row->attempt->job->kernel_file;

    if (number < 1 || number > files->len)
        return NULL;

    const ClaKernelFile *file = files->pdata[number - 1];
    g_autofree char *folder = cla_text_from_bytes(file->folder);
    g_autofree char *path = g_strdup_printf("%s/%s.cl", folder, file->name);
    g_auto(GStrv) added = cla_inputs_list_paths(
        cla_setup_get_inputs(cla_window_get_parts(window)->setup, CLA_INPUT_KERNEL));

    return is_among(path, added) ? g_steal_pointer(&path) : NULL;
}

static void add_option(char ***arguments, const char *option, const char *value)
{
    g_autofree char *argument = g_strdup_printf("--%s=%s", option, value);

    cla_text_append(arguments, argument);
}

/* Those of a run from elsewhere might have the compiler read any file. */
static void add_conditions(GStrv *arguments, const ClaRun *run)
{
    char number[G_ASCII_DTOSTR_BUF_SIZE];

    if (*run->plan->build_options && cla_trust_is_own(run))
        add_option(arguments, "build-options", run->plan->build_options);
    if (run->plan->tolerance > 0)
        add_option(arguments, "tolerance",
                   g_ascii_dtostr(number, sizeof number, run->plan->tolerance));
}

static void reduce_into(GtkWindow *window, const char *folder)
{
    const ClaRunState *state = cla_window_get_parts(window)->state;
    const ClaRow *row = find_row(window);
    g_autofree char *path = row ? find_kernel(CLA_WINDOW(window), row) : NULL;
    g_auto(GStrv) arguments = g_strdupv((char *[]){"reduce", NULL});
    g_auto(GStrv) icd_paths = g_strdupv(state->icd_paths);

    if (!path)
        return;
    add_option(&arguments, "kernel", path);
    add_option(&arguments, "context", row->attempt->context);
    add_option(&arguments, "out", folder);
    add_conditions(&arguments, cla_window_get_model(CLA_WINDOW(window))->analysis->run);
    for (char **setting = state->discovery->environment; *setting; setting++)
        add_option(&arguments, "env", *setting);
    for (char *const *place = cla_inputs_get_readable(
             cla_setup_get_inputs(cla_window_get_parts(window)->setup, CLA_INPUT_KERNEL));
         place && *place; place++)
        add_option(&arguments, "allow-read", *place);
    cla_added_sdks_append(&icd_paths);
    for (char **icd = icd_paths; icd && *icd; icd++)
        add_option(&arguments, "icd", *icd);
    cla_tool_dialog_run(window, _("Reduce"), arguments, NULL, NULL);
}

CLA_ACTION(reduce)
{
    const ClaRow *row = take_up(data, value);
    g_autofree char *path = row ? find_kernel(data, row) : NULL;

    g_signal_emit_by_name(data, "acting");
    if (row && *cla_row_remote(row))
        cla_widgets_tell(data, _("Could Not Reduce the Kernel"),
                         _("It fails on another host. Run clarena-cli reduce there."));
    else if (path)
        cla_file_chooser_select_folder(data, _("Save Reduced Kernel"), reduce_into);
    else if (row)
        cla_widgets_tell(data, _("Could Not Reduce the Kernel"),
                         _("Its file is not among your kernels. Add it in Set Up first."));
}

static void update(ClaWindow *window)
{
    const ClaAnalysis *analysis = cla_window_get_shown_analysis(window);
    gboolean single = analysis && analysis->runs->len == 1;
    gboolean idle = cla_window_get_parts(window)->state->phase == CLA_PHASE_IDLE;

    cla_widgets_enable_action(window, "copy-report", single);
    cla_widgets_enable_action(window, "save-report", single);
    cla_widgets_enable_action(window, "run-reproducer", single && idle);
    cla_widgets_enable_action(window, "reduce", single && idle);
}

void cla_failure_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "copy-report", .activate = copy_report, .parameter_type = "s"},
        {.name = "save-report", .activate = save_report, .parameter_type = "s"},
        {.name = "run-reproducer", .activate = run_reproducer, .parameter_type = "s"},
        {.name = "reduce", .activate = reduce, .parameter_type = "s"},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
