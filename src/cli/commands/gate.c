#include "cli/commands/gate.h"

#include "analysis/comparison.h"
#include "analysis/stress-result.h"
#include "cli/run/output.h"
#include "present/text/comparison-text.h"

#define FAIL(document, ...) cla_document_add_finding(document, CLA_SEVERITY_PROBLEM, __VA_ARGS__)
#define UNFIT(document, ...)                                                                       \
    cla_document_add_finding(document, CLA_SEVERITY_WARNING, __VA_ARGS__)->effect =                \
        CLA_EFFECT_UNJUDGED

/* Runs are numbered as in the output, where the baseline is (1). */
static gboolean check_finished(ClaDocument *document, const ClaRun *run, guint number)
{
    if (run->ending == CLA_ENDING_STOPPED)
        UNFIT(document, _("The gate cannot pass: run (%u) was stopped before its end."), number);
    else if (run->ending != CLA_ENDING_FINISHED)
        UNFIT(document,
              _("The gate cannot pass: run (%u) is unfinished. It was killed, or is "
                "still going."),
              number);
    return run->ending == CLA_ENDING_FINISHED;
}

/* Whether a benchmark or probe ran, and was found right or wrong. */
static gboolean has_verdict(const ClaRow *row)
{
    if (!row || !row->benchmark)
        return FALSE;
    return row->status == CLA_STATUS_OK || cla_status_is_misbehaviour(row->status);
}

static gboolean check_overlap(ClaDocument *document, const ClaComparison *comparison, guint number)
{
    gboolean checks = !cla_plan_kind(comparison->baseline->plan)->timed &&
                      !cla_plan_kind(comparison->run->plan)->timed;

    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);

        if (change->ratio.value > 0)
            return TRUE;
        if (checks && has_verdict(change->before) && has_verdict(change->after))
            return TRUE;
    }
    if (checks)
        UNFIT(document, _("The gate cannot pass: run (%u) shares no verdict with the baseline."),
              number);
    else
        UNFIT(document, _("The gate cannot pass: run (%u) shares no figure with the baseline."),
              number);
    if (comparison->lost->len > 0)
        UNFIT(document, "%s",
              _("To compare contexts with different ids, give --pair "
                "OLD_ID=NEW_ID."));
    return FALSE;
}

static void check_drift(ClaDocument *document, const ClaComparison *comparison, guint number)
{
    for (guint i = 0; i < comparison->machines->len; i++) {
        const ClaMachineChange *machine = &g_array_index(comparison->machines, ClaMachineChange, i);

        if (!cla_machine_change_is_too_large(machine))
            continue;
        UNFIT(document,
              _("The gate cannot judge %s in run (%u): beside it, native code ran at %.2f× of its "
                "speed in the baseline. Either the machine or the SDK has changed."),
              machine->context->id, number, machine->ratio);
    }
}

static ClaOutcome find_outcome(const ClaRun *run)
{
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);

    return cla_stress_result_worst(all);
}

/* The rows of a stress test do not tell all that it found. */
static void check_stress(ClaDocument *document, const ClaComparison *comparison, guint number)
{
    ClaOutcome outcome = find_outcome(comparison->run);
    const char *format = _("The gate cannot pass: the stress test of run (%u) did not hold.");

    if (outcome <= CLA_OUTCOME_COUNTED && find_outcome(comparison->baseline) > CLA_OUTCOME_COUNTED)
        FAIL(document, format, number);
    else if (outcome < CLA_OUTCOME_SLOWED)
        UNFIT(document, format, number);
}

static void name_regressions(ClaDocument *document, const ClaComparison *comparison, guint number,
                             double percent)
{
    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);

        if (!cla_comparison_is_regression(comparison, change, percent))
            continue;

        g_autofree char *job = cla_row_describe(change->after);

        FAIL(document, _("Regression in (%u): %s, %s: %s"), number, change->after->attempt->context,
             job, cla_change_label(change->kind));
    }
}

/* What the later run has in place of the baseline's result, or NULL if nothing is missing. */
static const char *explain_gap(const ClaChange *change)
{
    const ClaRow *after = change->after;

    if (!has_verdict(change->before))
        return NULL;
    if (!after)
        return cla_change_label(CLA_CHANGE_REMOVED);
    if (!has_verdict(after) || change->kind == CLA_CHANGE_BROKEN)
        return cla_row_status_label(after, "");
    if (cla_row_is_credible(change->before) && !cla_row_is_credible(after))
        return _("no figure to compare");
    return NULL;
}

static void name_missing(ClaDocument *document, const ClaComparison *comparison, guint number)
{
    for (guint i = 0; i < comparison->lost->len; i++)
        FAIL(document, _("Missing from (%u): %s, with all its rows"), number,
             ((const ClaContext *) comparison->lost->pdata[i])->id);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);
        const char *gap = explain_gap(change);

        /* A context that has no partner is lost, or the user has paired its namesake otherwise. */
        if (!gap || !g_ptr_array_find(comparison->paired, change->before->context, NULL))
            continue;

        g_autofree char *job = cla_row_describe(change->before);

        FAIL(document, _("Missing from (%u): %s, %s: %s"), number,
             cla_change_row(change)->attempt->context, job, gap);
    }
}

ClaExit cla_gate_judge(const ClaGate *gate, ClaAnalysis *analysis)
{
    if (!gate->fail_on_regression && !gate->require_all)
        return CLA_EXIT_OK;

    g_autoptr(ClaDocument) document = cla_document_new(analysis, CLA_DEPTH_ANSWERS, NULL);

    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    check_finished(document, analysis->runs->pdata[0], 1);
    for (guint i = 0; i < analysis->comparisons->len; i++) {
        const ClaComparison *comparison = analysis->comparisons->pdata[i];
        guint number = i + 2;

        if (gate->fail_on_regression) {
            name_regressions(document, comparison, number, gate->percent);
            check_drift(document, comparison, number);
            check_stress(document, comparison, number);
        }
        if (check_finished(document, comparison->run, number) &&
            check_overlap(document, comparison, number) && gate->require_all)
            name_missing(document, comparison, number);
    }

    g_autoptr(GPtrArray) findings = cla_document_list_findings(document);
    for (guint i = 0; i < findings->len; i++)
        cla_command_say("%s", ((const ClaFinding *) findings->pdata[i])->text);
    return cla_output_exit_status(cla_document_get_effect(document));
}
