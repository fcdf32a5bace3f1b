#include "cli/commands/report-folder.h"

#include "base/text.h"
#include "cli/command.h"
#include "export/bug-report/report.h"
#include "export/bug-report/tracker.h"

#include <glib/gi18n.h>

static char *replay_aloud(const char *folder, const ClaRow *row, const GPtrArray *calls,
                          gpointer replay)
{
    char *seen = cla_reproducer_try(folder, row, calls, replay);

    cla_command_say("%s/repro.c: %s", folder, seen);
    return seen;
}

gboolean cla_report_folder_save(const ClaRun *run, const ClaCause *cause, const char *parent,
                                ClaReproducerOptions *replay, GError **error)
{
    const char *tracker = cla_tracker_find(cause->row);
    g_autofree char *folder = cla_report_save(run, cause->row, cause, parent,
                                              replay ? replay_aloud : NULL, replay, error);

    if (!folder)
        return FALSE;
    if (tracker)
        cla_command_say(_("%s takes bug reports at %s"), cla_row_label(cause->row), tracker);

    g_autofree char *shown = cla_text_clean(folder);
    g_autofree char *line = g_strconcat(shown, "\n", NULL);
    return cla_command_write("-", line, error);
}
