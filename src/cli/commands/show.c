#include "cli/run/output.h"

#include <glib/gi18n.h>

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaOutputOptions) options = {0};
    const GOptionEntry entries[] = {CLA_OUTPUT_OPTIONS(options), G_OPTION_ENTRY_NULL};
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(arguments, entries,
                           N_("Prints each stored run as its command did, and exits as that did."),
                           "RUN…", 1, G_MAXUINT, &error) ||
        !cla_output_check(&options, *arguments, &error))
        return cla_command_fail(error);

    g_autoptr(GPtrArray) runs = cla_command_read_runs(*arguments, FALSE, &error);
    return runs ? cla_output_write(&options, runs, *arguments, NULL) : cla_command_fail(error);
}

const ClaCommand cla_command_show = {"show", run_command, N_("Print a stored run again")};
