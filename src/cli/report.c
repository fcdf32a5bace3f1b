#include "export/bug-report/report.h"

#include "analysis/fold.h"
#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"
#include "engine/diagnose/reproducer-trial.h"
#include "engine/discovery/sdk-search.h"

#include <glib/gi18n.h>
#include <signal.h>

static char *replay_aloud(const char *folder, const ClaRow *row, const GPtrArray *calls,
                          gpointer replay)
{
    char *seen = cla_reproducer_try(folder, row, calls, replay);

    cla_command_say("%s/repro.c: %s", folder, seen);
    return seen;
}

/* With no @replay, no reproducer is tried. */
static gboolean save_reports(const ClaRun *run, const char *parent, ClaReproducerOptions *replay,
                             GError **error)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    guint count = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (!cla_status_is_misbehaviour(row->status))
            continue;

        g_autofree char *folder =
            cla_report_save(run, row, parent, replay ? replay_aloud : NULL, replay, error);
        if (!folder)
            return FALSE;

        g_autofree char *shown = cla_text_clean(folder);
        g_autofree char *line = g_strconcat(shown, "\n", NULL);
        if (!cla_command_write("-", line, error))
            return FALSE;
        count++;
    }
    if (count == 0)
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

ClaExit cla_command_report(char ***arguments)
{
    g_autofree char *parent = NULL;
    g_auto(GStrv) icd_paths = NULL;
    gboolean insists = FALSE;
    gboolean no_run = FALSE;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &parent, N_("Make the folders in this one"), "DIR"},
        {"run", 0, 0, G_OPTION_ARG_NONE, &insists,
         N_("Try a reproducer even for a hang on a GPU, or a run from elsewhere"), NULL},
        {"no-run", 0, 0, G_OPTION_ARG_NONE, &no_run, N_("Try no reproducer"), NULL},
        CLA_OPTION_ICD(&icd_paths),
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(
            arguments, entries,
            N_("Writes a folder for each failure of a stored run, with a report, the "
               "logs and a reproducer."),
            "RUN", 1, 1, &error))
        return cla_command_fail(error);

    ClaReproducerOptions replay = {icd_paths, insists};
    if (!check_options(parent, &replay, no_run, &error))
        return cla_command_fail(error);
    /* If this was inherited as ignored, a reproducer's end would leave no status. */
    signal(SIGCHLD, SIG_DFL);

    g_autoptr(GPtrArray) runs = cla_command_read_runs(*arguments, FALSE, &error);
    if (!runs || !save_reports(runs->pdata[0], parent, no_run ? NULL : &replay, &error))
        return cla_command_fail(error);
    return CLA_EXIT_OK;
}
