#include "worker/step.h"

#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"
#include "worker/tally.h"

#include <string.h>

/* What TALLY declares in prelude.cl. */
#define TALLY_ARGUMENTS 4

static void release_sampler(gpointer sampler)
{
    clReleaseSampler(sampler);
}

static void set_sampler(ClaTask *task, const ClaStep *step, guint index, const ClaSamplerMode *mode)
{
    cl_int code = CL_SUCCESS;

    CLA_TRACE(SAMPLER, step->number, index, mode->normalised, mode->addressing, mode->filter);

    cl_sampler sampler = clCreateSampler(task->session->context, mode->normalised, mode->addressing,
                                         mode->filter, &code);
    if (!cla_cl_error_check(task->attempt, "clCreateSampler", code))
        return;
    cla_task_keep(task, sampler, release_sampler);
    CLA_CALL(task->attempt, clSetKernelArg, step->kernel, index, sizeof(cl_sampler), &sampler);
}

void cla_step_set_argument(ClaTask *task, const ClaStep *step, guint index,
                           const ClaArgument *argument)
{
    const ClaBuffer *buffer = argument->buffer;
    gconstpointer bytes = argument->bytes;
    gsize size = argument->size;
    cl_double scalar = 0;

    if (argument->sampler) {
        set_sampler(task, step, index, argument->sampler);
        return;
    }
    if (buffer) {
        bytes = &buffer->handle;
        size = sizeof(cl_mem);
    } else if (size == 0) {
        cla_scalar_store(argument->element, &scalar, argument->number);
        bytes = &scalar;
        size = cla_scalar_size(argument->element);
    }
    CLA_TRACE_WITH(ARGUMENT, NULL, buffer ? NULL : bytes, size, step->number, index,
                   buffer ? buffer->number : 0, size);
    CLA_CALL(task->attempt, clSetKernelArg, step->kernel, index, size, bytes);
}

static gsize ask_group_limit(ClaTask *task, cl_kernel kernel)
{
    size_t limit = 1;

    CLA_CALL(task->attempt, clGetKernelWorkGroupInfo, kernel, task->abilities->id,
             CL_KERNEL_WORK_GROUP_SIZE, sizeof limit, &limit, NULL);
    return MIN(limit, (gsize) task->device->max_work_group);
}

static void refuse_group(ClaTask *task, const ClaStep *step)
{
    cla_task_misfit(task, "work-items in a group", step->excess, step->limit);
}

/* A built kernel may allow less than its device does. Some SDKs take more than they say, so a
 * user's test is launched as written unless the device itself is too small. */
static void check_group(ClaTask *task, ClaStep *step)
{
    gsize group = 1;

    for (guint i = 0; i < step->range.dimensions && cla_task_ok(task); i++) {
        if (step->range.local[i] > task->abilities->item_limits[i])
            cla_task_misfit(task, "work-items along one side of a group", step->range.local[i],
                            task->abilities->item_limits[i]);
        group *= step->range.local[i];
    }
    step->limit = ask_group_limit(task, step->kernel);
    step->excess = group > step->limit ? group : 0;
    if (step->excess && (!task->job->kernel_file || group > (gsize) task->device->max_work_group))
        refuse_group(task, step);
}

static void check_local_memory(ClaTask *task, const ClaStep *step)
{
    cl_ulong local_bytes = 0;

    if (CLA_CALL(task->attempt, clGetKernelWorkGroupInfo, step->kernel, task->abilities->id,
                 CL_KERNEL_LOCAL_MEM_SIZE, sizeof local_bytes, &local_bytes, NULL) &&
        (gint64) local_bytes > task->device->local_memory_bytes)
        cla_task_misfit(task, "bytes of local memory", local_bytes,
                        task->device->local_memory_bytes);
}

static cl_kernel create_kernel(ClaTask *task, ClaProgram program, const char *name,
                               const ClaRange *range, gint64 number)
{
    cl_int code = CL_SUCCESS;

    if (!cla_task_ok(task))
        return NULL;
#define THREE(sizes) range->sizes[0], range->sizes[1], range->sizes[2]
    CLA_TRACE_WITH(KERNEL, name, NULL, 0, number, program.number, range->dimensions, THREE(global),
                   THREE(local), THREE(offset));
    cla_channel_enter(CLA_STAGE_BUILD);

    cl_kernel kernel = clCreateKernel(program.handle, name, &code);
    return cla_cl_error_check(task->attempt, "clCreateKernel", code) ? kernel : NULL;
}

ClaRange cla_steps_settle_range(const ClaTask *task, ClaRange range)
{
    const GArray *replacement = task->job->local_size;

    for (guint i = 0; i < MIN(replacement->len, range.dimensions); i++)
        range.local[i] = g_array_index(replacement, gint64, i);
    return range;
}

void cla_steps_add_range(ClaTask *task, ClaProgram program, const char *name, ClaRange range,
                         const ClaArgument *arguments, guint count)
{
    gint64 number = cla_trace_number();
    ClaStep step = {create_kernel(task, program, name, &range, number), .range = range,
                    .number = number};

    if (!step.kernel)
        return;
    if (!program.revised) {
        check_group(task, &step);
        check_local_memory(task, &step);
    }
    g_ptr_array_add(task->steps, g_memdup2(&step, sizeof step));
    for (guint i = 0; i < count && cla_task_ok(task); i++)
        cla_step_set_argument(task, &step, i, &arguments[i]);
    if (cla_task_ok(task))
        cla_channel_enter_ours(CLA_STAGE_BUILD);
}

