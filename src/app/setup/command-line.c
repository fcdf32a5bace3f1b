#include "app/setup/command-line.h"

#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/setup/chosen-plan.h"
#include "base/text.h"

/* An empty @value gives no option. */
static void add(GString *command, const char *option, const char *value)
{
    g_autofree char *quoted = cla_text_quote(value);

    if (*value)
        g_string_append_printf(command, " --%s%c%s", option, *value == '-' ? '=' : ' ', quoted);
}

static void add_each(GString *command, const char *option, char *const *values)
{
    for (; values && *values; values++)
        add(command, option, *values);
}

static void add_typed(GString *command, const char *option, const char *key)
{
    g_autofree char *text = cla_settings_get(key);

    add(command, option, g_strstrip(text));
}

static void add_files(GString *command, const char *option, ClaInputs *inputs)
{
    g_auto(GStrv) paths = cla_inputs_list_paths(inputs);

    add_each(command, option, paths);
}

static void add_ranges(GString *command, const ClaPlan *plan)
{
    for (guint i = 0; i < plan->ranges->len; i++) {
        const ClaSizeRange *range = plan->ranges->pdata[i];
        g_autofree char *from = cla_text_size(range->from);
        g_autofree char *to = cla_text_size(range->to);
        g_autofree char *text = g_strdup_printf("%s=%s..%s", range->family, range->from ? from : "",
                                                range->to ? to : "");

        add(command, "range", text);
    }
}

static void add_benchmarks(GString *command, const ClaPlan *plan, ClaInputs *matrices)
{
    g_autofree char *precisions = cla_name_join_bits(cla_precision_names, plan->precisions, ",");

    add_each(command, "family", plan->families);
    add_each(command, "bench", plan->benchmarks);
    add_each(command, "case", plan->cases);
    add(command, "precision", precisions);
    add_typed(command, "size", CLA_CHOICE_SIZES);
    add_each(command, "shape", plan->shapes);
    add_ranges(command, plan);
    add_files(command, "matrix", matrices);
}

char *cla_command_line_format(ClaSetup *setup, ClaView view)
{
    const ClaPlan *plan = cla_setup_get_preview(setup, view)->plan;
    gboolean measures = cla_views[view].takes_preset;
    GString *command = g_string_append(g_string_new("clarena-cli "), cla_views[view].action);
    g_autofree char *folder = cla_settings_get_path(CLA_CHOICE_OUTPUT_FOLDER);

    if (plan->preset != CLA_PRESET_QUICK)
        add(command, "preset", cla_preset_names[plan->preset]);
    add_each(command, "host", plan->hosts);
    if (*plan->hosts && !plan->remote_only)
        g_string_append(command, " --local");
    add_each(command, "context", plan->contexts);
    if (cla_chosen_plan_takes_kernels(view)) {
        add_files(command, "kernel", cla_setup_get_inputs(setup, CLA_INPUT_KERNEL));
        add_each(command, "allow-read",
                 cla_inputs_get_readable(cla_setup_get_inputs(setup, CLA_INPUT_KERNEL)));
        add_typed(command, "tolerance", CLA_CHOICE_TOLERANCE);
        add(command, "save-outputs", folder ? folder : "");
    } else if (measures) {
        add_benchmarks(command, plan, cla_setup_get_inputs(setup, CLA_INPUT_MATRIX));
    } else if (cla_views[view].takes_duration) {
        add_typed(command, "duration", CLA_CHOICE_DURATION);
        add_typed(command, "memory", CLA_CHOICE_MEMORY_SHARE);
    }
    if (cla_views[view].takes_options)
        add_typed(command, measures ? "rounds" : "repeat", CLA_CHOICE_ROUNDS);
    add(command, "build-options", plan->build_options);
    add_each(command, "env", plan->environment);
    add(command, "profile", plan->profile);
    add_typed(command, "timeout", CLA_CHOICE_TIMEOUT);
    add_each(command, "icd",
             cla_run_controller_get_state(cla_setup_get_controller(setup))->icd_paths);
    if (plan->same_kernels)
        g_string_append(command, " --same-kernels");
    if (plan->no_cache)
        g_string_append(command, " --no-cache");
    if (measures && cla_settings_is_set(CLA_CHOICE_NO_TUNING))
        g_string_append(command, " --no-tuning");
    return g_string_free(command, FALSE);
}
