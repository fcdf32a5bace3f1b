#include "worker/timing.h"

#include "core/statistics.h"
#include "worker/channel.h"
#include "worker/trace.h"

#include <math.h>
#include <time.h>

/* A batch is long enough to hide the cost of finishing, and short enough for a display's GPU. */
#define MAX_BATCH_SECONDS 0.02
#define BATCHES_IN_BUDGET 12
#define MAX_QUEUED_STEPS 2048

#define MIN_SAMPLES 3
#define SETTLED_SAMPLES 7
#define MAX_SAMPLES 50
#define SETTLED_SPREAD 0.02

/* Below this, the host's time is mostly that of starting and finishing. */
#define COMPARABLE_SECONDS 0.004

double cla_timing_now(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double) now.tv_sec + (double) now.tv_nsec / 1e9;
}

static gboolean has_own_launch(const ClaOperation *operation)
{
    return operation->method && operation->method->launch;
}

static void launch(const ClaOperation *operation)
{
    if (has_own_launch(operation))
        operation->method->launch(operation->task, operation->state);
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
    if (is_repeatable(operation))
        CLA_TRACE_BARE(BEGIN);
    launch(operation);
    if (is_repeatable(operation))
        CLA_TRACE_BARE(END);
    cla_steps_finish(task);
}

double cla_timing_batch(const ClaOperation *operation, guint count)
{
    ClaTask *task = operation->task;

    if (!cla_task_ok(task))
        return 0;
    cla_channel_enter_launch(task->attempt->work, FALSE);
    if (is_repeatable(operation))
        CLA_TRACE(AGAIN, count);
    cla_trace_mute(is_repeatable(operation));

    double start = cla_timing_now();
    for (guint i = 0; i < count && cla_task_ok(task); i++)
        launch(operation);
    cla_steps_finish(task);

    double seconds = cla_timing_now() - start;
    cla_trace_mute(FALSE);
    return seconds;
}

static guint warm_up(const ClaOperation *operation)
{
    ClaTask *task = operation->task;
    double target = MIN(task->job->budget / BATCHES_IN_BUDGET, MAX_BATCH_SECONDS);
    guint limit = MAX(MAX_QUEUED_STEPS / MAX(task->steps->len, 1), 1);
    guint count = 1;

    cla_timing_first(operation);
    while (cla_task_ok(task)) {
        double seconds = cla_timing_batch(operation, count);
        guint wanted = (guint) MIN(ceil(count * target / seconds), limit);

        if (wanted < 2 * count)
            return MAX(wanted, 1);
        count = wanted;
    }
    return count;
}

static gboolean has_enough(const GArray *samples, double elapsed, double budget)
{
    /* A disturbance can hold steady for a few samples. */
    if (samples->len >= SETTLED_SAMPLES && elapsed >= budget / 2 &&
        cla_statistics_spread(samples) < SETTLED_SPREAD)
        return TRUE;
    return samples->len >= MAX_SAMPLES || (samples->len >= MIN_SAMPLES && elapsed >= budget);
}

guint cla_timing_sample(const ClaOperation *operation)
{
    ClaTask *task = operation->task;
    GArray *samples = task->attempt->samples;
    double budget = MAX(task->job->budget, operation->method->least_budget);
    guint count = warm_up(operation);
    double start = cla_timing_now();

    while (cla_task_ok(task) && !has_enough(samples, cla_timing_now() - start, budget)) {
        double seconds = cla_timing_batch(operation, count) / count;

        g_array_append_val(samples, seconds);
    }
    return count;
}

void cla_timing_cross_check(const ClaOperation *operation, guint count)
{
    ClaTask *task = operation->task;

    if (has_own_launch(operation) || !task->session->profiling_queue) {
        cla_timing_batch(operation, count);
        return;
    }
    if (!cla_task_ok(task))
        return;
    cla_channel_enter_launch(task->attempt->work, FALSE);
    CLA_TRACE(AGAIN, count);

    double start = cla_timing_now();
    double device = cla_steps_profile(task, count);
    double host = cla_timing_now() - start;
    /* This batch may have been held up on the host, which says nothing of the device's clock. */
    double usual = count * cla_statistics_median(task->attempt->samples);

    if (MIN(host, usual) > COMPARABLE_SECONDS &&
        (device < MIN(host, usual) / 4 || device > 2 * host))
        task->attempt->flags |= CLA_FLAG_CLOCK_MISMATCH;
}
