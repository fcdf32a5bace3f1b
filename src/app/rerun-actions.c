#include "app/rerun-actions.h"

#include "app/kernel-reading.h"
#include "app/run-actions.h"
#include "app/setup/chosen-plan.h"
#include "app/widgets/widgets.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/storage/resume.h"
#include "engine/storage/trust.h"
#include "formats/kernel/files.h"
#include "model/plan-names.h"

#include <glib/gi18n.h>

/* On the window: the key of the row that is about to be diagnosed, and the generation of the run
 * that the user is being asked about. */
#define DIAGNOSED_KEY "diagnosed-row"
#define ASKED_KEY "asked-generation"

/* NULL unless the page in view shows one run, and something can be started. */
static const ClaRun *find_run(ClaWindow *window)
{
    const ClaRunState *state = cla_window_get_parts(window)->state;
    const ClaAnalysis *analysis = cla_window_get_shown_analysis(window);

    if (state->phase != CLA_PHASE_IDLE || !state->system || !analysis || analysis->runs->len > 1)
        return NULL;
    return analysis->run;
}

/* Likewise, and NULL if another has been opened since the user was asked. */
static const ClaRun *find_allowed_run(ClaWindow *window)
{
    guint asked = GPOINTER_TO_UINT(g_object_get_data(G_OBJECT(window), ASKED_KEY));

    return asked == cla_window_get_parts(window)->state->generation ? find_run(window) : NULL;
}

static void ask_about_code(ClaWindow *window, const ClaRun *run, void (*proceed)(ClaWindow *))
{
    g_auto(GStrv) reads = cla_kernel_files_list_reads(run->plan);
    g_autofree char *files = cla_kernel_reading_describe(reads);
    g_autoptr(GString) body =
        g_string_new(_("The run has kernels, build options or an output folder of its own. "
                       "A kernel can do whatever a program can, so go on only if you trust "
                       "where the file came from."));

    if (*reads)
        g_string_append_printf(body, "\n\n%s\n%s",
                               _("It reads these, which can then get into a report:"), files);
    cla_widgets_confirm(GTK_WINDOW(window), _("Run Code from This File?"), body->str,
                        _("C_ontinue"), ADW_RESPONSE_DESTRUCTIVE, G_CALLBACK(proceed));
}

/* A file may have come from anyone. */
static void ask_if_risky(ClaWindow *window, void (*proceed)(ClaWindow *))
{
    g_object_set_data(G_OBJECT(window), ASKED_KEY,
                      GUINT_TO_POINTER(cla_window_get_parts(window)->state->generation));
    if (!cla_trust_needs_consent(find_run(window)))
        proceed(window);
    else
        ask_about_code(window, find_run(window), proceed);
}

static GPtrArray *find_matrices(ClaWindow *window, const ClaRun *run, GError **error)
{
    GPtrArray *own = cla_window_get_model(window)->matrices;

    return own ? g_ptr_array_ref(own)
               : cla_setup_find_matrices(cla_window_get_parts(window)->setup, run->plan, error);
}

/* A file may name any machine, so only those that the user has added are logged in to. Variables
 * take effect as the SDKs are looked for. */
static gboolean check_given(const ClaRun *run, const ClaRunState *state, GError **error)
{
    static const char *const refusals[] = {
        [CLA_TRUST_VARIABLES] =
            N_("It was made with the variables “%s”. Enter just those in Set Up first."),
        [CLA_TRUST_SLURM] = N_("It was made through Slurm, with the options “%s”. Only the command "
                               "line can use that."),
        [CLA_TRUST_HOST] = N_("It was made on %s. Add that host under Devices first."),
    };
    g_autofree char *what = NULL;
    ClaTrustGap gap = cla_trust_find_gap(run, state->discovery, &what);

    if (gap == CLA_TRUST_VARIABLES && !*what)
        return cla_fail(error, CLA_ERROR_INPUT, "%s",
                        _("It was made with no variables. Remove them in Set Up first."));
    return !gap || cla_fail(error, CLA_ERROR_INPUT, _(refusals[gap]), what);
}

/* A run from another machine, or from before an SDK was removed, names contexts that are not here.
 * If none of them is, those that are ticked take their place. */
static void fit_contexts(ClaWindow *window, ClaPlan *plan)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const ClaSystem *system = parts->state->system;
    const ClaPlan *chosen = cla_setup_get_preview(parts->setup, cla_view_of_plan(plan))->plan;
    g_auto(GStrv) present = g_new0(char *, 1);
    g_auto(GStrv) absent = g_new0(char *, 1);

    for (char **id = plan->contexts; *id; id++)
        cla_text_append(cla_system_context(system, *id) || cla_system_sdk(system, *id) ? &present
                                                                                       : &absent,
                        *id);
    if (!*absent || (!*present && !chosen))
        return;

    g_autofree char *names = g_strjoinv(", ", absent);

    cla_widgets_toast(parts->toasts,
                      *present ? _("Not on this machine, and left out: %s")
                               : _("The ticked SDKs take the place of %s"),
                      names);
    g_strfreev(plan->contexts);
    plan->contexts = g_strdupv(*present ? present : chosen->contexts);
    cla_chosen_plan_settle_hosts(plan, system);
}

