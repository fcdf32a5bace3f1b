#include "analysis/fold.h"
#include "base/error.h"
#include "cli/run/execution.h"
#include "engine/diagnose/replay.h"
#include "engine/hunt/hunt.h"
#include "engine/typed-plan.h"
#include "export/bug-report/report.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <unistd.h>

static gboolean set_seed(ClaPlan *plan, const char *text, GError **error)
{
    return !text || g_ascii_string_to_signed(text, 10, 0, G_MAXUINT32, &plan->seed, NULL) ||
           cla_fail(error, CLA_ERROR_INPUT, _("--seed takes a whole number from 0 to %u, not “%s”"),
                    G_MAXUINT32, text);
}

static gboolean prepare_folder(const char *folder, GError **error)
{
    return (g_mkdir_with_parents(folder, 0777) == 0 && access(folder, W_OK) == 0) ||
           cla_fail(error, CLA_ERROR_INPUT, _("Cannot write %s: %s"), folder, g_strerror(errno));
}

/* After Ctrl-C, no reproducer is tried. */
static gboolean save_reports(const ClaRun *run, const ClaRunOptions *options, const char *parent,
                             GError **error)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) causes = cla_causes_find(rows);
    ClaReproducerOptions replay = {.icd_paths = options->icd_paths};

    for (guint i = 0; i < causes->len; i++) {
        const ClaCause *cause = causes->pdata[i];
        g_autofree char *folder = cla_report_save(
            run, cause->row, cause, parent,
            run->ending == CLA_ENDING_FINISHED ? cla_reproducer_try : NULL, &replay, error);

        if (!folder)
            return FALSE;
        if (!options->outputs.quiet)
            cla_command_say(_("A report is in %s"), folder);
    }
    return TRUE;
}

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *duration = NULL;
    g_autofree char *seed = NULL;
    g_autofree char *folder = NULL;
    g_autoptr(ClaRun) run = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"duration", 0, 0, CLA_OPTION_ONE, &duration,
         N_("Hunt for this long in all, such as 90 or 2h (default: 5 min)"), "SECONDS"},
        {"seed", 0, 0, CLA_OPTION_ONE, &seed, N_("Repeat the hunt that had this seed"), "N"},
        {"out", 0, 0, CLA_OPTION_ONE, &folder,
         N_("Write a bug report for each cause into this folder"), "DIR"},
        CLA_EXPECT_OPTIONS(options),
        CLA_HOST_OPTIONS(options.hosts),
        G_OPTION_ENTRY_NULL,
    };

    cla_hunt_prepare_plan(plan);
    if (!cla_run_options_parse_basic(
            &options, arguments, entries,
            N_("Tries random, valid kernels whose answers Clarena knows, and shrinks each one that "
               "fails.\nIt exits with 1 if it found a fault."),
            &error) ||
        !cla_run_options_fill_plan(&options, plan, &error) || !set_seed(plan, seed, &error) ||
        (duration && !cla_typed_plan_set_duration(plan, "--duration", duration, &error)) ||
        (folder && !prepare_folder(folder, &error)))
        return cla_command_fail(error);

    ClaExit status = cla_execution_run_and_keep(&options, plan, &run);
    return run && folder && !save_reports(run, &options, folder, &error) ? cla_command_fail(error)
                                                                         : status;
}

const ClaCommand cla_command_hunt = {"hunt", run_command,
                                     N_("Look for faults in the SDKs’ compilers")};
