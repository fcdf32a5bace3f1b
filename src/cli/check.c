#include "base/error.h"
#include "cli/run-options.h"
#include "formats/kernel/load.h"

#include <glib/gi18n.h>

static gboolean add_kernels(ClaPlan *plan, const ClaRunOptions *options, GError **error)
{
    if (options->kernels &&
        (options->benchmarks || options->cases || options->precisions || options->sizes))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--kernel replaces the built-in checks, so it does not go with --bench, "
                          "--case, --precision or --size"));
    return cla_kernel_files_load(plan, options->kernels, error);
}

ClaExit cla_command_check(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *repeat = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"kernel", 0, 0, CLA_OPTION_MANY, &options.kernels,
         N_("Check this .cl file, or those in this folder, in place of the built-in checks"),
         "FILE|DIR"},
        {"repeat", 0, 0, CLA_OPTION_ONE, &repeat, N_("Run everything this many times"), "N"},
        G_OPTION_ENTRY_NULL,
    };

    plan->kind = CLA_RUN_CHECK;
    if (!cla_run_options_parse(
            &options, arguments, entries,
            N_("Runs every benchmark at awkward sizes, and the family probe, for right "
               "answers only.\nThen it finds what each failure depends on."),
            &error))
        return cla_command_fail(error);
    if (!cla_run_options_fill_plan(&options, plan, &error) ||
        !cla_run_options_set_repeat(plan, "--repeat", repeat, &error) ||
        !add_kernels(plan, &options, &error))
        return cla_command_fail(error);
    return cla_run_options_execute(&options, plan);
}
