#include "export/report.h"

#include "cli/command.h"
#include "core/error.h"
#include "core/text.h"

#include <glib/gi18n.h>

static gboolean save_reports(char *const *paths, const char *parent, GError **error)
{
    if (!parent || !*parent)
        return cla_fail(error, CLA_ERROR_INPUT, _("Say where to write: --out DIR"));

    g_autoptr(GPtrArray) runs = cla_command_read_runs(paths, FALSE, error);
    const ClaRun *run = runs ? runs->pdata[0] : NULL;
    g_autoptr(GPtrArray) rows = run ? cla_rows_fold(run) : NULL;
    guint count = 0;

    for (guint i = 0; rows && i < rows->len; i++) {
        if (!cla_status_is_misbehaviour(((ClaRow *) rows->pdata[i])->status))
            continue;

        g_autofree char *folder = cla_report_save(run, rows->pdata[i], parent, error);
        g_autofree char *shown = folder ? cla_text_clean(folder) : NULL;
        g_autofree char *line = g_strconcat(shown, "\n", NULL);
        if (!folder || !cla_command_write("-", line, error))
            return FALSE;
        count++;
    }
    if (run && count == 0)
        cla_command_say(_("Nothing misbehaved in this run, so there is nothing to report."));
    return run != NULL;
}

ClaExit cla_command_report(char ***arguments)
{
    g_autofree char *parent = NULL;
    const GOptionEntry entries[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &parent, N_("Make the folders in this one"), "DIR"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    return cla_command_parse(
               arguments, entries,
               N_("Writes a folder for each failure of a stored run, with a report, the "
                  "logs and a reproducer."),
               "RUN", 1, 1, &error) &&
                   save_reports(*arguments, parent, &error)
               ? CLA_EXIT_OK
               : cla_command_fail(error);
}
