#include "base/error.h"
#include "base/typed-input.h"
#include "cli/run/execution.h"
#include "cli/run/kernel-options.h"
#include "cli/run/resume.h"
#include "engine/storage/tuning-file.h"
#include "engine/typed-plan.h"

#include <glib/gi18n.h>

static gboolean set_preset(ClaPlan *plan, const char *name, GError **error)
{
    int preset = name ? cla_typed_lookup(cla_preset_names, name) : CLA_PRESET_QUICK;

    plan->preset = MAX(preset, 0);
    return preset >= 0 || cla_fail(error, CLA_ERROR_INPUT,
                                   _("--preset takes quick, standard or thorough, not “%s”"), name);
}

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *preset = NULL;
    g_autofree char *rounds = NULL;
    g_autofree char *resumed = NULL;
    gboolean no_tuning = FALSE;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"preset", 0, 0, CLA_OPTION_ONE, &preset, N_("quick (the default), standard or thorough"),
         "NAME"},
        {"family", 0, 0, CLA_OPTION_MANY, &options.families,
         N_("Run only what the preset has of this family"), "NAME"},
        {"range", 0, 0, CLA_OPTION_MANY, &options.ranges,
         N_("Run all of a family’s sizes between two ends"), "FAMILY=FROM..TO"},
        {"rounds", 0, 0, CLA_OPTION_ONE, &rounds,
         N_("Measure everything this many times, in fresh workers"), "N"},
        {"matrix", 0, 0, CLA_OPTION_MANY, &options.matrices,
         N_("Use this matrix file, not generated ones"), "FILE"},
        CLA_KERNEL_OPTIONS(options),
        CLA_HOST_OPTIONS(options.hosts),
        {"no-tuning", 0, 0, G_OPTION_ARG_NONE, &no_tuning, N_("Leave your own tuning aside"), NULL},
        {"resume", 0, 0, CLA_OPTION_ONE, &resumed, N_("Finish this stopped or killed run"), "RUN"},
        {"trust", 0, 0, G_OPTION_ARG_NONE, &options.trust,
         N_("With --resume: trust the kernels and build options of another’s run"), NULL},
        G_OPTION_ENTRY_NULL,
    };

    if (!cla_run_options_parse(
            &options, arguments, entries,
            N_("Measures OpenCL contexts. Options that choose what to run can be repeated.\n"
               "Families include vector, dense, sparse, memory, transfer, peak and latency."),
            &error))
        return cla_command_fail(error);
    if (resumed)
        return cla_command_resume(&options, resumed);
    if (options.trust) {
        cla_fail(&error, CLA_ERROR_INPUT, _("--trust goes only with --resume"));
        return cla_command_fail(error);
    }
    if (options.families && options.benchmarks) {
        cla_fail(&error, CLA_ERROR_INPUT,
                 _("--bench replaces the preset’s benchmarks, so it does not go with --family"));
        return cla_command_fail(error);
    }
    if (!set_preset(plan, preset, &error) ||
        (rounds && !cla_typed_plan_set_repeat(plan, "--rounds", rounds, &error)) ||
        !cla_run_options_fill_plan(&options, plan, &error) ||
        !cla_kernel_options_fill_plan(&options, plan, &error))
        return cla_command_fail(error);
    if (!no_tuning && !cla_tuning_load(plan->tunings, &error))
        return cla_command_fail(error);
    return cla_execution_run(&options, plan);
}

const ClaCommand cla_command_measure = {"run", run_command, N_("Measure them")};
