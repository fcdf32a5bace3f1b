#include "cli/request.h"
#include "core/error.h"
#include "piglit/load.h"

#define MAX_REPEAT 10000

static gboolean set_repeat(ClaPlan *plan, const char *text, GError **error)
{
    return !text || g_ascii_string_to_signed(text, 10, 1, MAX_REPEAT, &plan->repeat, NULL) ||
           cla_fail(error, CLA_ERROR_INPUT, "--repeat takes a whole number from 1 to %d, not “%s”",
                    MAX_REPEAT, text);
}

static gboolean add_kernels(ClaPlan *plan, const ClaRequest *request, GError **error)
{
    if (request->kernels &&
        (request->benchmarks || request->cases || request->precisions || request->sizes))
        return cla_fail(error, CLA_ERROR_INPUT,
                        "--kernel replaces the built-in checks, so it does not go with --bench, "
                        "--case, --precision or --size");
    return cla_kernel_files_load(plan, request->kernels, error);
}

ClaExit cla_command_check(char ***arguments)
{
    g_auto(ClaRequest) request = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *repeat = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"kernel", 0, 0, CLA_OPTION_MANY, &request.kernels,
         "Check this .cl file, or those in this folder, in place of the built-in checks",
         "FILE|DIR"},
        {"repeat", 0, 0, CLA_OPTION_ONE, &repeat, "Run everything this many times", "N"},
        G_OPTION_ENTRY_NULL,
    };

    plan->aim = CLA_AIM_CHECK;
    return cla_request_parse(
               &request, arguments, entries,
               "Runs every benchmark at awkward sizes, and the family probe, for right "
               "answers only.\nThen it finds what each failure depends on.",
               &error) &&
                   cla_request_fill_plan(&request, plan, &error) &&
                   set_repeat(plan, repeat, &error) && add_kernels(plan, &request, &error)
               ? cla_request_carry_out(&request, plan)
               : cla_command_fail(error);
}
