#include "worker/step.h"

#include "worker/channel.h"
#include "worker/code.h"

static void set_argument(ClaTask *task, cl_kernel kernel, guint index, const ClaArgument *argument)
{
    union {
        cl_mem memory;
        cl_uint integer;
        cl_float narrow;
        cl_double wide;
    } value;

    if (argument->buffer)
        value.memory = argument->buffer->handle;
    else if (argument->element == CLA_ELEMENT_DOUBLE)
        value.wide = argument->number;
    else if (argument->element == CLA_ELEMENT_FLOAT)
        value.narrow = (cl_float) argument->number;
    else
        value.integer = (cl_uint) argument->number;
    CLA_CALL(task->attempt, clSetKernelArg, kernel, index,
             argument->buffer ? sizeof(cl_mem) : cla_element_size(argument->element), &value);
}

/* A built kernel may allow less than its device does. */
static void check_limits(ClaTask *task, const ClaStep *step)
{
    cl_device_id device = task->session->device->id;
    size_t group_limit = 0;
    cl_ulong local_bytes = 0;

    if (!CLA_CALL(task->attempt, clGetKernelWorkGroupInfo, step->kernel, device,
                  CL_KERNEL_WORK_GROUP_SIZE, sizeof group_limit, &group_limit, NULL) ||
        !CLA_CALL(task->attempt, clGetKernelWorkGroupInfo, step->kernel, device,
                  CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL))
        return;
    if (step->local > group_limit)
        cla_task_misfit(task, "work-items in a group", step->local, group_limit);
    if ((gint64) local_bytes > task->device->local_memory_bytes)
        cla_task_misfit(task, "bytes of local memory", local_bytes,
                        task->device->local_memory_bytes);
}

void cla_steps_add(ClaTask *task, ClaProgram program, const char *name, gsize groups,
                   const ClaArgument *arguments, guint count)
{
    ClaStep step = {.global = groups * program.group, .local = program.group};
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task) || groups == 0)
        return;
    cla_channel_enter(CLA_STAGE_BUILD);
    step.kernel = clCreateKernel(program.handle, name, &code);
    if (cla_code_check(task->attempt, "clCreateKernel", code)) {
        g_array_append_val(task->steps, step);
        check_limits(task, &step);
        for (guint i = 0; i < count; i++)
            set_argument(task, step.kernel, i, &arguments[i]);
    }
    cla_channel_enter_ours(CLA_STAGE_BUILD);
}

static void enqueue(ClaTask *task, cl_command_queue queue, guint index, cl_event *event)
{
    const ClaStep *step = &g_array_index(task->steps, ClaStep, index);

    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clEnqueueNDRangeKernel, queue, step->kernel, 1, NULL, &step->global,
                 &step->local, 0, NULL, event);
}

void cla_steps_enqueue(ClaTask *task)
{
    for (guint i = 0; i < task->steps->len; i++)
        enqueue(task, task->session->queue, i, NULL);
}

void cla_steps_finish(ClaTask *task)
{
    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clFinish, task->session->queue);
}

/* The device's clock is only a cross-check, so a refusal is no failure. */
static double event_seconds(cl_event event, cl_profiling_info moment)
{
    cl_ulong nanoseconds = 0;

    clGetEventProfilingInfo(event, moment, sizeof nanoseconds, &nanoseconds, NULL);
    return (double) nanoseconds / 1e9;
}

double cla_steps_profile(ClaTask *task, guint repeats)
{
    cl_command_queue queue = task->session->profiling_queue;
    guint total = repeats * task->steps->len;
    cl_event first = NULL;
    cl_event last = NULL;
    double seconds = 0;

    for (guint i = 0; i < total; i++)
        enqueue(task, queue, i % task->steps->len, i == 0 ? &first : i == total - 1 ? &last : NULL);
    if (!cla_task_ok(task) || !CLA_CALL(task->attempt, clFinish, queue))
        return 0;
    seconds = event_seconds(last ? last : first, CL_PROFILING_COMMAND_END) -
              event_seconds(first, CL_PROFILING_COMMAND_START);
    clReleaseEvent(first);
    if (last)
        clReleaseEvent(last);
    return seconds;
}

void cla_steps_release(ClaTask *task, ClaAttempt *outcome)
{
    if (task->steps->len > 0)
        cla_channel_enter(CLA_STAGE_RELEASE);
    for (guint i = 0; i < task->steps->len; i++)
        CLA_CALL(outcome, clReleaseKernel, g_array_index(task->steps, ClaStep, i).kernel);
    g_array_set_size(task->steps, 0);
}
