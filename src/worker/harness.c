#include "worker/harness.h"

#include "worker/channel.h"
#include "worker/native.h"
#include "worker/sampling.h"
#include "worker/standstill.h"
#include "worker/stress-loop.h"
#include "worker/tally.h"

ClaOperation cla_harness_prepare(ClaTask *task, const ClaBenchmark *benchmark)
{
    const ClaMethod *method = benchmark->method;
    ClaOperation operation = {task, method,
                              .state = cla_task_array(task, char, method->state_size)};

    task->detail = benchmark->detail;
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    method->prepare(task, operation.state);
    return operation;
}

void cla_harness_verify(const ClaOperation *operation)
{
    g_return_if_fail(operation != NULL);

    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    if (operation->method->verify && cla_task_ok(operation->task))
        operation->method->verify(operation->task, operation->state);
    cla_buffers_check_guards(operation->task);
}

static gboolean left_its_traces(const ClaOperation *operation)
{
    ClaTask *task = operation->task;

    if (!cla_task_ok(task))
        return FALSE;
    if (operation->method->confirm && operation->method->confirm(task, operation->state))
        return FALSE;
    return cla_tally_agrees(task);
}

/* Within a cache, the time would be that of waking threads. */
static void time_native(const ClaOperation *operation)
{
    ClaTask *task = operation->task;

    if (!task->job->with_native || !operation->method->time_native || !cla_task_ok(task) ||
        (task->attempt->flags & CLA_FLAG_CACHED))
        return;
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    task->attempt->native = operation->method->time_native(task);
}

static void note_host_speeds(ClaTask *task)
{
    if (task->device->device_type != CLA_DEVICE_CPU || !cla_task_ok(task))
        return;
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    cla_native_note_host_speeds(task->attempt);
}

static void measure(const ClaOperation *operation)
{
    cla_timing_first(operation);
    /* If the first launch left no trace, a wrong element says more than a wrong count. */
    gboolean traced = left_its_traces(operation);
    if (!traced || operation->method->accumulates)
        cla_harness_verify(operation);
    if (!traced)
        cla_tally_check(operation->task, FALSE);
    /* What is verified is then what timed batches wrote. */
    cla_buffers_poison(operation->task);

    guint count = cla_sampling_run(operation);
    cla_harness_verify(operation);
    cla_timing_cross_check(operation, count);
    note_host_speeds(operation->task);
    time_native(operation);
}

static void excuse(const ClaOperation *operation)
{
    if (operation->method->excuse && !cla_task_ok(operation->task))
        operation->method->excuse(operation->task, operation->state);
}

void cla_harness_measure(ClaTask *task, const ClaBenchmark *benchmark)
{
    g_return_if_fail(task != NULL && benchmark != NULL);

    if (task->job->duration > 0)
        cla_standstill_watch();

    ClaOperation operation = cla_harness_prepare(task, benchmark);

    if (!cla_task_ok(task)) {
        excuse(&operation);
        return;
    }
    if (benchmark->method->inspect) {
        cla_stress_loop_run(&operation);
    } else if (task->job->budget > 0) {
        measure(&operation);
    } else {
        cla_timing_first(&operation);
        cla_harness_verify(&operation);
    }
    if (task->job->budget == 0 || !cla_task_ok(task)) {
        g_array_set_size(task->attempt->samples, 0);
        task->attempt->flags &= cla_task_ok(task) ? CLA_FLAG_UNCHECKED : 0;
    }
    excuse(&operation);
}

void cla_harness_end(ClaTask *task, ClaAttempt *outcome)
{
    g_return_if_fail(task != NULL && outcome != NULL);

    cla_channel_enter(CLA_STAGE_RELEASE);
    cla_steps_release(task, outcome);
    cla_buffers_release(task, outcome);
    cla_task_free(task);
}
