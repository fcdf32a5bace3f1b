#include "cli/request.h"

#include "cli/client.h"
#include "cli/figures.h"
#include "cli/list.h"
#include "cli/verdicts.h"
#include "core/error.h"
#include "core/text.h"
#include "engine/environment.h"
#include "engine/profile.h"
#include "engine/sweep.h"
#include "export/csv.h"
#include "export/file.h"

#include <glib/gi18n.h>
#include <string.h>

/* Far beyond any memory, and still exact in a double. */
#define MAX_SIZE G_GINT64_CONSTANT(1000000000000000)

#define MAX_REPEAT 10000

void cla_request_clear(ClaRequest *request)
{
    g_strfreev(request->contexts);
    g_strfreev(request->benchmarks);
    g_strfreev(request->cases);
    g_strfreev(request->precisions);
    g_strfreev(request->sizes);
    g_strfreev(request->matrices);
    g_strfreev(request->kernels);
    g_strfreev(request->icd_paths);
    g_strfreev(request->environment);
    g_strfreev(request->build_options);
    g_free(request->profile);
    g_free(request->timeout);
    g_free(request->output);
    g_free(request->csv);
}

gboolean cla_request_parse(ClaRequest *request, char ***arguments, const GOptionEntry *own,
                           const char *summary, GError **error)
{
    const GOptionEntry shared[] = {
        {"context", 0, 0, CLA_OPTION_MANY, &request->contexts,
         N_("Run on this context, or SDK (default: all)"), "ID"},
        {"bench", 0, 0, CLA_OPTION_MANY, &request->benchmarks, N_("Run this benchmark, or family"),
         "NAME"},
        {"case", 0, 0, CLA_OPTION_MANY, &request->cases,
         N_("Run this case, such as nt or powerlaw"), "NAME"},
        {"precision", 0, 0, CLA_OPTION_MANY, &request->precisions, N_("Run in fp16, fp32 or fp64"),
         "NAME"},
        {"size", 0, 0, CLA_OPTION_MANY, &request->sizes,
         N_("Run this size, such as 1000 or 16Mi, not the sweep"), "N"},
        {"profile", 0, 0, CLA_OPTION_ONE, &request->profile,
         N_("Use this profile, not the hardware’s own"), "NAME"},
        {"env", 0, 0, CLA_OPTION_MANY, &request->environment,
         N_("Set this variable for the drivers"), "NAME=VALUE"},
        {"build-options", 0, 0, CLA_OPTION_MANY, &request->build_options,
         N_("Add these to every build"), "OPTIONS"},
        {"no-cache", 0, 0, G_OPTION_ARG_NONE, &request->no_cache,
         N_("Compile everything anew, and keep nothing"), NULL},
        CLA_OPTION_TIMEOUT(&request->timeout),
        {"output", 0, 0, CLA_OPTION_ONE, &request->output, N_("Store the run in this file"), "RUN"},
        {"csv", 0, 0, CLA_OPTION_ONE, &request->csv,
         N_("Write CSV to this file, or with - in place of the table"), "FILE"},
        CLA_OPTION_ICD(&request->icd_paths),
    };
    g_autoptr(GArray) entries = g_array_new(TRUE, TRUE, sizeof(GOptionEntry));

    for (; own->long_name; own++)
        g_array_append_vals(entries, own, 1);
    g_array_append_vals(entries, shared, G_N_ELEMENTS(shared));
    return cla_command_parse(arguments, (GOptionEntry *) entries->data, summary, NULL, 0, 0, error);
}