static void run_again(ClaWindow *window)
{
    const ClaRunState *state = cla_window_get_parts(window)->state;
    const ClaRun *run = find_allowed_run(window);
    g_autoptr(GError) error = NULL;

    if (!run)
        return;

    g_autoptr(ClaPlan) plan = cla_record_copy(run->plan);
    g_autoptr(GPtrArray) matrices = find_matrices(window, run, &error);

    if (matrices && check_given(run, state, &error))
        fit_contexts(window, plan);
    if (!error && cla_plan_check(plan, state->system, &error))
        cla_run_actions_start(window, plan, matrices);
    else
        cla_widgets_alert(window, _("Could Not Start the Run"), error);
}

CLA_ACTION(ask_to_run_again)
{
    ask_if_risky(data, run_again);
}

static void resume(ClaWindow *window)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const ClaRun *run = find_allowed_run(window);
    g_autoptr(GError) error = NULL;

    if (!run || !cla_window_get_model(window)->paths)
        return;

    g_autoptr(GPtrArray) matrices = find_matrices(window, run, &error);

    if (matrices && check_given(run, parts->state, &error) &&
        cla_resume_check_system(run, parts->state->system, &error))
        cla_run_controller_resume(parts->controller, matrices);
    else
        cla_widgets_alert(window, _("Could Not Resume the Run"), error);
}

CLA_ACTION(ask_to_resume)
{
    ask_if_risky(data, resume);
}

/* A diagnosis tries the other contexts of the failure's hardware too, and a file may name any
 * library. So all of them must be installed here, just as they were. */
static gboolean check_installed(const ClaRun *run, const ClaRow *failure, const ClaSystem *now,
                                GError **error)
{
    for (guint i = 0; i < run->system->contexts->len; i++) {
        const ClaContext *context = run->system->contexts->pdata[i];
        gboolean tried = context == failure->context ||
                         (g_str_equal(context->hardware, failure->context->hardware) &&
                          cla_plan_has_context(run->plan, context));

        if (tried && !cla_resume_check_context(run, context, now, error)) {
            g_prefix_error(error, "%s", _("This machine is not as it was in the run: "));
            return FALSE;
        }
    }
    return TRUE;
}

static void diagnose(ClaWindow *window)
{
    const ClaWindowParts *parts = cla_window_get_parts(window);
    const ClaViewModel *model = cla_window_get_model(window);
    const ClaRun *run = find_allowed_run(window);
    const ClaRow *row = cla_analysis_find_failure(
        model->analysis, g_object_get_data(G_OBJECT(window), DIAGNOSED_KEY));
    g_autoptr(GError) error = NULL;

    if (!run || !row || !row->context || !model->paths)
        return;

    g_autoptr(GPtrArray) matrices = find_matrices(window, run, &error);

    if (matrices && check_given(run, parts->state, &error) &&
        check_installed(run, row, parts->state->system, &error))
        cla_run_controller_diagnose(parts->controller, cla_window_get_view(window), row, matrices);
    else
        cla_widgets_alert(window, _("Could Not Diagnose the Failure"), error);
}

CLA_ACTION(ask_to_diagnose)
{
    g_object_set_data_full(data, DIAGNOSED_KEY, g_variant_dup_string(value, NULL), g_free);
    g_signal_emit_by_name(data, "acting");
    ask_if_risky(data, diagnose);
}

/* Nobody could consent to that without having read it. */
static gboolean has_foreign_command(const ClaRun *run)
{
    return g_bytes_get_size(run->plan->command) + g_bytes_get_size(run->plan->results) > 0 &&
           !cla_trust_is_own(run);
}

static void update(ClaWindow *window)
{
    const ClaRun *run = find_run(window);
    gboolean stored = run && cla_window_get_model(window)->paths;

    cla_widgets_enable_action(window, "run-again",
                              run && cla_view_starts(cla_window_get_view(window), run->plan) &&
                                  !has_foreign_command(run));
    cla_widgets_enable_action(
        window, "resume",
        stored &&
            cla_resume_check_run(run, cla_window_get_parts(window)->state->system->host, NULL));
    cla_widgets_enable_action(window, "diagnose", stored);
}

void cla_rerun_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "run-again", .activate = ask_to_run_again},
        {.name = "resume", .activate = ask_to_resume},
        {.name = "diagnose", .activate = ask_to_diagnose, .parameter_type = "s"},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
