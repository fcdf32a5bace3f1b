#include "cli/run/execution.h"
#include "cli/run/kernel-options.h"
#include "engine/typed-plan.h"

#include <glib/gi18n.h>

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *repeat = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        CLA_KERNEL_OPTIONS(options),
        {"repeat", 0, 0, CLA_OPTION_ONE, &repeat, N_("Run everything this many times"), "N"},
        CLA_EXPECT_OPTIONS(options),
        CLA_HOST_OPTIONS(options.hosts),
        G_OPTION_ENTRY_NULL,
    };

    cla_plan_set_kind(plan, &cla_kind_check);
    if (!cla_run_options_parse(
            &options, arguments, entries,
            N_("Runs every benchmark at awkward sizes, and the family probe, for right "
               "answers only.\nThen it finds what each failure depends on."),
            &error))
        return cla_command_fail(error);
    if (!cla_run_options_fill_plan(&options, plan, &error) ||
        (repeat && !cla_typed_plan_set_repeat(plan, "--repeat", repeat, &error)) ||
        !cla_kernel_options_fill_plan(&options, plan, &error))
        return cla_command_fail(error);
    return cla_execution_run(&options, plan);
}

const ClaCommand cla_command_check = {"check", run_command,
                                      N_("Find which SDK fails on what, and why")};
