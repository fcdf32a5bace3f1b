#include "base/error.h"
#include "base/text.h"
#include "base/typed-input.h"
#include "cli/run/execution.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>
#include <string.h>

/* No SDK is asked, so the names to go by are the stored ones. A damaged file is reported later. */
static void settle_names(ClaPlan *plan)
{
    g_autoptr(GPtrArray) stored = g_ptr_array_new_with_free_func(cla_record_unref);
    g_auto(GStrv) contexts = g_new0(char *, 1);
    g_auto(GStrv) benchmarks = g_new0(char *, 1);

    cla_tuning_load(stored, NULL);
    for (guint i = 0; i < stored->len; i++) {
        const ClaTuning *tuning = stored->pdata[i];
        const char *benchmark = tuning->job->benchmark;
        g_autofree char *family = g_strndup(benchmark, strcspn(benchmark, "."));

        cla_text_append_once(&contexts, tuning->context);
        cla_text_append_once(&contexts, tuning->sdk);
        cla_text_append_once(&benchmarks, benchmark);
        cla_text_append_once(&benchmarks, family);
    }
    cla_typed_settle_names(&plan->contexts, contexts);
    cla_typed_settle_names(&plan->benchmarks, benchmarks);
}

static gboolean load_named(ClaPlan *plan, GError **error)
{
    if (!cla_tuning_load(plan->tunings, error))
        return FALSE;
    for (guint i = plan->tunings->len; i-- > 0;)
        if (!cla_tuning_is_named(plan->tunings->pdata[i], plan))
            g_ptr_array_remove_index(plan->tunings, i);
    if (plan->tunings->len == 0)
        cla_command_say(_("There is no such tuning."));
    return TRUE;
}

static gboolean show(ClaPlan *plan, GError **error)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (!load_named(plan, error))
        return FALSE;
    for (guint i = 0; i < plan->tunings->len; i++) {
        const ClaTuning *tuning = plan->tunings->pdata[i];
        g_autofree char *title = cla_tuning_title(tuning);
        g_autofree char *description = cla_tuning_describe(tuning);

        g_string_append_printf(text, "%s (%s), %s: %s\n", tuning->context, tuning->hardware_name,
                               title, description);
    }
    return cla_command_write("-", text->str, error);
}

static gboolean export_to(const char *path, ClaPlan *plan, GError **error)
{
    if (!cla_command_check_output(path, NULL, error) || !load_named(plan, error))
        return FALSE;

    g_autofree char *text = cla_tuning_format(plan->tunings);
    return cla_command_write(path, text, error);
}

static gboolean reset(const ClaPlan *plan, GError **error)
{
    guint count = 0;

    if (!cla_tuning_reset(plan, &count, error))
        return FALSE;
    cla_command_say(ngettext("Forgot %u tuning.", "Forgot %u tunings.", count), count);
    return TRUE;
}

static ClaExit run_command(char ***arguments)
{
    g_auto(ClaRunOptions) options = {0};
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *budget = NULL;
    g_autofree char *export_path = NULL;
    gboolean showing = FALSE;
    gboolean resetting = FALSE;
    g_autoptr(GError) error = NULL;
    const GOptionEntry entries[] = {
        {"budget", 0, 0, CLA_OPTION_ONE, &budget,
         N_("Take this long in all (default: 60 for each benchmark, precision and context)"),
         "SECONDS"},
        {"show", 0, 0, G_OPTION_ARG_NONE, &showing, N_("Only list the stored tuning"), NULL},
        {"export", 0, 0, CLA_OPTION_ONE, &export_path,
         N_("Only write it to this file, or with - to standard output"), "FILE"},
        {"reset", 0, 0, G_OPTION_ARG_NONE, &resetting, N_("Only forget it"), NULL},
        G_OPTION_ENTRY_NULL,
    };

    cla_plan_set_kind(plan, &cla_kind_tune);
    if (!cla_run_options_parse(
            &options, arguments, entries,
            N_("Searches for faster parameters of triad, GEMM and CSR, or of the "
               "benchmarks named.\n"
               "Later runs use them, unless they are given --no-tuning."),
            &error) ||
        !cla_run_options_fill_plan(&options, plan, &error) ||
        !cla_command_parse_seconds("--budget", budget, &plan->budget, &error))
        return cla_command_fail(error);
    if (!showing && !export_path && !resetting) {
        if (!cla_tuning_load(plan->tunings, &error))
            return cla_command_fail(error);
        return cla_execution_run(&options, plan);
    }
    settle_names(plan);
    if (showing && export_path)
        cla_fail(&error, CLA_ERROR_INPUT, _("Give --show or --export, not both"));
    else if (showing)
        show(plan, &error);
    else if (export_path)
        export_to(export_path, plan, &error);
    if (!error && resetting)
        reset(plan, &error);
    return error ? cla_command_fail(error) : CLA_EXIT_OK;
}

const ClaCommand cla_command_tune = {"tune", run_command,
                                     N_("Search for faster kernel parameters")};
