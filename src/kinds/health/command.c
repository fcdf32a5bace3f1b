#include "base/text.h"
#include "cli/run/execution.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        CLA_HOST_OPTIONS(options.hosts),
        G_OPTION_ENTRY_NULL,
    };

    cla_plan_set_kind(plan, &cla_kind_health);
    cla_text_append(&plan->benchmarks, CLA_BENCHMARK_PEAK);
    cla_text_append(&plan->benchmarks, CLA_BENCHMARK_BANDWIDTH);
    cla_text_append(&plan->benchmarks, CLA_BENCHMARK_LINK);
    cla_text_append(&plan->cases, CLA_CASE_LINK);
    if (!cla_run_options_parse_basic(
            &options, arguments, entries,
            N_("Holds each context’s arithmetic, memory and link against what its hardware should "
               "reach.\nIt exits with 1 if one falls short."),
            &error))
        return cla_command_fail(error);
    if (!cla_run_options_fill_plan(&options, plan, &error) ||
        !cla_tuning_load(plan->tunings, &error))
        return cla_command_fail(error);
    return cla_execution_run(&options, plan);
}

const ClaCommand cla_command_health = {"health", run_command,
                                       N_("Say whether each device is as fast as it should be")};
