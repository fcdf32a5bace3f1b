#include "cli/request.h"
#include "core/error.h"
#include "core/lock.h"
#include "core/resume.h"
#include "core/text.h"
#include "core/typed.h"
#include "engine/host.h"
#include "engine/reader.h"
#include "engine/tuning.h"

#include <glib/gi18n.h>

static gboolean set_preset(ClaPlan *plan, const char *name, GError **error)
{
    int preset = name ? cla_typed_lookup(cla_preset_names, name) : CLA_PRESET_QUICK;

    plan->preset = MAX(preset, 0);
    return preset >= 0 || cla_fail(error, CLA_ERROR_INPUT,
                                   _("--preset takes quick, standard or thorough, not “%s”"), name);
}

static gboolean check_idle(const char *path, GError **error)
{
    if (!g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return cla_fail(error, CLA_ERROR_INPUT, _("there is no plain file of that name"));
    if (cla_lock_is_held(path))
        return cla_fail(error, CLA_ERROR_INPUT, _("it is still in progress"));
    return TRUE;
}

/* The ClaMatrix items of @plan in its order, from the files at @paths. */
static GPtrArray *load_matrices_again(ClaClient *client, const ClaPlan *plan, char **paths,
                                      GError **error)
{
    g_autoptr(GPtrArray) loaded = g_ptr_array_new_with_free_func((GDestroyNotify) cla_matrix_unref);
    g_autoptr(GPtrArray) ordered = g_ptr_array_new();
    g_autoptr(ClaPlan) given = cla_plan_new();

    if (!cla_request_load_matrices(client, paths, given, loaded, error))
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

static ClaRun *go_on(ClaClient *client, ClaRequest *request, GError **error)
{
    const char *path = request->output;

    if (!check_idle(path, error) || !cla_request_check_outputs(request, error))
        return NULL;

    g_autoptr(ClaRun) run = cla_reader_read(path, NULL, error);
    g_autoptr(ClaHost) host = cla_host_describe();
    if (!run || !cla_resume_check_run(run, host, error))
        return NULL;

    g_autoptr(GPtrArray) matrices =
        load_matrices_again(client, run->plan, request->matrices, error);
    if (!matrices)
        return NULL;

    g_autoptr(ClaPlan) plan = cla_resume_plan_discovery(run);
    g_auto(GStrv) icd_paths = g_strdupv(request->icd_paths);
    cla_resume_add_icd_paths(run, &icd_paths);

    g_autoptr(ClaSystem) system = cla_client_discover(client, icd_paths, plan, error);
    return system ? cla_client_resume(client, path, matrices, error) : NULL;
}

/* @own_option is one of this command's that would change the plan, or NULL. */
static ClaExit resume(ClaRequest *request, const char *path, const char *own_option)
{
    const char *option = own_option ? own_option : cla_request_find_plan_option(request);
    g_autoptr(GError) error = NULL;

    if (option) {
        cla_fail(&error, CLA_ERROR_INPUT,
                 _("%s does not go with --resume, which keeps the run’s own plan and file"),
                 option);
        return cla_command_fail(error);
    }
    cla_text_set(&request->output, path);

    g_autoptr(ClaClient) client = cla_client_new();
    g_autoptr(ClaRun) run = go_on(client, request, &error);
    if (!run)
        g_prefix_error(&error, _("Cannot resume %s: "), path);
    return cla_request_conclude(request, run, cla_client_run_path(client), error);
}

static const char *find_plan_option(const char *preset, const char *rounds, gboolean no_tuning)
{
    if (preset)
        return "--preset";
    if (rounds)
        return "--rounds";
    return no_tuning ? "--no-tuning" : NULL;
}

ClaExit cla_command_run(char ***arguments)
{
    g_auto(ClaRequest) request = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *preset = NULL;
    g_autofree char *rounds = NULL;
    g_autofree char *resumed = NULL;
    gboolean no_tuning = FALSE;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"preset", 0, 0, CLA_OPTION_ONE, &preset, N_("quick (the default), standard or thorough"),
         "NAME"},
        {"rounds", 0, 0, CLA_OPTION_ONE, &rounds,
         N_("Measure everything this many times, in fresh workers"), "N"},
        {"matrix", 0, 0, CLA_OPTION_MANY, &request.matrices,
         N_("Use this Matrix Market file, not generated ones"), "FILE"},
        {"no-tuning", 0, 0, G_OPTION_ARG_NONE, &no_tuning, N_("Leave your own tuning aside"), NULL},
        {"resume", 0, 0, CLA_OPTION_ONE, &resumed, N_("Finish this stopped or killed run"), "RUN"},
        G_OPTION_ENTRY_NULL,
    };

    if (!cla_request_parse(
            &request, arguments, entries,
            N_("Measures OpenCL contexts. Options that choose what to run can be repeated.\n"
               "Families: vector, dense, sparse, transfer, peak, latency."),
            &error))
        return cla_command_fail(error);
    if (resumed)
        return resume(&request, resumed, find_plan_option(preset, rounds, no_tuning));
    if (!set_preset(plan, preset, &error) ||
        !cla_request_set_repeat(plan, "--rounds", rounds, &error) ||
        !cla_request_fill_plan(&request, plan, &error))
        return cla_command_fail(error);
    if (!no_tuning && !cla_tuning_load(plan->tunings, &error))
        return cla_command_fail(error);
    return cla_request_carry_out(&request, plan);
}
