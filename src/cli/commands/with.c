#include "base/error.h"
#include "cli/commands/child.h"
#include "cli/print/no-device.h"
#include "cli/run/execution.h"
#include "engine/program/program-environment.h"

/* Its threads and its handlers of signals are gone before the program starts. */
static ClaSystem *discover(const ClaRunOptions *options, ClaPlan *plan, GError **error)
{
    g_autoptr(ClaBlockingBackend) blocking = cla_blocking_backend_new(TRUE);

    return cla_execution_discover(blocking, options->icd_paths, plan, error);
}

static gboolean check_only_one(const GPtrArray *contexts, GError **error)
{
    g_autofree char **ids = g_new0(char *, contexts->len + 1);

    for (guint i = 0; i < contexts->len; i++)
        ids[i] = ((const ClaContext *) contexts->pdata[i])->id;

    g_autofree char *list = g_strjoinv(", ", ids);
    return contexts->len == 1 ||
           cla_fail(error, CLA_ERROR_INPUT, _("--context must name only one of these: %s"), list);
}

static int start(char **command, const ClaSystem *system, const ClaContext *context)
{
    const ClaSdk *sdk = cla_system_sdk(system, context->sdk);
    g_autoptr(GError) error = NULL;
    g_autoptr(ClaSdkSandbox) sandbox = cla_sdk_sandbox_new(sdk, FALSE, &error);
    g_auto(GStrv) environment =
        sandbox ? cla_program_environment_new(sdk, context, sandbox, &error) : NULL;

    if (!environment)
        return cla_command_fail(error);
    return cla_child_run(command, environment, NULL);
}

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"context", 0, 0, CLA_OPTION_MANY, &options.contexts, N_("Let it see only this context"),
         "ID"},
        {"env", 0, 0, CLA_OPTION_MANY, &options.environment,
         N_("Set this variable for the drivers"), "NAME=VALUE"},
        CLA_OPTION_ICD(&options.icd_paths),
        G_OPTION_ENTRY_NULL,
    };

    if (!cla_command_parse(arguments, entries,
                           N_("Starts COMMAND on one context alone, with the variables and "
                              "libraries that its SDK needs.\nIt exits as COMMAND does."),
                           "-- COMMAND [ARGUMENT…]", 1, G_MAXUINT, &error) ||
        !cla_run_options_fill_plan(&options, plan, &error))
        return cla_command_fail(error);
    if (!options.contexts) {
        cla_fail(&error, CLA_ERROR_INPUT, _("%s is missing; see %s --help"), "--context ID",
                 g_get_prgname());
        return cla_command_fail(error);
    }

    g_autoptr(ClaSystem) system = discover(&options, plan, &error);
    if (!system)
        return cla_command_fail(error);

    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(plan, system);
    if (contexts->len == 0) {
        cla_no_device_explain(system, TRUE);
        return CLA_EXIT_NO_DEVICE;
    }
    if (!check_only_one(contexts, &error))
        return cla_command_fail(error);
    return (ClaExit) start(*arguments, system, contexts->pdata[0]);
}

const ClaCommand cla_command_with = {"with", run_command,
                                     N_("Start a program on one SDK and device alone")};
