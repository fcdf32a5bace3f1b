#include "present/text/with-command.h"

#include "base/text.h"
#include "model/remote.h"

#include <glib/gi18n.h>

static void add_option(GString *command, const char *option, const char *value)
{
    g_autofree char *quoted = cla_text_quote(value);

    g_string_append_printf(command, " %s %s", option, quoted);
}

/* What --icd has to name, or NULL. Every folder that is searched unasked is called "vendors". */
static const char *find_given_path(const ClaSdk *sdk)
{
    if (!sdk || !sdk->registered || strstr(sdk->icd_file, "/vendors/"))
        return NULL;
    return *sdk->icd_file ? sdk->icd_file : sdk->library;
}

char *cla_with_command(const ClaRun *run, const ClaContext *context, const char *program)
{
    g_return_val_if_fail(run != NULL && context != NULL, NULL);

    GString *command = g_string_new("clarena-cli with");
    const char *path = find_given_path(cla_system_sdk(run->system, context->sdk));

    add_option(command, "--context", cla_remote_own_name(context->host, context->id));
    if (path)
        add_option(command, "--icd", path);
    for (char **setting = run->plan->environment; *setting; setting++)
        add_option(command, "--env", *setting);
    g_string_append_printf(command, " -- %s", program ? program : _("PROGRAM"));
    return g_string_free(command, FALSE);
}
