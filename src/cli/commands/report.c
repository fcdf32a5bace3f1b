#include "analysis/fold.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/commands/report-folder.h"
#include "engine/discovery/sdk-search.h"
#include "model/program.h"

#include <glib/gi18n.h>
#include <signal.h>

static gboolean save_reports(const ClaRun *run, const char *parent, ClaReproducerOptions *replay,
                             gboolean all, GError **error)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) blamed = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++)
        if (((const ClaRow *) rows->pdata[i])->benchmark == cla_program_get_info())
            return cla_fail(
                error, CLA_ERROR_INPUT,
                _("A whole program has no reproducer. Record its kernels with “capture”, "
                  "test them with “check --kernel”, and report that run."));
    for (guint i = 0; i < rows->len; i++)
        if (all || !((const ClaRow *) rows->pdata[i])->kernel_at_fault)
            g_ptr_array_add(blamed, rows->pdata[i]);

    g_autoptr(GPtrArray) causes = cla_causes_find(blamed);
    guint excused = rows->len - blamed->len;

    for (guint i = 0; i < causes->len; i++)
        if (!cla_report_folder_save(run, causes->pdata[i], parent, replay, error))
            return FALSE;
    if (excused > 0)
        cla_command_say(
            ngettext("%u failure gets no report, since the kernel is probably at fault itself. "
                     "--all writes it all the same.",
                     "%u failures get no report, since the kernel is probably at fault itself. "
                     "--all writes them all the same.",
                     excused),
            excused);
    else if (causes->len == 0)
        cla_command_say(_("Nothing misbehaved in this run, so there is nothing to report."));
    return TRUE;
}

static gboolean check_options(const char *parent, const ClaReproducerOptions *replay,
                              gboolean no_run, GError **error)
{
    if (!parent || !*parent)
        return cla_fail(error, CLA_ERROR_INPUT, _("Say where to write: --out DIR"));
    if (replay->insists && no_run)
        return cla_fail(error, CLA_ERROR_INPUT, _("--run does not go with --no-run"));

    g_autoptr(GPtrArray) sdks = cla_sdk_search(replay->icd_paths, error);
    return sdks != NULL;
}

static ClaExit run_command(char ***arguments)
{
    g_autofree char *parent = NULL;
    g_auto(GStrv) icd_paths = NULL;
    gboolean insists = FALSE;
    gboolean no_run = FALSE;
    gboolean all = FALSE;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &parent, N_("Make the folders in this one"), "DIR"},
        {"run", 0, 0, G_OPTION_ARG_NONE, &insists,
         N_("Try a reproducer even for a hang on a GPU, or a run from elsewhere"), NULL},
        {"no-run", 0, 0, G_OPTION_ARG_NONE, &no_run, N_("Try no reproducer"), NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &all,
         N_("Report even what is probably a fault of your kernel"), NULL},
        CLA_OPTION_ICD(&icd_paths),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(
            arguments, entries,
            N_("Writes a folder for each cause of failure in a stored run, with a report, the "
               "logs and a reproducer."),
            "RUN", 1, 1, &error))
        return cla_command_fail(error);

    ClaReproducerOptions replay = {icd_paths, insists};
    if (!check_options(parent, &replay, no_run, &error))
        return cla_command_fail(error);
    /* If this was inherited as ignored, a reproducer's end would leave no status. */
    signal(SIGCHLD, SIG_DFL);

    g_autoptr(GPtrArray) runs = cla_command_read_runs(*arguments, FALSE, &error);
    if (!runs || !save_reports(runs->pdata[0], parent, no_run ? NULL : &replay, all, &error))
        return cla_command_fail(error);
    return CLA_EXIT_OK;
}

const ClaCommand cla_command_report = {"report", run_command,
                                       N_("Write a bug report for each cause of failure in a run")};
