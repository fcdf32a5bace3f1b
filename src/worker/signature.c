#include "worker/signature.h"

#include "base/text.h"
#include "worker/call-tracer.h"
#include "worker/channel.h"
#include "worker/cl-error.h"

#define MAX_KERNELS 4096
#define MAX_PARAMETERS 1024
#define MAX_NAME 1024

static void clear_parameter(gpointer data)
{
    g_free(((ClaKernelParameter *) data)->name);
    g_free(((ClaKernelParameter *) data)->type);
}

static void free_signature(gpointer data)
{
    g_free(((ClaSignature *) data)->name);
    g_array_unref(((ClaSignature *) data)->parameters);
    g_free(data);
}

static char *ask_text(cl_kernel kernel, cl_uint index, cl_kernel_arg_info token)
{
    char text[MAX_NAME + 1] = "";

    clGetKernelArgInfo(kernel, index, token, MAX_NAME, text, NULL);
    return cla_text_line(text);
}

static gboolean knows_parameters(const ClaTask *task)
{
    return task->abilities->version >= 12;
}

/* Some SDKs compile a kernel only when it is created, and may crash then. */
static void announce(const ClaTask *task, ClaProgram program, const char *name)
{
    CLA_TRACE_WITH(ASK_KERNEL, name, NULL, 0, program.number, knows_parameters(task));
    cla_channel_enter(CLA_STAGE_BUILD);
}

static ClaKernelParameter ask_parameter(const ClaTask *task, cl_kernel kernel, cl_uint index)
{
    if (!knows_parameters(task))
        return (ClaKernelParameter){g_strdup(""), .type = g_strdup("")};

    ClaKernelParameter parameter = {ask_text(kernel, index, CL_KERNEL_ARG_NAME),
                                    .type = ask_text(kernel, index, CL_KERNEL_ARG_TYPE_NAME)};
    clGetKernelArgInfo(kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof parameter.space,
                       &parameter.space, NULL);
    return parameter;
}

/* Releases @kernel, which may be NULL. */
static ClaSignature *describe(ClaTask *task, cl_kernel kernel)
{
    ClaSignature signature = {.parameters = g_array_new(FALSE, FALSE, sizeof(ClaKernelParameter))};
    char name[MAX_NAME + 1] = "";
    cl_uint count = 0;

    g_array_set_clear_func(signature.parameters, clear_parameter);
    if (kernel) {
        clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, MAX_NAME, name, NULL);
        clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    }
    for (cl_uint i = 0; i < MIN(count, MAX_PARAMETERS); i++) {
        ClaKernelParameter parameter = ask_parameter(task, kernel, i);

        g_array_append_val(signature.parameters, parameter);
    }
    if (kernel)
        CLA_CALL(task->attempt, clReleaseKernel, kernel);
    signature.name = cla_text_line(name);
    return g_memdup2(&signature, sizeof signature);
}

const GPtrArray *cla_signatures_ask(ClaTask *task, ClaProgram program)
{
    GPtrArray *all = cla_task_keep(task, g_ptr_array_new_with_free_func(free_signature),
                                   (GDestroyNotify) g_ptr_array_unref);
    g_autofree cl_kernel *kernels = g_new0(cl_kernel, MAX_KERNELS);
    cl_uint count = 0;

    if (!cla_task_ok(task))
        return all;
    announce(task, program, "");
    if (CLA_CALL(task->attempt, clCreateKernelsInProgram, program.handle, 0, NULL, &count) &&
        count > 0 && count <= MAX_KERNELS &&
        CLA_CALL(task->attempt, clCreateKernelsInProgram, program.handle, count, kernels, NULL))
        for (cl_uint i = 0; i < count; i++)
            g_ptr_array_add(all, describe(task, kernels[i]));
    cla_channel_enter_ours(CLA_STAGE_BUILD);
    return all;
}

const ClaSignature *cla_signature_ask(ClaTask *task, ClaProgram program, const char *name)
{
    if (!cla_task_ok(task))
        return cla_task_keep(task, describe(task, NULL), free_signature);
    announce(task, program, name);

    /* If there is no such kernel, the launch will say so, and be on record. */
    ClaSignature *signature = describe(task, clCreateKernel(program.handle, name, NULL));
    cla_channel_enter_ours(CLA_STAGE_BUILD);
    return cla_task_keep(task, signature, free_signature);
}
