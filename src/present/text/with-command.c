#include "present/text/with-command.h"

#include "base/secrets.h"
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

/* A run has no secret's value, so that comes from the shell. */
static void add_setting(GString *command, const char *setting)
{
    g_autofree char *name =
        g_strndup(setting, strspn(setting, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "_"));

    if (cla_secret_is_hidden(setting))
        g_string_append_printf(command, " --env %s=\"$%s\"", name, name);
    else
        add_option(command, "--env", setting);
}

static char *compose(const ClaSystem *system, const ClaContext *context, char **settings,
                     const char *program)
{
    GString *command = g_string_new("clarena-cli with");
    const char *path = find_given_path(cla_system_sdk(system, context->sdk));

    add_option(command, "--context", cla_remote_own_name(context->host, context->id));
    if (path)
        add_option(command, "--icd", path);
    for (; *settings; settings++)
        add_setting(command, *settings);
    g_string_append_printf(command, " -- %s", program ? program : _("PROGRAM"));
    return g_string_free(command, FALSE);
}

char *cla_with_command(const ClaRun *run, const ClaContext *context, const char *program)
{
    g_return_val_if_fail(run != NULL && context != NULL, NULL);

    return compose(run->system, context, run->plan->environment, program);
}

char *cla_with_command_on(const ClaSystem *system, const ClaContext *context)
{
    g_return_val_if_fail(system != NULL && context != NULL, NULL);

    return compose(system, context, (char *[]){NULL}, NULL);
}

GStrv cla_with_command_list_arguments(const ClaSystem *system, const ClaContext *context)
{
    g_return_val_if_fail(system != NULL && context != NULL, NULL);

    const char *path = find_given_path(cla_system_sdk(system, context->sdk));
    g_autoptr(GStrvBuilder) words = g_strv_builder_new();

    g_strv_builder_add_many(words, "with", "--context", context->id, NULL);
    if (path)
        g_strv_builder_add_many(words, "--icd", path, NULL);
    g_strv_builder_add(words, "--");
    return g_strv_builder_end(words);
}