static gboolean add_size(ClaPlan *plan, const char *text, GError **error)
{
    g_autofree char *digits = g_strndup(text, strspn(text, "0123456789"));
    int power = cla_name_lookup(cla_size_suffixes, text + strlen(digits));
    gint64 size = 0;

    if (power < 0 ||
        !g_ascii_string_to_signed(digits, 10, 1, MAX_SIZE >> (10 * power), &size, NULL))
        return cla_fail(
            error, CLA_ERROR_INPUT,
            _("--size takes a whole number from 1 to 10^15, such as 1000 or 16Mi, not “%s”"), text);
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

gboolean cla_request_fill_plan(const ClaRequest *request, ClaPlan *plan, GError **error)
{
    for (char **setting = request->environment; setting && *setting; setting++) {
        if (!cla_environment_check_setting(*setting, error))
            return FALSE;
        cla_text_append(&plan->environment, *setting);
    }
    for (char **name = request->precisions; name && *name; name++) {
        int precision = cla_name_lookup(cla_precision_names, *name);

        if (precision <= CLA_PRECISION_NONE)
            return cla_fail(error, CLA_ERROR_INPUT,
                            _("--precision takes fp16, fp32 or fp64, not “%s”"), *name);
        plan->precisions |= CLA_PRECISION_BIT(precision);
    }
    for (char **size = request->sizes; size && *size; size++)
        if (!add_size(plan, *size, error))
            return FALSE;
    add_names(&plan->contexts, request->contexts);
    add_names(&plan->benchmarks, request->benchmarks);
    add_names(&plan->cases, request->cases);
    if (request->build_options)
        cla_text_take(&plan->build_options, g_strjoinv(" ", request->build_options));
    plan->no_cache = request->no_cache;
    cla_text_set(&plan->profile, request->profile ? request->profile : "");
    return (!request->profile || cla_profile_check(request->profile, error)) &&
           cla_command_parse_seconds("--timeout", request->timeout, &plan->timeout, error);
}

gboolean cla_request_set_repeat(ClaPlan *plan, const char *option, const char *text, GError **error)
{
    return !text || g_ascii_string_to_signed(text, 10, 1, MAX_REPEAT, &plan->repeat, NULL) ||
           cla_fail(error, CLA_ERROR_INPUT, _("%s takes a whole number from 1 to %d, not “%s”"),
                    option, MAX_REPEAT, text);
}

/* Before the run, which may be long. */
static gboolean check_outputs(const ClaRequest *request, GError **error)
{
    if (g_strcmp0(request->output, "-") == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--output takes a file; for CSV on standard output, use --csv -"));
    return cla_command_check_output(request->output, request->matrices, error) &&
           cla_command_check_output(request->csv, request->matrices, error) &&
           cla_command_check_output(request->output, request->kernels, error) &&
           cla_command_check_output(request->csv, request->kernels, error) &&
           cla_command_check_output(request->csv, (char *[]){request->output, NULL}, error) &&
           (!request->csv || cla_export_check_replaceable(request->csv, error));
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
    g_autoptr(ClaSystem) system = cla_client_discover(client, icd_paths, plan, error);

    if (!system)
        return NULL;
    excuse_contexts(plan, system);
    if (*plan->contexts && !cla_plan_check(plan, system, NULL)) {
        g_autoptr(ClaPlan) all = cla_record_copy(plan);

        g_clear_pointer(&all->contexts, g_strfreev);
        all->contexts = g_new0(char *, 1);
        cla_record_unref(system);
        system = cla_client_discover(client, icd_paths, all, error);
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
        cla_command_say(
            "clarena-cli: %s",
            plan->aim == CLA_AIM_TUNE
                ? _("None of these benchmarks has parameters to tune in that precision.")
                : _("None of these benchmarks exists in that precision."));
        return CLA_EXIT_ERROR;
    }
    cla_list_explain_no_device(system, *plan->contexts != NULL);
    for (guint i = 0; i < system->sdks->len; i++)
        if (cla_sdk_has_failed(system->sdks->pdata[i]))
            return CLA_EXIT_OK;
    return CLA_EXIT_NO_DEVICE;
}

static ClaExit present(ClaRun *run, const char *csv_path)
{
    static char *(*const formats[])(const ClaOutcome *) = {[CLA_AIM_MEASURE] = cla_figures_format,
                                                           [CLA_AIM_CHECK] = cla_verdicts_format,
                                                           [CLA_AIM_TUNE] =
                                                               cla_figures_format_lines};
    g_autoptr(ClaOutcome) outcome = cla_outcome_new_for_run(run);
    g_autofree char *csv = cla_csv_format(outcome);
    g_autofree char *table = formats[run->plan->aim](outcome);
    g_autoptr(GError) error = NULL;
    ClaExit status = outcome->failures->len > 0 ? CLA_EXIT_MISBEHAVED : CLA_EXIT_OK;

    /* If the CSV is lost, the table at least is not. */
    if (csv_path && !cla_command_write(csv_path, csv, &error))
        status = cla_command_fail(error);
    g_clear_error(&error);
    if (g_strcmp0(csv_path, "-") != 0 && !cla_command_write("-", table, &error))
        status = cla_command_fail(error);
    return status;
}

ClaExit cla_request_carry_out(const ClaRequest *request, ClaPlan *plan)
{
    g_autoptr(GPtrArray) matrices =
        g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    g_autoptr(ClaClient) client = cla_client_new();
    g_autoptr(GError) error = NULL;

    if (!check_outputs(request, &error) ||
        !load_matrices(client, request->matrices, plan, matrices, &error))
        return cla_command_fail(error);

    g_autoptr(ClaSystem) system = discover(client, request->icd_paths, plan, &error);
    ClaExit status = system ? check_for_work(plan, system) : cla_command_fail(error);
    if (status != CLA_EXIT_OK)
        return status;
    cla_command_rescue_run(request->output);

    g_autoptr(ClaRun) run = cla_client_run(client, plan, matrices, request->output, &error);
    status = run ? present(run, request->csv) : CLA_EXIT_ERROR;
    return error ? cla_command_fail(error) : status;
}
