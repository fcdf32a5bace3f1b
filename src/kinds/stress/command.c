#include "cli/run/execution.h"
#include "engine/typed-plan.h"

#include <glib/gi18n.h>

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *duration = NULL;
    g_autofree char *memory = NULL;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"duration", 0, 0, CLA_OPTION_ONE, &duration,
         N_("Keep the load on for this long, such as 90 or 2h (default: 10 min)"), "SECONDS"},
        {"memory", 0, 0, CLA_OPTION_ONE, &memory,
         N_("Test this share of the device’s memory (default: 80)"), "PERCENT"},
        {"bench", 0, 0, CLA_OPTION_MANY, &options.benchmarks,
         N_("Run only stress.compute, stress.pulse or stress.memory"), "NAME"},
        CLA_HOST_OPTIONS(options.hosts),
        G_OPTION_ENTRY_NULL,
    };

    cla_plan_set_kind(plan, &cla_kind_stress);
    plan->duration = CLA_STRESS_SECONDS;
    plan->memory_share = CLA_STRESS_MEMORY_SHARE;
    if (!cla_run_options_parse_basic(
            &options, arguments, entries,
            N_("Holds all GPUs at full load at once, or the CPU if there is none, and checks every "
               "result.\nIt exits with 1 if one was wrong, and with 2 if a device was not fully "
               "tested."),
            &error) ||
        !cla_run_options_fill_plan(&options, plan, &error) ||
        (duration && !cla_typed_plan_set_duration(plan, "--duration", duration, &error)) ||
        (memory && !cla_typed_plan_set_memory_share(plan, "--memory", memory, &error)))
        return cla_command_fail(error);
    return cla_execution_run(&options, plan);
}

const ClaCommand cla_command_stress = {"stress", run_command,
                                       N_("Hold devices at full load, and check every result")};
