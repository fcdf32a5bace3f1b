#include "cli/run/resume.h"

#include "base/error.h"
#include "base/file-lock.h"
#include "base/secrets.h"
#include "base/text.h"
#include "cli/run/execution.h"
#include "engine/discovery/host.h"
#include "engine/storage/resume.h"
#include "engine/storage/run-reader.h"
#include "engine/storage/trust.h"
#include "formats/kernel/files.h"
#include "formats/kernel/reach.h"

#include <glib/gi18n.h>
#include <string.h>

static gboolean check_idle(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return cla_fail(error, CLA_ERROR_INPUT, _("there is no plain file of that name"));
    if (cla_file_lock_is_held(path))
        return cla_fail(error, CLA_ERROR_INPUT, _("it is still in progress"));
    return TRUE;
}

/* The ClaMatrix items of @plan in its order, from the files at @paths. */
static GPtrArray *load_matrices_again(ClaBlockingBackend *blocking, const ClaPlan *plan,
                                      char **paths, GError **error)
{
    g_autoptr(GPtrArray) loaded = g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_autoptr(ClaPlan) given = cla_plan_new();

    if (!cla_execution_load_matrices(blocking, paths, given, loaded, error))
        return NULL;
    for (guint i = 0; i < plan->matrices->len; i++) {
        int place = cla_resume_find_matrix(plan->matrices->pdata[i], given->matrices, error);

        if (place < 0)
            return NULL;
        g_ptr_array_add(ordered, loaded->pdata[place]);
    }
    if (loaded->len > ordered->len) {
        cla_fail(error, CLA_ERROR_INPUT, _("--matrix names more matrices than the run has"));
        return NULL;
    }
    return cla_matrices_keep(ordered);
}

static gboolean refuse_option(const char *option, GError **error)
{
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("%s does not go with --resume, which keeps the run’s own plan and file"),
                    option);
}

/* The user may repeat what the run has, and add nothing. */
static gboolean check_nothing_added(const ClaPlan *plan, const ClaPlan *given, GError **error)
{
    for (char **setting = given->environment; *setting; setting++) {
        g_autofree char *hidden = cla_secret_hide(*setting);

        if (!cla_text_listed(plan->environment, hidden) &&
            !cla_text_listed(plan->environment, *setting))
            return refuse_option("--env", error);
    }
    for (char **host = given->hosts; *host; host++)
        if (!cla_text_listed(plan->hosts, *host))
            return refuse_option("--host", error);
    if (given->slurm && !(plan->slurm && g_strv_equal((const char **) plan->slurm_options,
                                                      (const char **) given->slurm_options)))
        return refuse_option("--slurm", error);
    return TRUE;
}

static gboolean check_secrets(const ClaPlan *plan, const ClaPlan *given, GError **error)
{
    cla_secrets_remember(given->environment);
    for (char **setting = plan->environment; *setting; setting++) {
        g_autofree char *whole = cla_secret_reveal(*setting);

        if (cla_secret_is_hidden(whole))
            return cla_fail(
                error, CLA_ERROR_INPUT,
                _("the value of %.*s is not stored; give it again with --env, or export it"),
                (int) strcspn(whole, "="), whole);
    }
    return TRUE;
}

/* The run's author chose its kernels' folders too, so those allow nothing. */
static gboolean check_reads(const ClaPlan *plan, const ClaPlan *given, GError **error)
{
    g_auto(GStrv) reads = cla_kernel_files_list_reads(plan);
    g_auto(ClaReach) reach = {0};

    for (char **place = given->readable; *place; place++)
        cla_reach_allow(&reach, *place);
    for (char **path = reads; *path; path++)
        cla_reach_admit(&reach, *path);
    return cla_reach_check(&reach, error);
}

static gboolean check_strangers(const ClaRun *run, const ClaPlan *given, gboolean trusted,
                                GError **error)
{
    static const char *const refusals[] = {
        [CLA_TRUST_VARIABLES] =
            N_("it is not known to be yours, and sets the variables %s. If you agree, "
               "give each with --env, in that order"),
        [CLA_TRUST_SLURM] =
            N_("it is not known to be yours, and uses Slurm with the options “%s”. If "
               "you agree, give them with --slurm"),
        [CLA_TRUST_HOST] =
            N_("it is not known to be yours, and logs in to %s. If you agree, name that "
               "with --host"),
    };
    g_autofree char *what = NULL;
    ClaTrustGap gap = cla_trust_find_gap(run, given, &what);

    if (gap)
        return cla_fail(error, CLA_ERROR_INPUT, _(refusals[gap]), what);
    if (cla_trust_needs_consent(run) && !trusted)
        return cla_fail(
            error, CLA_ERROR_INPUT,
            _("it is not known to be yours, and has kernels, build options or an output folder. A "
              "kernel can do whatever a program can; if you trust the file, add --trust"));
    return check_reads(run->plan, given, error);
}

static gboolean check_consent(const ClaRun *run, ClaRunOptions *options, gboolean own,
                              GError **error)
{
    g_autoptr(ClaPlan) given = cla_plan_new();

    return cla_run_options_fill_plan(options, given, error) &&
           check_nothing_added(run->plan, given, error) &&
           (own || check_strangers(run, given, options->trust, error)) &&
           check_secrets(run->plan, given, error);
}

static ClaRun *go_on(ClaBlockingBackend *blocking, ClaRunOptions *options, GError **error)
{
    const char *path = options->output;

    if (!check_idle(path, error))
        return NULL;

    g_autoptr(ClaRun) run = cla_run_reader_read(path, NULL, error);
    g_autoptr(ClaHost) host = cla_host_describe();
    if (!run || !cla_run_options_check_outputs(options, run->plan, error) ||
        !cla_resume_check_run(run, host, error))
        return NULL;

    gboolean own = cla_trust_is_own(run);
    if (!check_consent(run, options, own, error))
        return NULL;

    g_autoptr(GPtrArray) matrices =
        load_matrices_again(blocking, run->plan, options->matrices, error);
    if (!matrices)
        return NULL;

    g_autoptr(ClaPlan) plan = cla_resume_plan_discovery(run);
    g_auto(GStrv) icd_paths = g_strdupv(options->icd_paths);
    if (own)
        cla_resume_add_icd_paths(run, &icd_paths);

    g_autoptr(ClaSystem) system = cla_blocking_backend_discover(blocking, icd_paths, plan, error);
    if (!system)
        return NULL;
    if (!own && !cla_resume_check_system(run, system, error)) {
        g_prefix_error(error, _("it is not known to be yours, so only the SDKs that are installed "
                                "or named with --icd count, and "));
        return NULL;
    }
    return cla_blocking_backend_resume(blocking, path, matrices, error);
}

ClaExit cla_command_resume(ClaRunOptions *options, const char *path)
{
    g_autoptr(GError) error = NULL;

    if (options->plan_option) {
        g_autofree char *option = g_strconcat("--", options->plan_option, NULL);

        refuse_option(option, &error);
        return cla_command_fail(error);
    }
    cla_text_set(&options->output, path);

    g_autoptr(ClaBlockingBackend) blocking = cla_blocking_backend_new(options->outputs.quiet);
    g_autoptr(ClaRun) run = go_on(blocking, options, &error);
    if (!run)
        g_prefix_error(&error, _("Cannot resume %s: "), path);
    return cla_execution_conclude(options, run, cla_blocking_backend_run_path(blocking), error);
}
