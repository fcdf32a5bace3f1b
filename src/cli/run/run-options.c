#include "cli/run/run-options.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "engine/profiles/profile.h"
#include "engine/typed-plan.h"
#include "formats/kernel/files.h"

#include <glib/gi18n.h>

#define MAX_KNOWN_FAILURES_MIB 1

void cla_run_options_clear(ClaRunOptions *options)
{
    g_strfreev(options->contexts);
    g_strfreev(options->benchmarks);
    g_strfreev(options->families);
    g_strfreev(options->ranges);
    g_strfreev(options->cases);
    g_strfreev(options->precisions);
    g_strfreev(options->sizes);
    g_strfreev(options->shapes);
    g_strfreev(options->matrices);
    g_strfreev(options->kernels);
    g_strfreev(options->readable);
    g_strfreev(options->icd_paths);
    g_strfreev(options->environment);
    g_strfreev(options->build_options);
    cla_host_options_clear(&options->hosts);
    g_free(options->profile);
    g_free(options->tolerance);
    g_free(options->saved_outputs);
    g_free(options->timeout);
    g_free(options->output);
    g_free(options->known_failures);
    cla_output_options_clear(&options->outputs);
}

static GArray *join_entries(const GOptionEntry *own, const GOptionEntry *shared, guint count)
{
    GArray *entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));

    for (; own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    return g_array_append_vals(entries, shared, count);
}

static const char *find_plan_option(const GOptionEntry *entry)
{
    static const char *const others[] = {"resume", "trust",   "matrix", "allow-read", "icd",
                                         "env",    "host",    "slurm",  "csv",        "json",
                                         "junit",  "verbose", "quiet",  NULL};

    for (; entry->long_name; entry++)
        if (!g_strv_contains(others, entry->long_name) &&
            (entry->arg == G_OPTION_ARG_NONE ? *(gboolean *) entry->arg_data
                                             : *(gpointer *) entry->arg_data != NULL))
            return entry->long_name;
    return NULL;
}

static gboolean parse(ClaRunOptions *options, char ***arguments, const GOptionEntry *own,
                      const char *summary, const char *operands, GError **error)
{
    const GOptionEntry shared[] = {
        {"context", 0, 0, CLA_OPTION_MANY, &options->contexts, N_("Run on this context, or SDK"),
         "ID"},
        {"env", 0, 0, CLA_OPTION_MANY, &options->environment,
         N_("Set this variable for the drivers"), "NAME=VALUE"},
        CLA_OPTION_TIMEOUT(&options->timeout),
        {"output", 0, 0, CLA_OPTION_ONE, &options->output, N_("Store the run in this file"), "RUN"},
        {"csv", 0, 0, CLA_OPTION_ONE, &options->outputs.csv,
         N_("Write CSV to this file, or with - in place of the text"), "FILE"},
        CLA_OUTPUT_OPTIONS(options->outputs),
        CLA_OPTION_ICD(&options->icd_paths),
    };
    g_autoptr(GArray) entries = join_entries(own, shared, G_N_ELEMENTS(shared));

    if (!cla_command_parse(arguments, (GOptionEntry *) entries->data, summary, operands, 0,
                           operands ? G_MAXUINT : 0, error))
        return FALSE;
    options->plan_option = find_plan_option((GOptionEntry *) entries->data);
    return TRUE;
}

gboolean cla_run_options_parse_basic(ClaRunOptions *options, char ***arguments,
                                     const GOptionEntry *own, const char *summary, GError **error)
{
    return parse(options, arguments, own, summary, NULL, error);
}

gboolean cla_run_options_parse_with_command(ClaRunOptions *options, char ***arguments,
                                            const GOptionEntry *own, const char *summary,
                                            GError **error)
{
    return parse(options, arguments, own, summary, "[-- COMMAND [ARGUMENT…]]", error);
}

gboolean cla_run_options_parse(ClaRunOptions *options, char ***arguments, const GOptionEntry *own,
                               const char *summary, GError **error)
{
    const GOptionEntry shared[] = {
        {"bench", 0, 0, CLA_OPTION_MANY, &options->benchmarks, N_("Run this benchmark, or family"),
         "NAME"},
        {"case", 0, 0, CLA_OPTION_MANY, &options->cases,
         N_("Run this case, such as nt or powerlaw, or this test of your kernels"), "NAME"},
        {"precision", 0, 0, CLA_OPTION_MANY, &options->precisions,
         N_("Run in this precision, such as fp64"), "NAME"},
        {"size", 0, 0, CLA_OPTION_MANY, &options->sizes,
         N_("Run this size, such as 1000 or 16Mi, not the sweep"), "N"},
        {"shape", 0, 0, CLA_OPTION_MANY, &options->shapes,
         N_("Multiply an M×K matrix by a K×N one"), "MxNxK"},
        {"same-kernels", 0, 0, G_OPTION_ARG_NONE, &options->same_kernels,
         N_("Give all SDKs of a device the same kernels"), NULL},
        {"profile", 0, 0, CLA_OPTION_ONE, &options->profile,
         N_("Use this profile, not the hardware’s own"), "NAME"},
        {"build-options", 0, 0, CLA_OPTION_MANY, &options->build_options,
         N_("Add these to every build"), "OPTIONS"},
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &options->no_cache,
         N_("Compile everything anew, and keep nothing"), NULL},
    };
    g_autoptr(GArray) entries = join_entries(own, shared, G_N_ELEMENTS(shared));

    return cla_run_options_parse_basic(options, arguments, (GOptionEntry *) entries->data, summary,
                                       error);
}

