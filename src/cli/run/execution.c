#include "cli/run/execution.h"

#include "base/error.h"
#include "base/secrets.h"
#include "base/text.h"
#include "cli/print/no-device.h"
#include "engine/sweep.h"
#include "engine/typed-plan.h"
#include "model/plan-names.h"
#include "present/text/reading-text.h"

#include <glib/gi18n.h>
#include <string.h>

gboolean cla_execution_load_matrices(ClaBlockingBackend *blocking, char **paths, ClaPlan *plan,
                                     GPtrArray *matrices, GError **error)
{
    for (; paths && *paths; paths++) {
        ClaMatrix *matrix = cla_blocking_backend_load_matrix(blocking, *paths, error);

        if (!matrix)
            return FALSE;
        if (matrix->info->reading->format == CLA_MATRIX_FORMAT_TABLE) {
            g_autofree char *reading = cla_reading_text(matrix->info->reading, " ");

            cla_command_say("%s: %s", *paths, reading);
        }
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

static gboolean settle_names(ClaPlan *plan, const ClaSystem *system, GError **error)
{
    cla_plan_settle_names(plan, system);
    excuse_contexts(plan, system);
    return cla_plan_check(plan, system, error);
}

static gboolean settle_names_among_all(ClaBlockingBackend *blocking, char **icd_paths,
                                       ClaPlan *plan, GError **error)
{
    g_autoptr(ClaPlan) all = cla_record_copy(plan);

    g_strfreev(all->contexts);
    all->contexts = g_new0(char *, 1);

    g_autoptr(ClaSystem) system = cla_blocking_backend_discover(blocking, icd_paths, all, error);
    return system && settle_names(plan, system, error);
}

ClaSystem *cla_execution_discover(ClaBlockingBackend *blocking, char **icd_paths, ClaPlan *plan,
                                  GError **error)
{
    g_autoptr(ClaSystem) system = cla_blocking_backend_discover(blocking, icd_paths, plan, error);
    g_autoptr(ClaPlan) copy = cla_record_copy(plan);

    if (system && cla_host_options_name_problems(system) > 0 && system->contexts->len == 0) {
        cla_fail(error, CLA_ERROR_FAULT, _("Nothing was run."));
        return NULL;
    }
    if (system && *plan->contexts && !settle_names(copy, system, NULL)) {
        g_clear_pointer(&system, cla_record_unref);
        if (settle_names_among_all(blocking, icd_paths, plan, error))
            system = cla_blocking_backend_discover(blocking, icd_paths, plan, error);
    }
    if (!system || !settle_names(plan, system, error))
        return NULL;
    return g_steal_pointer(&system);
}

/* CLA_EXIT_OK if there is something to run, or an SDK's failure to record. */
static ClaExit check_for_work(const ClaPlan *plan, const ClaSystem *system)
{
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, system);
    const char *no_work = cla_plan_kind(plan)->no_work;

    if (no_work ? sweeps->len > 0 : system->contexts->len > 0)
        return CLA_EXIT_OK;
    if (system->contexts->len > 0) {
        cla_command_say("clarena-cli: %s", _(no_work));
        return CLA_EXIT_ERROR;
    }
    cla_no_device_explain(system, *plan->contexts != NULL);
    for (guint i = 0; i < system->sdks->len; i++)
        if (cla_sdk_has_failed(system->sdks->pdata[i]))
            return CLA_EXIT_OK;
    return CLA_EXIT_NO_DEVICE;
}

static void add_options(GString *command, const char *option, char *const *values)
{
    for (; values && *values; values++) {
        g_autofree char *quoted = g_shell_quote(*values);

        g_string_append_printf(command, " %s %s", option, quoted);
    }
}

static void say_how_to_resume(const ClaRunOptions *options, const char *path)
{
    g_autoptr(GString) command = g_string_new("clarena-cli run");

    add_options(command, "--resume", (char *[]){(char *) path, NULL});
    add_options(command, "--matrix", options->matrices);
    add_options(command, "--icd", options->icd_paths);
    for (char **setting = options->environment; setting && *setting; setting++)
        if (cla_secret_is_named(*setting))
            g_string_append_printf(command, " --env %.*s=…", (int) strcspn(*setting, "="),
                                   *setting);
    add_options(command, "--csv", (char *[]){options->outputs.csv, NULL});
    cla_command_say(_("To finish it: %s"), command->str);
}

ClaExit cla_execution_conclude(const ClaRunOptions *options, ClaRun *run, const char *path,
                               const GError *error)
{
    if (!run)
        return cla_command_fail(error);

    g_autoptr(GPtrArray) runs = g_ptr_array_new();
    g_ptr_array_add(runs, run);

    ClaExit status = cla_output_write(&options->outputs, runs, (char *[]){(char *) path}, error);
    if (error)
        cla_command_fail(error);
    if ((status == CLA_EXIT_INTERRUPTED || run->system->remotes->len > 0) &&
        cla_plan_kind(run->plan)->resumable && run->ending == CLA_ENDING_STOPPED && path &&
        g_file_test(path, G_FILE_TEST_IS_REGULAR))
        say_how_to_resume(options, path);
    return status;
}

ClaExit cla_execution_run_and_keep(const ClaRunOptions *options, ClaPlan *plan, ClaRun **run)
{
    g_autoptr(GPtrArray) matrices =
        g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    g_autoptr(ClaBlockingBackend) blocking = cla_blocking_backend_new(options->outputs.quiet);
    g_autoptr(GError) error = NULL;

    if (!cla_run_options_check_outputs(options, plan, &error) ||
        !cla_output_begin(&options->outputs, &error) ||
        !cla_execution_load_matrices(blocking, options->matrices, plan, matrices, &error))
        return cla_command_fail(error);

    g_autoptr(ClaSystem) system =
        cla_execution_discover(blocking, options->icd_paths, plan, &error);
    if (!system || !cla_typed_plan_check_shapes(plan, system, "--shape", &error) ||
        (options->sizes_in_bytes && !cla_typed_plan_check_bytes(plan, system, "--size", &error)))
        return cla_command_fail(error);

    ClaExit status = check_for_work(plan, system);
    if (status != CLA_EXIT_OK)
        return status;
    if (!cla_command_rescue_run(options->output, &error))
        return cla_command_fail(error);

    *run = cla_blocking_backend_run(blocking, plan, matrices, options->output, &error);
    status = cla_execution_conclude(options, *run, cla_blocking_backend_run_path(blocking), error);
    if (system->contexts->len > 0)
        cla_no_device_name_unserved(system);
    if (!*plan->contexts && !options->outputs.quiet && status <= CLA_EXIT_MISBEHAVED)
        cla_no_device_name_unseen(system);
    return status;
}

ClaExit cla_execution_run(const ClaRunOptions *options, ClaPlan *plan)
{
    g_autoptr(ClaRun) run = NULL;

    return cla_execution_run_and_keep(options, plan, &run);
}
