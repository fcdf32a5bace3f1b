#include "cli/run/kernel-options.h"

#include "base/error.h"
#include "engine/typed-plan.h"
#include "formats/kernel/load.h"

gboolean cla_kernel_options_fill_plan(const ClaRunOptions *options, ClaPlan *plan, GError **error)
{
    if (!options->kernels && (options->tolerance || options->saved_outputs))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--tolerance and --save-outputs go only with --kernel"));
    if (options->kernels && (options->benchmarks || options->precisions || options->sizes ||
                             options->shapes || options->matrices))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--kernel replaces the built-in kernels, so it does not go with --bench, "
                          "--precision, --size, --shape or --matrix"));
    if (options->kernels && (options->families || options->ranges))
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--kernel replaces the built-in kernels, so it does not go with --family "
                          "or --range"));
    if (options->saved_outputs && plan->remote_only)
        return cla_fail(
            error, CLA_ERROR_INPUT,
            _("--save-outputs saves only what this machine computes, so it needs --local"));
    if (options->tolerance &&
        !cla_typed_plan_set_tolerance(plan, "--tolerance", options->tolerance, error))
        return FALSE;
    if (!cla_kernel_files_load(plan, options->kernels, error))
        return FALSE;
    for (char **path = plan->empty_files; *path; path++)
        cla_command_say(_("%s is empty, so it is passed over."), *path);
    return !options->saved_outputs ||
           cla_typed_plan_set_output_folder(plan, "--save-outputs", options->saved_outputs, error);
}
