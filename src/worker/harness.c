#include "worker/harness.h"

#include "worker/channel.h"

ClaOperation cla_harness_prepare(ClaTask *task, const ClaBenchmark *benchmark)
{
    const ClaMethod *method = benchmark->method;
    ClaOperation operation = {task, method, cla_task_array(task, char, method->state_size)};

    task->detail = benchmark->detail;
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    method->prepare(task, operation.state);
    return operation;
}

void cla_harness_reset(const ClaOperation *operation)
{
    cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
    cla_buffers_poison(operation->task);
    if (operation->method->restore && cla_task_ok(operation->task))
        operation->method->restore(operation->task, operation->state);
}

void cla_harness_verify(const ClaOperation *operation)
{
    cla_channel_enter_ours(CLA_STAGE_VERIFY);
    if (operation->method->verify && cla_task_ok(operation->task))
        operation->method->verify(operation->task, operation->state);
}

void cla_harness_measure(ClaTask *task, const ClaBenchmark *benchmark)
{
    ClaOperation operation = cla_harness_prepare(task, benchmark);

    if (!cla_task_ok(task))
        return;
    if (task->job->budget == 0) {
        cla_timing_first(&operation);
        cla_harness_verify(&operation);
        task->attempt->flags = 0;
        return;
    }

    guint count = cla_timing_sample(&operation);
    cla_harness_reset(&operation);
    cla_timing_cross_check(&operation, operation.method->restore ? 1 : count);
    cla_harness_verify(&operation);
    if (!cla_task_ok(task)) {
        g_array_set_size(task->attempt->samples, 0);
        task->attempt->flags = 0;
    }
}
