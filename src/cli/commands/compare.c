#include "base/error.h"
#include "base/text.h"
#include "cli/command.h"
#include "cli/commands/gate.h"
#include "cli/print/compare-json.h"
#include "cli/print/screen.h"
#include "present/document/outline.h"

#include <glib/gi18n.h>

static gboolean parse_percent(const char *text, double *percent, GError **error)
{
    char *end = NULL;

    *percent = text ? g_ascii_strtod(text, &end) : 0;
    if (!text ||
        (end > text && (!*end || g_str_equal(end, "%")) && *percent >= 0 && *percent <= 100))
        return TRUE;
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("--fail-on-regression takes a percentage from 0 to 100, not “%s”"), text);
}

static char *format_analysis(ClaAnalysis *analysis, gboolean whole)
{
    g_autoptr(ClaDocument) document =
        cla_document_of_changes(analysis, whole ? CLA_DEPTH_DETAILS : CLA_DEPTH_EVIDENCE);

    return cla_screen_format(document, whole ? CLA_VOLUME_WHOLE : CLA_VOLUME_SCREEN,
                             _("The rest does not fit a screen; --all prints it all."));
}

/* Fails unless one of @runs, from @first to before @end, ran the context @id. */
static gboolean check_id(const GPtrArray *runs, guint first, guint end, const char *id,
                         GError **error)
{
    g_auto(GStrv) ids = g_new0(char *, 1);

    for (guint i = first; i < end; i++) {
        const ClaRun *run = runs->pdata[i];

        for (guint j = 0; j < run->attempts->len; j++) {
            const ClaAttempt *attempt = run->attempts->pdata[j];

            if (cla_system_context(run->system, attempt->context))
                cla_text_append_once(&ids, attempt->context);
        }
    }
    if (cla_text_listed(ids, id))
        return TRUE;

    g_autofree char *list = *ids ? g_strjoinv(", ", ids) : g_strdup(_("none"));

    if (first == 0)
        return cla_fail(error, CLA_ERROR_INPUT,
                        _("--pair: the baseline has no context “%s”. Valid there: %s"), id, list);
    return cla_fail(error, CLA_ERROR_INPUT,
                    _("--pair: no later run has a context “%s”. Valid there: %s"), id, list);
}

static gboolean add_pair(GHashTable *pairs, const char *text, const GPtrArray *runs, GError **error)
{
    g_auto(GStrv) ids = g_strsplit(text, "=", 2);

    if (g_strv_length(ids) < 2)
        return cla_fail(error, CLA_ERROR_INPUT, _("--pair takes OLD_ID=NEW_ID, not “%s”"), text);

    const char *old_id = g_strstrip(ids[0]);
    const char *new_id = g_strstrip(ids[1]);
    const char *rival = g_hash_table_lookup(pairs, new_id);

    if (!check_id(runs, 0, 1, old_id, error) || !check_id(runs, 1, runs->len, new_id, error))
        return FALSE;
    if (rival && !g_str_equal(rival, old_id))
        return cla_fail(error, CLA_ERROR_INPUT, _("--pair: %s cannot go with both %s and %s"),
                        new_id, rival, old_id);
    g_hash_table_insert(pairs, g_strdup(new_id), g_strdup(old_id));
    return TRUE;
}

static ClaAnalysis *read_analysis(char *const *paths, char *const *pair_texts, GError **error)
{
    if (!paths[1]) {
        cla_fail(error, CLA_ERROR_INPUT, _("Give at least two runs; the first is the baseline"));
        return NULL;
    }

    g_autoptr(GPtrArray) runs = cla_command_read_runs(paths, FALSE, error);
    g_autoptr(GHashTable) pairs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);

    if (!runs)
        return NULL;
    for (; pair_texts && *pair_texts; pair_texts++)
        if (!add_pair(pairs, *pair_texts, runs, error))
            return NULL;
    return cla_analysis_new_paired(runs, NULL, pairs);
}

static ClaExit run_command(char ***arguments)
{
    gboolean json = FALSE;
    gboolean whole = FALSE;
    ClaGate gate = {0};
    g_autofree char *percent = NULL;
    g_auto(GStrv) pairs = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON"), NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &whole, N_("List what has not changed too"), NULL},
        {"fail-on-regression", 0, 0, G_OPTION_ARG_FILENAME, &percent,
         N_("Exit with 1 if a result now misbehaves, or is surely slower by more than this"),
         "PERCENT"},
        {"require-all", 0, 0, G_OPTION_ARG_NONE, &gate.require_all,
         N_("Exit with 1 if a device or a result of the baseline is missing"), NULL},
        {"pair", 0, 0, G_OPTION_ARG_FILENAME_ARRAY, &pairs,
         N_("Compare a context of the baseline with one that has another id"), "OLD_ID=NEW_ID"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;

    if (!cla_command_parse(
            arguments, entries,
            N_("Compares stored runs with the first, and finds the odd one among several hosts."),
            "RUN…", 1, G_MAXUINT, &error) ||
        !parse_percent(percent, &gate.percent, &error))
        return cla_command_fail(error);
    gate.fail_on_regression = percent != NULL;

    g_autoptr(ClaAnalysis) analysis = read_analysis(*arguments, pairs, &error);

    if (!analysis)
        return cla_command_fail(error);

    g_autofree char *text =
        json ? cla_compare_json(analysis, gate.percent) : format_analysis(analysis, whole);

    if (!cla_command_write("-", text, &error))
        return cla_command_fail(error);
    return cla_gate_judge(&gate, analysis);
}

const ClaCommand cla_command_compare = {"compare", run_command,
                                        N_("Say what changed between stored runs")};
