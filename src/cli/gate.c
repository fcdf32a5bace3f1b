#include "cli/gate.h"

#include "analysis/comparison.h"
#include "analysis/stress-result.h"
#include "present/text/comparison-text.h"

/* Runs are numbered as in the output, where the baseline is (1). */
static gboolean check_finished(const ClaRun *run, guint number)
{
    if (run->ending == CLA_ENDING_STOPPED)
        cla_command_say(_("The gate cannot pass: run (%u) was stopped before its end."), number);
    else if (run->ending != CLA_ENDING_FINISHED)
        cla_command_say(_("The gate cannot pass: run (%u) is unfinished. It was killed, or is "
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

static gboolean check_overlap(const ClaComparison *comparison, guint number)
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
        cla_command_say(_("The gate cannot pass: run (%u) shares no verdict with the baseline."),
                        number);
    else
        cla_command_say(_("The gate cannot pass: run (%u) shares no figure with the baseline."),
                        number);
    if (comparison->lost->len > 0)
        cla_command_say("%s", _("To compare contexts with different ids, give --pair "
                                "OLD_ID=NEW_ID."));
    return FALSE;
}

static gboolean check_drift(const ClaComparison *comparison, guint number)
{
    gboolean fit = TRUE;

    for (guint i = 0; i < comparison->machines->len; i++) {
        const ClaMachineChange *machine = &g_array_index(comparison->machines, ClaMachineChange, i);

        if (!cla_machine_change_is_too_large(machine))
            continue;
        cla_command_say(
            _("The gate cannot judge %s in run (%u): beside it, native code ran at %.2f× of its "
              "speed in the baseline. Either the machine or the SDK has changed."),
            machine->context->id, number, machine->ratio);
        fit = FALSE;
    }
    return fit;
}

static ClaOutcome find_outcome(const ClaRun *run)
{
    g_autoptr(GPtrArray) all = cla_stress_result_assess(run);

    return cla_stress_result_worst(all);
}

/* The rows of a stress test do not tell all that it found. */
static gboolean check_stress(const ClaComparison *comparison, guint number, guint *failures)
{
    ClaOutcome outcome = find_outcome(comparison->run);

    if (outcome >= CLA_OUTCOME_SLOWED)
        return TRUE;
    cla_command_say(_("The gate cannot pass: the stress test of run (%u) did not hold."), number);
    *failures +=
        outcome <= CLA_OUTCOME_COUNTED && find_outcome(comparison->baseline) > CLA_OUTCOME_COUNTED;
    return FALSE;
}

static guint name_regressions(const ClaComparison *comparison, guint number, double percent)
{
    guint count = 0;

    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);

        if (!cla_comparison_is_regression(comparison, change, percent))
            continue;

        g_autofree char *job = cla_row_describe(change->after);

        cla_command_say(_("Regression in (%u): %s, %s: %s"), number,
                        change->after->attempt->context, job, cla_change_label(change->kind));
        count++;
    }
    return count;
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

static guint name_missing(const ClaComparison *comparison, guint number)
{
    guint count = comparison->lost->len;

    for (guint i = 0; i < comparison->lost->len; i++)
        cla_command_say(_("Missing from (%u): %s, with all its rows"), number,
                        ((const ClaContext *) comparison->lost->pdata[i])->id);
    for (guint i = 0; i < comparison->changes->len; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);
        const char *gap = explain_gap(change);

        /* A context that has no partner is lost, or the user has paired its namesake otherwise. */
        if (!gap || !g_ptr_array_find(comparison->paired, change->before->context, NULL))
            continue;

        g_autofree char *job = cla_row_describe(change->before);

        cla_command_say(_("Missing from (%u): %s, %s: %s"), number,
                        cla_change_row(change)->attempt->context, job, gap);
        count++;
    }
    return count;
}

ClaExit cla_gate_judge(const ClaGate *gate, const ClaAnalysis *analysis)
{
    if (!gate->fail_on_regression && !gate->require_all)
        return CLA_EXIT_OK;

    gboolean fit = check_finished(analysis->runs->pdata[0], 1);
    guint failures = 0;

    for (guint i = 0; i < analysis->comparisons->len; i++) {
        const ClaComparison *comparison = analysis->comparisons->pdata[i];
        guint number = i + 2;

        if (gate->fail_on_regression) {
            failures += name_regressions(comparison, number, gate->percent);
            fit &= check_drift(comparison, number);
            fit &= check_stress(comparison, number, &failures);
        }
        if (!check_finished(comparison->run, number) || !check_overlap(comparison, number))
            fit = FALSE;
        else if (gate->require_all)
            failures += name_missing(comparison, number);
    }
    if (failures > 0)
        return CLA_EXIT_MISBEHAVED;
    return fit ? CLA_EXIT_OK : CLA_EXIT_ERROR;
}