void cla_steps_add(ClaTask *task, ClaProgram program, const char *name, gsize groups,
                   const ClaArgument *arguments, guint count)
{
    ClaRange range = {1, .global = {groups * program.group}, .local = {program.group}};
    g_autofree ClaArgument *all = g_new(ClaArgument, count + TALLY_ARGUMENTS);

    if (groups == 0)
        return;
    memcpy(all, arguments, count * sizeof *all);
    all[count] = CLA_MEMORY(cla_tally_buffer(cla_tally_get(task)));
    all[count + 1] = CLA_UINT(groups - 1);
    all[count + 2] = CLA_UINT(cla_tally_shift(groups));
    all[count + 3] = CLA_UINT(0);
    cla_steps_add_range(task, program, name, range, all, count + TALLY_ARGUMENTS);
    if (!cla_task_ok(task))
        return;

    ClaStep *step = task->steps->pdata[task->steps->len - 1];
    step->counted = TRUE;
    step->first_group_argument = count + 3;
}

gsize cla_steps_find_group_limit(ClaTask *task, ClaProgram program, const char *name)
{
    cl_kernel kernel = create_kernel(task, program, name, &(ClaRange){0}, cla_trace_number());

    if (!kernel)
        return 1;

    gsize limit = ask_group_limit(task, kernel);
    CLA_TRACE_BARE(DROP);
    CLA_CALL(task->attempt, clReleaseKernel, kernel);
    return MAX(limit, 1);
}

static void enqueue(ClaTask *task, cl_command_queue queue, const ClaStep *step, cl_event *event)
{
    const ClaRange *range = &step->range;
    gboolean shifted = range->offset[0] || range->offset[1] || range->offset[2];

    if (!cla_task_ok(task))
        return;

    cl_int code = clEnqueueNDRangeKernel(queue, step->kernel, range->dimensions,
                                         shifted ? range->offset : NULL, range->global,
                                         range->local[0] ? range->local : NULL, 0, NULL, event);
    if (code != CL_SUCCESS && step->excess)
        refuse_group(task, step);
    cla_cl_error_check(task->attempt, "clEnqueueNDRangeKernel", code);
}

static void set_first_group(ClaTask *task, const ClaStep *step, cl_uint first)
{
    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clSetKernelArg, step->kernel, step->first_group_argument,
                 sizeof first, &first);
}

void cla_step_enqueue_piece(ClaTask *task, const ClaStep *step, gsize first, gsize count)
{
    ClaStep piece = *step;

    piece.range.global[0] = count * step->range.local[0];
    set_first_group(task, step, first);
    enqueue(task, task->session->queue, &piece, NULL);
    set_first_group(task, step, 0);
    if (cla_task_ok(task))
        CLA_CALL(task->attempt, clFlush, task->session->queue);
}

static void enqueue_pieces(ClaTask *task, const ClaStep *step)
{
    gsize groups = cla_step_count_groups(step);

    for (gsize first = 0; first < groups; first += step->piece)
        cla_step_enqueue_piece(task, step, first, MIN(step->piece, groups - first));
}

void cla_steps_enqueue(ClaTask *task)
{
    if (cla_task_ok(task))
        CLA_TRACE_BARE(LAUNCH);
    for (guint i = 0; i < task->steps->len; i++) {
        const ClaStep *step = task->steps->pdata[i];

        if (step->piece)
            enqueue_pieces(task, step);
        else
            enqueue(task, task->session->queue, step, NULL);
    }
    task->uncounted++;
}

void cla_steps_account(ClaTask *task)
{
    for (guint i = 0; i < task->steps->len; i++) {
        const ClaStep *step = task->steps->pdata[i];

        if (step->counted)
            cla_tally_expect(task->tally, cla_step_count_groups(step), task->uncounted);
    }
    task->uncounted = 0;
}

void cla_steps_finish(ClaTask *task)
{
    if (!cla_task_ok(task))
        return;
    CLA_TRACE_BARE(FINISH);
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
        enqueue(task, queue, task->steps->pdata[i % task->steps->len],
                i == 0           ? &first
                : i == total - 1 ? &last
                                 : NULL);
    task->uncounted += repeats;
    if (!cla_task_ok(task) || !CLA_CALL(task->attempt, clFinish, queue))
        return 0;
    seconds = event_seconds(last ? last : first, CL_PROFILING_COMMAND_END) -
              event_seconds(first, CL_PROFILING_COMMAND_START);
    clReleaseEvent(first);
    if (last)
        clReleaseEvent(last);
    return seconds;
}

void cla_steps_run_once(ClaTask *task)
{
    if (cla_task_ok(task))
        cla_channel_enter_launch(0, TRUE);
    cla_steps_enqueue(task);
    cla_steps_finish(task);
    cla_steps_release(task, task->attempt);
    if (cla_task_ok(task))
        cla_channel_enter_ours(CLA_STAGE_ALLOCATE);
}

void cla_steps_release(ClaTask *task, ClaAttempt *outcome)
{
    cla_steps_account(task);
    if (task->steps->len == 0)
        return;
    CLA_TRACE_BARE(DROP);
    cla_channel_enter(CLA_STAGE_RELEASE);
    for (guint i = 0; i < task->steps->len; i++)
        CLA_CALL(outcome, clReleaseKernel, ((ClaStep *) task->steps->pdata[i])->kernel);
    g_ptr_array_set_size(task->steps, 0);
}
