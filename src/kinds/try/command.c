#include "base/error.h"
#include "base/text.h"
#include "cli/run/execution.h"
#include "cli/run/kernel-options.h"
#include "engine/typed-plan.h"
#include "kinds/try/result-files.h"
#include "kinds/try/subject.h"

#include <glib/gi18n.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

static gboolean choose_workload(ClaPlan *plan, const char *name, GError **error)
{
    const ClaWorkload *workload = cla_workload_find(name, error);

    if (!workload)
        return FALSE;
    cla_text_set(&plan->program, workload->name);
    return cla_subject_check_installed(workload->executable, error);
}

static gboolean has_piped_input(void)
{
    struct stat status;
    int waiting = 0;

    return fstat(STDIN_FILENO, &status) == 0 && S_ISFIFO(status.st_mode) &&
           ioctl(STDIN_FILENO, FIONREAD, &waiting) == 0 && waiting > 0;
}

static gboolean choose_command(ClaPlan *plan, const ClaRunOptions *options, char **command,
                               char **named, GError **error)
{
    g_auto(GStrv) results = cla_result_files_list_distinct(named);
    const char *own[] = {options->output, options->outputs.csv, options->outputs.junit};

    if (!cla_subject_check_installed(*command, error) || !cla_result_files_check(results, error))
        return FALSE;
    for (guint i = 0; i < G_N_ELEMENTS(own); i++)
        if (!cla_command_check_output(own[i], results, error))
            return FALSE;
    for (char **path = results; *path; path++) {
        g_autofree char *backup = cla_result_file_name_backup(*path);

        if (g_file_test(*path, G_FILE_TEST_EXISTS))
            cla_command_say(_("%s is kept as %s meanwhile, and put back at the end."), *path,
                            backup);
    }
    if (has_piped_input())
        cla_command_say("%s", _("A pipe cannot be read in each turn, so the program gets no input. "
                                "Give it a file, with “< FILE”."));
    cla_record_take_bytes(&plan->command, cla_subject_pack(command));
    cla_record_take_bytes(&plan->results, cla_subject_pack(results));
    return cla_subject_check_secrets(plan, error);
}

static gboolean check_choice(const char *program, char **command, gboolean for_command,
                             GError **error)
{
    if (!program && !*command)
        return cla_fail(error, CLA_ERROR_INPUT, _("%s is missing; see %s --help"), "-- COMMAND",
                        g_get_prgname());
    return !program || (!*command && !for_command) ||
           cla_fail(error, CLA_ERROR_INPUT,
                    _("--program brings its own workload, so it does not go with a command, "
                      "--result or --tolerance"));
}

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *program = NULL;
    g_autofree char *rounds = NULL;
    g_auto(GStrv) results = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"program", 0, 0, CLA_OPTION_ONE, &program,
         N_("Try darktable, ffmpeg or hashcat on a workload of Clarena’s"), "NAME"},
        {"result", 0, 0, CLA_OPTION_MANY, &results,
         N_("Compare this file too, which the command writes"), "FILE"},
        {"rounds", 0, 0, CLA_OPTION_ONE, &rounds, N_("Time it this many times (default: 3)"), "N"},
        CLA_OPTION_TOLERANCE(options),
        {"save-outputs", 0, 0, CLA_OPTION_ONE, &options.saved_outputs,
         N_("Save what it prints and writes under each SDK in this folder"), "DIR"},
        G_OPTION_ENTRY_NULL,
    };

    cla_plan_set_kind(plan, &cla_kind_try);
    if (!cla_run_options_parse_with_command(
            &options, arguments, entries,
            N_("Runs a whole program under each SDK, and compares exit status, output, files and "
               "time.\nIt exits with 1 if it fails or differs under one, and with 2 if it did "
               "without OpenCL."),
            &error) ||
        !check_choice(program, *arguments, results || options.tolerance, &error) ||
        !cla_run_options_fill_plan(&options, plan, &error) ||
        (rounds && !cla_typed_plan_set_repeat(plan, "--rounds", rounds, &error)) ||
        (options.tolerance &&
         !cla_typed_plan_set_tolerance(plan, "--tolerance", options.tolerance, &error)) ||
        (options.saved_outputs &&
         !cla_typed_plan_set_output_folder(plan, "--save-outputs", options.saved_outputs, &error)))
        return cla_command_fail(error);
    if (program ? !choose_workload(plan, program, &error)
                : !choose_command(plan, &options, *arguments, results, &error))
        return cla_command_fail(error);
    return cla_execution_run(&options, plan);
}

const ClaCommand cla_command_try = {"try", run_command,
                                    N_("Run a whole program under each SDK, and compare")};