static gboolean add_precisions(ClaPlan *plan, char **typed, GError **error)
{
    g_auto(GStrv) names = g_strdupv(typed);

    cla_typed_settle_names(&names, (char *const *) cla_precision_names);
    for (char **name = names; *name; name++) {
        int precision = cla_name_lookup(cla_precision_names, *name);

        if (precision < CLA_FIRST_PRECISION) {
            g_autofree char *valid =
                cla_name_join_bits(cla_precision_names, CLA_ALL_PRECISIONS, ", ");

            return cla_fail(error, CLA_ERROR_INPUT, _("--precision takes one of %s, not “%s”"),
                            valid, *name);
        }
        plan->precisions |= CLA_PRECISION_BIT(precision);
    }
    return TRUE;
}

static gboolean add_sizes(ClaRunOptions *options, ClaPlan *plan, GError **error)
{
    for (char **text = options->sizes; text && *text; text++)
        if (!cla_typed_plan_add_sizes(plan, "--size", *text, &options->sizes_in_bytes, error))
            return FALSE;
    for (char **text = options->shapes; text && *text; text++)
        if (!cla_typed_plan_add_shapes(plan, "--shape", *text, error))
            return FALSE;
    for (char **text = options->ranges; text && *text; text++)
        if (!cla_typed_plan_add_range(plan, "--range", *text, error))
            return FALSE;
    return TRUE;
}

static gboolean set_build_options(ClaPlan *plan, char **options, GError **error)
{
    g_autofree char *text = options ? g_strjoinv(" ", options) : g_strdup("");

    return cla_typed_plan_set_build_options(plan, "--build-options", text, error);
}

static void add_names(GStrv *list, char **names)
{
    for (; names && *names; names++) {
        g_autofree char *name = cla_text_line(*names);

        cla_text_append(list, name);
    }
}

static gboolean add_known_failures(ClaPlan *plan, const char *path, GError **error)
{
    gsize length = 0;
    g_autofree char *bytes = cla_file_read(path, MAX_KNOWN_FAILURES_MIB, &length, error);
    g_autofree char *text = bytes ? cla_file_to_text(bytes, length, error) : NULL;

    if (!text) {
        g_prefix_error(error, "--expect %s: ", path);
        return FALSE;
    }
    g_strfreev(plan->known_failures);
    plan->known_failures = g_strsplit(g_strchomp(text), "\n", -1);
    for (char **line = plan->known_failures; *line; line++)
        cla_text_take(line, cla_text_line(*line));
    return TRUE;
}

gboolean cla_run_options_fill_plan(ClaRunOptions *options, ClaPlan *plan, GError **error)
{
    for (char **setting = options->environment; setting && *setting; setting++)
        if (!cla_typed_plan_add_variable(plan, *setting, error))
            return FALSE;
    if (!add_precisions(plan, options->precisions, error) || !add_sizes(options, plan, error) ||
        !set_build_options(plan, options->build_options, error))
        return FALSE;
    if (!cla_host_options_fill_plan(&options->hosts, plan, error) ||
        (options->known_failures && !add_known_failures(plan, options->known_failures, error)))
        return FALSE;
    for (char **path = options->readable; path && *path; path++)
        cla_text_append(&plan->readable, *path);
    add_names(&plan->contexts, options->contexts);
    add_names(&plan->benchmarks, options->benchmarks);
    add_names(&plan->families, options->families);
    add_names(&plan->cases, options->cases);
    plan->no_cache = options->no_cache;
    plan->same_kernels = options->same_kernels;
    cla_text_set(&plan->profile, options->profile ? options->profile : "");
    return (!options->profile || cla_profile_check(options->profile, error)) &&
           cla_command_parse_seconds("--timeout", options->timeout, &plan->timeout, error);
}

gboolean cla_run_options_check_outputs(const ClaRunOptions *options, const ClaPlan *plan,
                                       GError **error)
{
    if (g_strcmp0(options->output, "-") == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--output takes a file; for CSV on standard output, use --csv -"));

    g_auto(GStrv) kernels = cla_kernel_files_list(plan);
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    char **lists[] = {options->matrices, kernels, options->icd_paths};

    for (guint i = 0; i < G_N_ELEMENTS(lists); i++)
        if (lists[i])
            g_strv_builder_addv(builder, (const char **) lists[i]);

    g_auto(GStrv) inputs = g_strv_builder_end(builder);
    const char *others[] = {options->output, options->outputs.csv, options->outputs.junit};

    /* Only --write-expect may replace the file of --expect. */
    for (guint i = 0; i < G_N_ELEMENTS(others); i++)
        if (!cla_command_check_output(others[i], (char *[]){options->known_failures, NULL}, error))
            return FALSE;
    if (!cla_command_check_output(options->output, inputs, error))
        return FALSE;
    if (options->output)
        cla_text_append(&inputs, options->output);
    return cla_output_check(&options->outputs, inputs, error);
}
