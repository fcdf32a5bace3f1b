#include "engine/supervisor/control-settings.h"

#include "base/text.h"
#include "engine/supervisor/control.h"
#include "engine/supervisor/user-settings.h"

/* A fault that comes and goes would otherwise be pinned on a setting by chance. */
#define TRIES 2

/* Some of the user's settings. */
typedef struct {
    GStrv options;
    GStrv variables;
} Settings;

struct ClaSettingsControl {
    const ClaRunnerSetup *setup;
    Settings culprits;   /* those that the last failure was pinned on; NULL before that */
    GHashTable *unbuilt; /* the programs that they kept from building, and the messages */
};

typedef struct {
    const ClaRunnerSetup *setup;
    const ClaJob *job;
    const ClaAttempt *failure;
} Inquiry;

static void clear_settings(Settings *settings)
{
    g_clear_pointer(&settings->options, g_strfreev);
    g_clear_pointer(&settings->variables, g_strfreev);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Settings, clear_settings)

ClaSettingsControl *cla_settings_control_new(const ClaRunnerSetup *setup)
{
    ClaSettingsControl control = {
        setup, .unbuilt = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};

    return g_memdup2(&control, sizeof control);
}

void cla_settings_control_free(ClaSettingsControl *control)
{
    clear_settings(&control->culprits);
    g_hash_table_unref(control->unbuilt);
    g_free(control);
}

/* Whether the job comes to @wanted each time, with no settings but the @kept ones. */
static gboolean comes_to(const Inquiry *inquiry, Settings kept, ClaStatus wanted, guint tries)
{
    g_autoptr(ClaSdk) sdk = cla_variables_keep_only(inquiry->setup->sdk, kept.variables);
    g_autoptr(ClaJob) job = cla_record_copy(inquiry->job);
    ClaRunnerSetup setup = *inquiry->setup;

    setup.sdk = sdk;
    cla_text_take(&job->options, g_strjoinv(" ", kept.options));
    for (guint i = 0; i < tries; i++) {
        g_auto(ClaExecution) execution = cla_control_run(&setup, NULL, job);
        /* A built-in function may have a lesser fault of its own, whatever the settings. */
        gboolean lesser = execution.attempt->fault_rank > inquiry->failure->fault_rank;

        if ((lesser ? CLA_STATUS_OK : execution.attempt->status) != wanted)
            return FALSE;
    }
    return TRUE;
}

static gboolean fails_alike(const Inquiry *inquiry, Settings kept, guint tries)
{
    return comes_to(inquiry, kept, inquiry->failure->status, tries);
}

/* Drops each item of *@list, which is one of @settings' two, that the failure can do without. */
static void narrow(const Inquiry *inquiry, Settings *settings, GStrv *list)
{
    for (guint i = 0; (*list)[i];) {
        g_auto(GStrv) whole = g_steal_pointer(list);

        *list = g_new0(char *, 1);
        for (guint j = 0; whole[j]; j++)
            if (j != i)
                cla_text_append(list, whole[j]);

        /* With none at all, it is known to pass. */
        gboolean any = *settings->options || *settings->variables;
        if (any && fails_alike(inquiry, *settings, 1))
            continue;
        g_strfreev(*list);
        *list = g_steal_pointer(&whole);
        i++;
    }
}

static gboolean can_cause(Settings culprits, const ClaAttempt *failure)
{
    /* No standard says which values a driver's variable may have. */
    if (*culprits.variables)
        return TRUE;
    for (char **option = culprits.options; *option; option++)
        if (cla_option_can_cause(*option, failure))
            return TRUE;
    return FALSE;
}

static void pin(Settings culprits, const ClaJob *job, ClaAttempt *failure)
{
    const char *without =
        g_str_has_prefix(job->benchmark, CLA_FAMILY_BUILTIN) ? "not so without" : "passes without";
    g_autofree char *options = g_strjoinv(" ", culprits.options);
    g_autofree char *variables = g_strjoinv(" ", culprits.variables);
    g_autoptr(GString) names = g_string_new(NULL);

    if (*options)
        g_string_append_printf(names, "“%s” in --build-options", options);
    if (*variables)
        g_string_append_printf(names, "%s“%s” in --env or the environment", *options ? " and " : "",
                               variables);
    if (!can_cause(culprits, failure)) {
        cla_attempt_fail(failure, failure->status, failure->stage,
                         "%s It fails only with %s, and %s.", failure->detail, names->str, without);
        return;
    }
    failure->ours = TRUE;
    cla_attempt_fail(failure, CLA_STATUS_SKIPPED, CLA_STAGE_NONE,
                     "It fails because of %s, and %s. %s", names->str, without, failure->detail);
}

static GStrv subtract(GStrv all, GStrv some)
{
    g_autoptr(GStrvBuilder) rest = g_strv_builder_new();

    for (; *all; all++)
        if (!cla_text_listed(some, *all))
            g_strv_builder_add(rest, *all);
    return g_strv_builder_end(rest);
}

/* Once some settings have been shown to do harm, one pass without them is enough. */
static gboolean are_culprits_again(const Inquiry *inquiry, Settings all, Settings culprits)
{
    if (!culprits.options || !can_cause(culprits, inquiry->failure))
        return FALSE;

    g_auto(Settings) rest = {subtract(all.options, culprits.options),
                             subtract(all.variables, culprits.variables)};
    return comes_to(inquiry, rest, CLA_STATUS_OK, 1);
}

/* Whether the failure depends on settings, which are then the control's culprits. */
static gboolean find_culprits(ClaSettingsControl *control, const Inquiry *inquiry)
{
    g_auto(Settings) settings = {cla_options_split(inquiry->job->options),
                                 cla_variables_list(control->setup->sdk)};
    char *none[] = {NULL};

    if (!*settings.options && !*settings.variables)
        return FALSE;
    if (are_culprits_again(inquiry, settings, control->culprits))
        return TRUE;
    if (!comes_to(inquiry, (Settings){none, none}, CLA_STATUS_OK, TRIES))
        return FALSE;
    narrow(inquiry, &settings, &settings.variables);
    narrow(inquiry, &settings, &settings.options);
    if (!fails_alike(inquiry, settings, TRIES))
        return FALSE;
    clear_settings(&control->culprits);
    g_hash_table_remove_all(control->unbuilt);
    control->culprits.options = g_steal_pointer(&settings.options);
    control->culprits.variables = g_steal_pointer(&settings.variables);
    return TRUE;
}

/* The same program, or one that the compiler refuses in the same words, needs no new control. */
static gboolean was_unbuilt(const ClaSettingsControl *control, const char *program,
                            const ClaAttempt *failure)
{
    if (failure->status != CLA_STATUS_BUILD_FAILED)
        return FALSE;
    return g_hash_table_contains(control->unbuilt, program) ||
           (*failure->log && g_hash_table_contains(control->unbuilt, failure->log));
}

void cla_settings_control_run(ClaSettingsControl *control, const ClaJob *job, ClaAttempt *failure)
{
    g_autofree char *program =
        g_strjoin(" ", job->benchmark, job->case_name, cla_precision_names[job->precision], NULL);

    if (!was_unbuilt(control, program, failure) &&
        !find_culprits(control, &(Inquiry){control->setup, job, failure}))
        return;
    if (failure->status == CLA_STATUS_BUILD_FAILED) {
        g_hash_table_add(control->unbuilt, g_steal_pointer(&program));
        g_hash_table_add(control->unbuilt, g_strdup(failure->log));
    }
    pin(control->culprits, job, failure);
}
