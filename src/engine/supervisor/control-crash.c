#include "engine/supervisor/control-crash.h"

#include "engine/discovery/discovery.h"
#include "engine/supervisor/control.h"

/* Damage to the heap does not always show, so one pass is not enough. */
#define PASSES 2

typedef enum {
    PASSED,
    CRASHED_IN_OWN_CODE,
    CRASHED_ELSEWHERE,
    SHOWED_NOTHING,
} Result;

static Result try_series(const ClaRunnerSetup *setup, const GPtrArray *earlier, const ClaJob *job)
{
    g_auto(ClaExecution) execution = cla_control_run(setup, earlier, job);
    const ClaAttempt *last = execution.release ? execution.release : execution.attempt;

    if (cla_control_passed(&execution))
        return PASSED;
    if (last->status != CLA_STATUS_CRASHED)
        return SHOWED_NOTHING;
    return execution.hints & CLA_HINT_OWN_CODE ? CRASHED_IN_OWN_CODE : CRASHED_ELSEWHERE;
}

/* Hardware that the user did not choose is left alone, unless it is the host's own CPU. */
static gboolean can_stand_in(const ClaRunnerSetup *setup, const ClaSdk *sdk,
                             const ClaContext *other)
{
    if (g_str_equal(sdk->library, setup->sdk->library))
        return FALSE;
    return other->device_type == CLA_DEVICE_CPU ||
           g_str_equal(other->hardware, setup->context->hardware);
}

/* Sets *@other_context to the context that gave the result, unless none showed anything. */
static Result try_other_sdks(const ClaRunnerSetup *setup, const ClaSystem *system,
                             const GPtrArray *earlier, const ClaJob *job,
                             const ClaContext **other_context)
{
    for (guint i = 0; system && i < system->contexts->len; i++) {
        ClaRunnerSetup other = *setup;
        Result result = PASSED;

        other.context = *other_context = system->contexts->pdata[i];
        other.sdk = cla_system_sdk(system, other.context->sdk);
        if (!can_stand_in(setup, other.sdk, other.context))
            continue;
        for (guint pass = 0; pass < PASSES && result == PASSED; pass++)
            result = try_series(&other, earlier, job);
        if (result == PASSED || result == CRASHED_IN_OWN_CODE)
            return result;
    }
    return SHOWED_NOTHING;
}

static void spare_sdk(ClaAttempt *attempt, const char *finding)
{
    attempt->ours = TRUE;
    cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s %s", finding,
                     attempt->detail);
}

static gboolean crashes_again(const ClaRunnerSetup *setup, const GPtrArray *earlier,
                              const ClaJob *job)
{
    Result result = try_series(setup, earlier, job);

    return result == CRASHED_IN_OWN_CODE || result == CRASHED_ELSEWHERE;
}

void cla_control_crash(const ClaRunnerSetup *setup, const ClaJob *job, const ClaExecution *crash)
{
    ClaAttempt *attempt = crash->attempt;
    /* The damage may have been done in an earlier job. */
    const GPtrArray *earlier = crashes_again(setup, NULL, job) ? NULL : crash->earlier;

    if (earlier && !crashes_again(setup, earlier, job)) {
        spare_sdk(attempt, "The cause of this crash is not known: it did not come again.");
        return;
    }

    g_autoptr(ClaPlan) plan = cla_plan_new();
    plan->timeout = setup->timeout;

    g_autoptr(ClaSystem) system =
        cla_discover(&(ClaDiscovery){.plan = plan, .cancellable = setup->cancellable}, NULL);
    const ClaContext *other_context = NULL;
    Result result = try_other_sdks(setup, system, earlier, job, &other_context);

    if (result == PASSED) {
        cla_attempt_fail(attempt, CLA_STATUS_CRASHED, attempt->stage,
                         "The SDK damages the memory of its process: this crash comes again under "
                         "it, and not under %s. %s",
                         other_context->label, attempt->detail);
    } else if (result == CRASHED_IN_OWN_CODE) {
        g_autofree char *finding =
            g_strdup_printf("This crash comes under %s too, so it is probably a fault of Clarena.",
                            other_context->label);

        spare_sdk(attempt, finding);
    } else {
        spare_sdk(attempt, "The cause of this crash is not known: an SDK that writes out of bounds "
                           "can cause it, as can a fault of Clarena, and no other SDK could be "
                           "tried.");
    }
}
