#include "cli/command.h"
#include "cli/compare-json.h"
#include "cli/terminal.h"
#include "core/error.h"
#include "core/overlay.h"
#include "table/changes.h"

#include <glib/gi18n.h>

static gboolean parse_percent(const char *text, double *percent, GError **error)
{
    char *end = NULL;

    *percent = text ? g_ascii_strtod(text, &end) : 0;
    return !text ||
           (end > text && (!*end || g_str_equal(end, "%")) && *percent >= 0 && *percent <= 100) ||
           cla_fail(error, CLA_ERROR_INPUT,
                    _("--fail-on-regression takes a percentage from 0 to 100, not “%s”"), text);
}

static void add_comparison(GString *text, const ClaOutcome *outcome, guint index, gboolean whole)
{
    const ClaComparison *comparison = outcome->comparisons->pdata[index];
    g_autofree char *title = cla_outcome_name_comparison(outcome, index);
    g_autofree char *verdict = cla_comparison_verdict(comparison);
    g_autoptr(ClaTable) table = cla_table_of_changes(comparison, whole);

    g_string_append_printf(text, "\n%s\n", title);
    /* Among many hosts, their own table says more. */
    if (whole || outcome->census->len == 0)
        cla_terminal_add_table(text, table);
    g_string_append_printf(text, "%s\n", verdict);
}

static char *format_outcome(const ClaOutcome *outcome, gboolean whole)
{
    g_autofree char *baseline = cla_overlay_name_run(outcome->runs, 0);
    GString *text = g_string_new(NULL);

    g_string_printf(text, "%s: %s\n", _("Baseline"), baseline);
    for (guint i = 0; i < outcome->comparisons->len; i++)
        add_comparison(text, outcome, i, whole);
    if (outcome->census->len > 0) {
        g_autoptr(ClaTable) table = cla_table_of_hosts(outcome->census);
        g_autofree char *verdict = cla_outcome_verdict(outcome);

        g_string_append_c(text, '\n');
        cla_terminal_add_table(text, table);
        g_string_append_printf(text, "%s\n", verdict);
    }
    return g_string_free(text, FALSE);
}

static ClaExit name_regressions(const ClaOutcome *outcome, double percent)
{
    ClaExit status = CLA_EXIT_OK;

    for (guint i = 0; i < outcome->comparisons->len; i++) {
        const GArray *changes = ((ClaComparison *) outcome->comparisons->pdata[i])->changes;

        for (guint j = 0; j < changes->len; j++) {
            const ClaChange *change = &g_array_index(changes, ClaChange, j);

            if (!cla_change_is_regression(change, percent))
                continue;

            g_autofree char *job = cla_row_describe(change->after);

            cla_command_say(_("Regression in (%u): %s, %s: %s"), i + 2,
                            change->after->attempt->context, job, cla_change_label(change->kind));
            status = CLA_EXIT_MISBEHAVED;
        }
    }
    return status;
}

ClaExit cla_command_compare(char ***arguments)
{
    gboolean json = FALSE;
    gboolean whole = FALSE;
    g_autofree char *gate = NULL;
    const GOptionEntry entries[] = {
        {"json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON"), NULL},
        {"all", 0, 0, G_OPTION_ARG_NONE, &whole, N_("List what has not changed too"), NULL},
        {"fail-on-regression", 0, 0, G_OPTION_ARG_FILENAME, &gate,
         N_("Exit with 1 if a result now misbehaves, or is surely slower by more than this"),
         "PERCENT"},
        G_OPTION_ENTRY_NULL,
    };
    g_autoptr(GError) error = NULL;
    double percent = 0;

    if (!cla_command_parse(
            arguments, entries,
            N_("Compares stored runs with the first, and finds the odd one among several hosts."),
            "RUN…", 1, G_MAXUINT, &error) ||
        !parse_percent(gate, &percent, &error) ||
        (!(*arguments)[1] && !cla_fail(&error, CLA_ERROR_INPUT,
                                       _("Give at least two runs; the first is the baseline"))))
        return cla_command_fail(error);

    g_autoptr(GPtrArray) runs = cla_command_read_runs(*arguments, FALSE, &error);
    g_autoptr(ClaOutcome) outcome = runs ? cla_outcome_new(runs, NULL) : NULL;
    g_autofree char *text = !outcome ? NULL
                            : json   ? cla_compare_json(outcome, percent)
                                     : format_outcome(outcome, whole);

    if (!text || !cla_command_write("-", text, &error))
        return cla_command_fail(error);
    return gate ? name_regressions(outcome, percent) : CLA_EXIT_OK;
}
