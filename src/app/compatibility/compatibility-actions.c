#include "app/compatibility/compatibility-actions.h"

#include "app/run-actions.h"
#include "app/settings.h"
#include "app/setup/chosen-plan.h"
#include "app/widgets/widgets.h"
#include "base/error.h"
#include "base/text.h"
#include "engine/hunt/hunt.h"
#include "engine/storage/trust.h"
#include "engine/typed-plan.h"
#include "kinds/try/result-files.h"
#include "kinds/try/subject.h"

#include <glib/gi18n.h>

#define DURATION_SETTING "hunt-duration"

/* On the window: what was last typed for a try. A command may hold a password, so it is not
 * stored. */
#define COMMAND_KEY "tried-command"
#define RESULTS_KEY "tried-results"

/* Unless @refusal is NULL, it says that instead. */
static void start(ClaWindow *window, ClaPlan *plan, gboolean local, const GError *refusal)
{
    const ClaSystem *system = cla_window_get_parts(window)->state->system;
    g_autoptr(GPtrArray) matrices = g_ptr_array_new();
    g_autoptr(GError) error = NULL;

    if (!cla_window_can_start(window, CLA_VIEW_COMPATIBILITY))
        return;
    if (!refusal && cla_chosen_plan_fill_contexts(plan, system, local, &error))
        cla_run_actions_start(window, plan, matrices);
    else
        cla_widgets_alert(window, _("Could Not Start the Run"), refusal ? refusal : error);
}

static void hunt_for(gpointer window, const char *typed)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autofree char *field = g_strdup_printf(_("“%s”"), _("Duration"));
    g_autoptr(GError) error = NULL;

    cla_hunt_prepare_plan(plan);
    if (cla_typed_plan_set_duration(plan, field, typed, &error))
        cla_settings_set(DURATION_SETTING, typed);
    start(window, plan, FALSE, error);
}

CLA_ACTION(hunt)
{
    g_autofree char *last = cla_settings_get(DURATION_SETTING);

    cla_widgets_ask(data, _("Hunt for Compiler Faults"),
                    _("The ticked SDKs get random kernels whose answers Clarena knows, for as long "
                      "as you say here. A faulty GPU driver can freeze the desktop, so save your "
                      "work first."),
                    _("Duration"), *last ? last : "5 min", _("_Start"), hunt_for);
}

/* The bare name of a program that Clarena has a job for stands for that job. */
static gboolean set_subject(ClaPlan *plan, const char *typed, GError **error)
{
    g_auto(GStrv) words = NULL;

    if (!g_shell_parse_argv(typed, NULL, &words, error))
        return FALSE;

    const ClaWorkload *workload = words[1] ? NULL : cla_workload_find(*words, NULL);

    if (workload)
        cla_text_set(&plan->program, workload->name);
    else
        cla_record_take_bytes(&plan->command, cla_subject_pack(words));
    return cla_subject_check_installed(workload ? workload->executable : *words, error);
}

static gboolean set_results(ClaPlan *plan, const char *typed, GError **error)
{
    g_autofree char *text = g_strstrip(g_strdup(typed));
    g_auto(GStrv) named = NULL;

    if (!*text)
        return TRUE;
    if (*plan->program)
        return cla_fail(error, CLA_ERROR_INPUT, _("Clarena’s own job for %s takes no result files"),
                        plan->program);
    if (!g_shell_parse_argv(text, NULL, &named, error))
        return FALSE;

    g_auto(GStrv) results = cla_result_files_list_distinct(named);

    cla_record_take_bytes(&plan->results, cla_subject_pack(results));
    return cla_result_files_check(results, error);
}

/* What is in the field for @key, which @window then remembers. */
static const char *read_field(gpointer window, GObject *dialog, const char *key)
{
    g_object_set_data_full(window, key,
                           g_strdup(gtk_editable_get_text(g_object_get_data(dialog, key))), g_free);
    return g_object_get_data(window, key);
}

static void try_command(gpointer window, G_GNUC_UNUSED const char *response, GObject *dialog)
{
    const char *command = read_field(window, dialog, COMMAND_KEY);
    const char *results = read_field(window, dialog, RESULTS_KEY);
    g_autoptr(ClaPlan) plan = cla_plan_new();
    g_autoptr(GError) error = NULL;

    cla_plan_set_kind(plan, &cla_kind_try);
    if (set_subject(plan, command, &error))
        set_results(plan, results, &error);
    start(window, plan, TRUE, error);
}

static GtkWidget *new_field(gpointer window, const char *key, const char *name)
{
    const char *last = g_object_get_data(window, key);

    return cla_widgets_field(name, last ? last : "");
}

char *cla_compatibility_actions_quote_tried(ClaWindow *window)
{
    const ClaAnalysis *shown = cla_window_get_shown_analysis(window);

    if (!shown || g_bytes_get_size(shown->run->plan->command) == 0 || !cla_trust_is_own(shown->run))
        return NULL;
    return cla_subject_quote(shown->run->plan, NULL, "");
}

CLA_ACTION(try_program)
{
    if (!g_object_get_data(data, COMMAND_KEY))
        g_object_set_data_full(data, COMMAND_KEY, cla_compatibility_actions_quote_tried(data),
                               g_free);

    GtkBox *fields = GTK_BOX(gtk_box_new(GTK_ORIENTATION_VERTICAL, 6));
    GtkWidget *command = new_field(data, COMMAND_KEY, _("Command"));
    GtkWidget *results = new_field(data, RESULTS_KEY, _("Result files"));

    gtk_box_append(fields, command);
    gtk_box_append(fields, results);
    gtk_box_append(
        fields, cla_widgets_paragraph(_("Files that it writes are compared too, if you name them. "
                                        "Yours of those names are put back at the end."),
                                      "caption"));

    GObject *dialog = G_OBJECT(cla_widgets_ask_with(
        data, _("Try a Program"),
        _("Clarena runs it several times under each ticked SDK, and compares what it "
          "prints and how long it takes. Type a command that ends by itself, or just "
          "darktable, ffmpeg or hashcat for a job of Clarena’s own."),
        GTK_WIDGET(fields), _("_Start"), G_CALLBACK(try_command)));

    g_object_set_data(dialog, COMMAND_KEY, command);
    g_object_set_data(dialog, RESULTS_KEY, results);
    gtk_widget_grab_focus(command);
}

static void update(ClaWindow *window)
{
    gboolean ready = cla_window_can_start(window, CLA_VIEW_COMPATIBILITY);

    cla_widgets_enable_action(window, "hunt", ready);
    cla_widgets_enable_action(window, "try", ready);
}

void cla_compatibility_actions_attach(ClaWindow *window)
{
    const GActionEntry actions[] = {
        {.name = "hunt", .activate = hunt},
        {.name = "try", .activate = try_program},
    };

    g_action_map_add_action_entries(G_ACTION_MAP(window), actions, G_N_ELEMENTS(actions), window);
    g_signal_connect(window, "changed", G_CALLBACK(update), NULL);
}
