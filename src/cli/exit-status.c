#include "cli/exit-status.h"

#include "analysis/stress-result.h"
#include "analysis/health.h"

static ClaExit judge_stress(const GPtrArray *stress_results)
{
    ClaOutcome worst = stress_results->len > 0 ? cla_stress_result_worst(stress_results) : CLA_OUTCOME_UNTESTED;

    if (worst <= CLA_OUTCOME_COUNTED)
        return CLA_EXIT_MISBEHAVED;
    return worst < CLA_OUTCOME_SLOWED ? CLA_EXIT_ERROR : CLA_EXIT_OK;
}

static ClaExit judge_health(const ClaAnalysis *analysis)
{
    const ClaRun *run = analysis->run;
    guint unjudged = 0;

    for (guint i = 0; i < run->system->contexts->len; i++)
        unjudged += cla_plan_has_context(run->plan, run->system->contexts->pdata[i]);
    for (guint i = 0; i < analysis->all_health->len; i++) {
        const ClaHealth *health = analysis->all_health->pdata[i];

        if (health->verdict == CLA_HEALTH_LOW)
            return CLA_EXIT_MISBEHAVED;
        unjudged -= health->verdict != CLA_HEALTH_UNKNOWN;
    }
    return unjudged > 0 || run->ending != CLA_ENDING_FINISHED ? CLA_EXIT_ERROR : CLA_EXIT_OK;
}

ClaExit cla_exit_status_of(const ClaAnalysis *analysis)
{
    const GPtrArray *rows = cla_analysis_get_all_rows(analysis);
    ClaRunKind kind = analysis->run->plan->kind;

    for (guint i = 0; i < rows->len; i++)
        if (cla_row_is_amiss(rows->pdata[i]))
            return CLA_EXIT_MISBEHAVED;
    if (kind == CLA_RUN_STRESS)
        return judge_stress(analysis->all_stress_results);
    return kind == CLA_RUN_HEALTH ? judge_health(analysis) : CLA_EXIT_OK;
}
