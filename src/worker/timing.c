#include "worker/timing.h"

#include "analysis/statistics.h"
#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/clock.h"
#include "worker/scratch.h"
#include "worker/tally.h"
#include "worker/watchdog.h"

/* Below this, the host's time is mostly that of starting and finishing. */
#define COMPARABLE_SECONDS 0.004

/* So many verdicts in a row settle it for the rest of a worker's jobs. */
#define SETTLING_VERDICTS 2

static gboolean has_own_launch(const ClaOperation *operation)
{
    return operation->method && operation->method->launch;
}

static gboolean has_own_batch(const ClaOperation *operation)
{
    return operation->method && operation->method->time_batch;
}

static void launch(const ClaOperation *operation, gboolean first)
{
    operation->task->operations++;
    if (has_own_launch(operation))
        operation->method->launch(operation->task, operation->state);
    else if (first && cla_watchdog_is_a_risk(operation->task))
        cla_watchdog_run_cautiously(operation->task);
    else
        cla_steps_enqueue(operation->task);
}

static gboolean is_repeatable(const ClaOperation *operation)
{
    return !operation->method || !operation->method->builds;
}

void cla_timing_first(const ClaOperation *operation)
{
    ClaTask *task = operation->task;

    if (!cla_task_ok(task))
        return;
    cla_channel_enter_launch(task->attempt->work, TRUE);
    cla_scratch_enter();
    if (is_repeatable(operation))
        CLA_TRACE_BARE(BEGIN);
    launch(operation, TRUE);
    if (is_repeatable(operation))
        CLA_TRACE_BARE(END);
    cla_steps_finish(task);
    cla_scratch_leave();
    cla_steps_account(task);
}

/* Returns the seconds that it kept off the clock. */
static double confirm(const ClaOperation *operation)
{
    if (!operation->method || !operation->method->confirm || !cla_task_ok(operation->task))
        return 0;

    double start = cla_clock_now();
    const char *fault = operation->method->confirm(operation->task, operation->state);
    /* It may have made a transfer of its own. */
    if (!fault && cla_channel_stage() != CLA_STAGE_LAUNCH)
        cla_channel_enter_launch(operation->task->attempt->work, FALSE);
    if (fault) {
        cla_channel_enter_ours(CLA_STAGE_VERIFY);
        cla_task_fail(operation->task, CLA_STATUS_WRONG, "%s", fault);
    }
    return cla_clock_now() - start;
}

double cla_timing_batch(const ClaOperation *operation, guint count)
{
    ClaTask *task = operation->task;
    double untimed = 0;

    if (!cla_task_ok(task))
        return 0;
    if (has_own_batch(operation))
        return operation->method->time_batch(task, operation->state, count);
    cla_channel_enter_launch(task->attempt->work, FALSE);
    if (is_repeatable(operation))
        CLA_TRACE(AGAIN, count);
    cla_trace_mute(is_repeatable(operation));

    double start = cla_clock_now();
    for (guint i = 0; i < count && cla_task_ok(task); i++) {
        launch(operation, FALSE);
        untimed += confirm(operation);
    }
    if (!operation->trusts_finish)
        cla_tally_request(task);
    cla_steps_finish(task);

    double seconds = cla_clock_now() - start - untimed;
    cla_trace_mute(FALSE);
    cla_steps_account(task);
    if (!operation->trusts_finish)
        cla_tally_check(task, TRUE);
    return seconds;
}

static gboolean clocks_disagree(const ClaOperation *operation, guint count, double usual)
{
    ClaTask *task = operation->task;

    cla_channel_enter_launch(task->attempt->work, FALSE);
    CLA_TRACE(AGAIN, count);

    double start = cla_clock_now();
    double device = cla_steps_profile(task, count);
    double host = cla_clock_now() - start;

    cla_steps_account(task);
    cla_tally_check(task, FALSE);
    /* This batch may have been held up on the host, which says nothing of the device's clock. */
    return device < MIN(host, usual) / 4 || device > 2 * host;
}

void cla_timing_cross_check(const ClaOperation *operation, guint count)
{
    static gboolean mismatched;
    static guint verdicts;
    ClaTask *task = operation->task;
    double usual = count * cla_statistics_median(task->attempt->samples);

    if (!cla_task_ok(task) || has_own_launch(operation) || has_own_batch(operation) ||
        !task->session->profiling_queue || usual <= COMPARABLE_SECONDS)
        return;
    if (verdicts < SETTLING_VERDICTS && !cla_watchdog_has_cut(task)) {
        gboolean verdict = clocks_disagree(operation, count, usual);

        verdicts = verdict == mismatched ? verdicts + 1 : 1;
        mismatched = verdict;
    }
    if (mismatched)
        task->attempt->flags |= CLA_FLAG_CLOCK_MISMATCH;
}
