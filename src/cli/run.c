#include "cli/client.h"
#include "cli/list.h"
#include "cli/table.h"
#include "core/error.h"
#include "core/text.h"
#include "engine/profile.h"
#include "engine/sweep.h"
#include "export/csv.h"

#include <string.h>

/* Far beyond any memory, and still exact in a double. */
#define MAX_SIZE G_GINT64_CONSTANT(1000000000000000)

/* Options are taken as bytes, so that the locale changes nothing. */
typedef struct {
    char **contexts;
    char **benchmarks;
    char **cases;
    char **precisions;
    char **sizes;
    char **matrices;
    char **icd_paths;
    char *preset;
    char *profile;
    char *timeout;
    char *output;
    char *csv;
} Options;

static void clear_options(Options *options)
{
    g_strfreev(options->contexts);
    g_strfreev(options->benchmarks);
    g_strfreev(options->cases);
    g_strfreev(options->precisions);
    g_strfreev(options->sizes);
    g_strfreev(options->matrices);
    g_strfreev(options->icd_paths);
    g_free(options->preset);
    g_free(options->profile);
    g_free(options->timeout);
    g_free(options->output);
    g_free(options->csv);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Options, clear_options)

static gboolean parse(char ***arguments, Options *options, GError **error)
{
#define MANY G_OPTION_ARG_FILENAME_ARRAY
#define ONE G_OPTION_ARG_FILENAME
    const GOptionEntry entries[] = {
        {"context", 0, 0, MANY, &options->contexts, "Run on this context, or SDK (default: all)",
         "ID"},
        {"bench", 0, 0, MANY, &options->benchmarks, "Run this benchmark, or family", "NAME"},
        {"case", 0, 0, MANY, &options->cases, "Run this case, such as nt or powerlaw", "NAME"},
        {"precision", 0, 0, MANY, &options->precisions, "Run in fp16, fp32 or fp64", "NAME"},
        {"size", 0, 0, MANY, &options->sizes, "Run this size, such as 1000 or 16Mi, not the sweep",
         "N"},
        {"matrix", 0, 0, MANY, &options->matrices,
         "Use this Matrix Market file, not generated ones", "FILE"},
        {"preset", 0, 0, ONE, &options->preset, "quick (the default), standard or thorough",
         "NAME"},
        {"profile", 0, 0, ONE, &options->profile, "Use this profile, not the hardware’s own",
         "NAME"},
        CLA_OPTION_TIMEOUT(&options->timeout),
        {"output", 0, 0, ONE, &options->output, "Store the run in this file", "RUN"},
        {"csv", 0, 0, ONE, &options->csv, "Write CSV to this file, or with - in place of the table",
         "FILE"},
        CLA_OPTION_ICD(&options->icd_paths),
        G_OPTION_ENTRY_NULL,
    };

    return cla_command_parse(arguments, entries,
                             "Measures OpenCL contexts. The first six options can be repeated.\n"
                             "Families: vector, dense, sparse, transfer, peak, latency.",
                             NULL, 0, 0, error);
}

static gboolean add_size(ClaPlan *plan, const char *text, GError **error)
{
    static const char *const suffixes[] = {"", "Ki", "Mi", "Gi", NULL};
    g_autofree char *digits = g_strndup(text, strspn(text, "0123456789"));
    int power = cla_name_lookup(suffixes, text + strlen(digits));
    gint64 size = 0;

    if (power < 0 ||
        !g_ascii_string_to_signed(digits, 10, 1, MAX_SIZE >> (10 * power), &size, NULL))
        return cla_fail(
            error, CLA_ERROR_INPUT,
            "--size takes a whole number from 1 to 10^15, such as 1000 or 16Mi, not “%s”", text);
    cla_plan_add_size(plan, size << (10 * power));
    return TRUE;
}

static void add_names(GStrv *list, char **names)
{
    for (; names && *names; names++) {
        g_autofree char *name = cla_text_line(*names);

        cla_text_append(list, name);
    }
}

static gboolean fill_plan(ClaPlan *plan, const Options *options, GError **error)
{
    int preset = options->preset ? cla_name_lookup(cla_preset_names, options->preset) : 0;

    if (preset < 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        "--preset takes quick, standard or thorough, not “%s”", options->preset);
    plan->preset = preset;
    for (char **name = options->precisions; name && *name; name++) {
        int precision = cla_name_lookup(cla_precision_names, *name);

        if (precision <= CLA_PRECISION_NONE)
            return cla_fail(error, CLA_ERROR_INPUT,
                            "--precision takes fp16, fp32 or fp64, not “%s”", *name);
        plan->precisions |= CLA_PRECISION_BIT(precision);
    }
    for (char **size = options->sizes; size && *size; size++)
        if (!add_size(plan, *size, error))
            return FALSE;
    add_names(&plan->contexts, options->contexts);
    add_names(&plan->benchmarks, options->benchmarks);
    add_names(&plan->cases, options->cases);
    cla_text_set(&plan->profile, options->profile ? options->profile : "");
    return (!options->profile || cla_profile_check(options->profile, error)) &&
           cla_command_parse_timeout(options->timeout, &plan->timeout, error);
}

