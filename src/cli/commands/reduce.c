#include "analysis/fold.h"
#include "base/error.h"
#include "cli/commands/report-folder.h"
#include "cli/run/kernel-options.h"
#include "engine/reduce/cvise.h"
#include "engine/reduce/reduction.h"
#include "engine/typed-plan.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <signal.h>
#include <unistd.h>

#define DEFAULT_BUDGET 600

static void say(const char *message)
{
    cla_command_say("%s", message);
}

static gboolean on_signal(gpointer cancellable)
{
    g_cancellable_cancel(cancellable);
    return G_SOURCE_CONTINUE;
}

static void reduce_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer config,
                             G_GNUC_UNUSED GCancellable *cancellable)
{
    GError *error = NULL;
    ClaRun *run = cla_reduce(config, &error);

    if (run)
        g_task_return_pointer(task, run, cla_record_unref);
    else
        g_task_return_error(task, error);
}

/* In a thread, so that this one can hear Ctrl-C. */
static ClaRun *reduce(ClaReductionConfig *config, GError **error)
{
    ClaSignals signals = cla_signals_catch(on_signal, config->cancellable);
    g_autoptr(GTask) task = g_task_new(NULL, NULL, NULL, NULL);

    g_task_set_task_data(task, config, NULL);
    g_task_run_in_thread(task, reduce_in_thread);
    while (!g_task_get_completed(task))
        g_main_context_iteration(NULL, TRUE);
    cla_signals_clear(&signals);
    return g_task_propagate_pointer(task, error);
}

static gboolean save_report(const ClaRun *run, const ClaReductionConfig *config, GError **error)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) causes = cla_causes_find(rows);

    return cla_report_folder_save(run, causes->pdata[0], config->folder,
                                  &(ClaReproducerOptions){.icd_paths = config->icd_paths}, error);
}

static gboolean is_single(char *const *values)
{
    return values && *values[0] && !values[1];
}

static gboolean check_options(const ClaRunOptions *options, const char *folder, GError **error)
{
    if (!is_single(options->kernels))
        return cla_fail(error, CLA_ERROR_INPUT, _("Name one kernel: --kernel FILE"));
    if (!is_single(options->contexts))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("Name the one context on which it fails: --context ID"));
    if (!folder || !*folder)
        return cla_fail(error, CLA_ERROR_INPUT, _("Say where to write: --out DIR"));
    return TRUE;
}

static gboolean prepare_folder(const char *folder, GError **error)
{
    return (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK) == 0) ||
           cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), folder, g_strerror(errno));
}

/* The command by which cvise has this program try a version. */
static char *format_experiment(GError **error)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    g_autofree char *quoted = program ? g_shell_quote(program) : NULL;

    return quoted ? g_strconcat(quoted, " reduce --experiment", NULL) : NULL;
}

static ClaExit judge(const char *folder)
{
    g_autoptr(GError) error = NULL;

    if (cla_cvise_judge(folder, &error))
        return CLA_EXIT_OK;
    return error ? cla_command_fail(error) : CLA_EXIT_MISBEHAVED;
}

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autofree char *folder = NULL;
    g_autofree char *budget = NULL;
    g_autofree char *experiment_folder = NULL;
    const GOptionEntry entries[] = {
        {"kernel", 0, 0, CLA_OPTION_MANY, &options.kernels, N_("Shrink this .cl file"), "FILE"},
        {"context", 0, 0, CLA_OPTION_MANY, &options.contexts,
         N_("Keep its failure on this context, or SDK"), "ID"},
        {"out", 0, 0, CLA_OPTION_ONE, &folder,
         N_("Write reduced.cl and the bug report into this folder"), "DIR"},
        {"budget", 0, 0, CLA_OPTION_ONE, &budget,
         N_("Stop shrinking after this long, not after 10 minutes"), "SECONDS"},
        {"build-options", 0, 0, CLA_OPTION_MANY, &options.build_options,
         N_("Add these to every build"), "OPTIONS"},
        CLA_OPTION_TOLERANCE(options),
        CLA_OPTION_ALLOW_READ(options),
        {"env", 0, 0, CLA_OPTION_MANY, &options.environment,
         N_("Set this variable for the drivers"), "NAME=VALUE"},
        CLA_OPTION_TIMEOUT(&options.timeout),
        CLA_OPTION_ICD(&options.icd_paths),
        {"experiment", 0, G_OPTION_FLAG_HIDDEN, CLA_OPTION_ONE, &experiment_folder, NULL, NULL},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GCancellable) cancellable = g_cancellable_new();
    g_autoptr(GError) error = NULL;
    double seconds = 0;

    if (!cla_command_parse(arguments, entries,
                           N_("Shrinks a kernel that fails on one SDK and passes on another, with "
                              "cvise,\nand writes a bug report for what is left."),
                           NULL, 0, 0, &error))
        return cla_command_fail(error);
    /* If this was inherited as ignored, a worker's death would leave no status. */
    signal(SIGCHLD, SIG_DFL);
    if (experiment_folder)
        return judge(experiment_folder);
    if (!check_options(&options, folder, &error) ||
        !cla_run_options_fill_plan(&options, plan, &error) ||
        (options.tolerance &&
         !cla_typed_plan_set_tolerance(plan, "--tolerance", options.tolerance, &error)) ||
        !cla_command_parse_seconds("--budget", budget, &seconds, &error) ||
        !prepare_folder(folder, &error))
        return cla_command_fail(error);

    g_autofree char *experiment = format_experiment(&error);
    ClaReductionConfig config = {*options.kernels,
                                 folder,
                                 options.icd_paths,
                                 plan,
                                 budget ? seconds : DEFAULT_BUDGET,
                                 experiment,
                                 cancellable,
                                 say};
    g_autoptr(ClaRun) run = experiment ? reduce(&config, &error) : NULL;

    return run && save_report(run, &config, &error) ? CLA_EXIT_OK : cla_command_fail(error);
}

const ClaCommand cla_command_reduce = {"reduce", run_command,
                                       N_("Shrink a kernel that fails on one SDK")};