/* Before the run, which may be long. */
static gboolean check_outputs(const Options *options, GError **error)
{
    if (g_strcmp0(options->output, "-") == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        "--output takes a file; for CSV on standard output, use --csv -");
    return cla_command_check_output(options->output, options->matrices, error) &&
           cla_command_check_output(options->csv, options->matrices, error) &&
           cla_command_check_output(options->csv, (char *[]){options->output, NULL}, error);
}

static gboolean load_matrices(ClaClient *client, char **paths, ClaPlan *plan, GPtrArray *matrices,
                              GError **error)
{
    for (; paths && *paths; paths++) {
        ClaMatrix *matrix = cla_client_load_matrix(client, *paths, error);

        if (!matrix)
            return FALSE;
        g_ptr_array_add(matrices, matrix);
        cla_plan_add_matrix(plan, matrix->info);
    }
    return TRUE;
}

/* A context is not unknown if its SDK failed before it could list it. */
static void excuse_contexts(ClaPlan *plan, const ClaSystem *system)
{
    for (char **id = plan->contexts; *id; id++) {
        g_autofree char *sdk_id = g_strndup(*id, strcspn(*id, "/"));
        const ClaSdk *sdk = cla_system_sdk(system, sdk_id);

        if (sdk && cla_sdk_has_failed(sdk))
            cla_text_set(id, sdk_id);
    }
}

/* Starts only the SDKs that the plan names, unless all are needed to list the valid ids. */
static ClaSystem *discover(ClaClient *client, char **icd_paths, ClaPlan *plan, GError **error)
{
    g_autoptr(ClaSystem) system =
        cla_client_discover(client, icd_paths, plan->contexts, plan->timeout, error);

    if (!system)
        return NULL;
    excuse_contexts(plan, system);
    if (*plan->contexts && !cla_plan_check(plan, system, NULL)) {
        cla_record_unref(system);
        system = cla_client_discover(client, icd_paths, NULL, plan->timeout, error);
    }
    return system && cla_plan_check(plan, system, error) ? g_steal_pointer(&system) : NULL;
}

/* CLA_EXIT_OK if there is something to run, or an SDK's failure to record. */
static ClaExit check_for_work(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, system);

    if (sweeps->len > 0)
        return CLA_EXIT_OK;
    if (system->contexts->len > 0) {
        cla_command_say("clarena-cli: None of these benchmarks exists in that precision.");
        return CLA_EXIT_ERROR;
    }
    cla_list_explain_no_device(system);
    for (guint i = 0; i < system->sdks->len; i++)
        if (cla_sdk_has_failed(system->sdks->pdata[i]))
            return CLA_EXIT_OK;
    return CLA_EXIT_NO_DEVICE;
}

static ClaExit present(ClaRun *run, const char *csv_path)
{
    g_autoptr(GPtrArray) rows = cla_rows_fold(run);
    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    g_ptr_array_add(runs, run);

    g_autofree char *csv = cla_csv_format(runs, NULL);
    g_autofree char *table = cla_table_format(run->system, rows);
    if ((csv_path && !cla_command_write(csv_path, csv, &error)) ||
        (g_strcmp0(csv_path, "-") != 0 && !cla_command_write("-", table, &error)))
        return cla_command_fail(error);
    for (guint i = 0; i < rows->len; i++)
        if (cla_status_is_misbehaviour(((ClaRow *) rows->pdata[i])->status))
            return CLA_EXIT_MISBEHAVED;
    return CLA_EXIT_OK;
}

ClaExit cla_command_run(char ***arguments)
{
    g_auto(Options) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GPtrArray) matrices =
        g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    g_autoptr(ClaClient) client = cla_client_new();
    g_autoptr(GError) error = NULL;

    if (!parse(arguments, &options, &error) || !fill_plan(plan, &options, &error) ||
        !check_outputs(&options, &error) ||
        !load_matrices(client, options.matrices, plan, matrices, &error))
        return cla_command_fail(error);

    g_autoptr(ClaSystem) system = discover(client, options.icd_paths, plan, &error);
    ClaExit status = system ? check_for_work(plan, system) : cla_command_fail(error);
    if (status != CLA_EXIT_OK)
        return status;

    g_autoptr(ClaRun) run = cla_client_run(client, plan, matrices, options.output, &error);
    status = run ? present(run, options.csv) : CLA_EXIT_ERROR;
    return error ? cla_command_fail(error) : status;
}
