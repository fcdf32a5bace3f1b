#include "worker/program.h"

#include "core/text.h"
#include "worker/channel.h"
#include "worker/code.h"

#include <string.h>

#define MAX_LOG (1 << 20)

/* Where the session holds the last program that was built `once`. */
#define ONCE_KEY ""

static void keep_build_log(ClaTask *task, cl_program program)
{
    g_autofree char *log = g_malloc0(MAX_LOG + 1);

    clGetProgramBuildInfo(program, task->session->device->id, CL_PROGRAM_BUILD_LOG, MAX_LOG, log,
                          NULL);
    cla_text_take(&task->attempt->log, cla_text_clean(log));
}

static cl_program compile(ClaTask *task, const ClaBuild *build)
{
    const ClaSession *session = task->session;
    const char *source = build->source;
    cl_int code = CL_SUCCESS;
    cl_program program = clCreateProgramWithSource(session->context, 1, &source, NULL, &code);

    if (!cla_code_check(task->attempt, "clCreateProgramWithSource", code))
        return NULL;
    if (CLA_CALL(task->attempt, clBuildProgram, program, 1, &session->device->id, build->options,
                 NULL, NULL))
        return program;
    keep_build_log(task, program);
    clReleaseProgram(program);
    return NULL;
}

ClaProgram cla_program_build(ClaTask *task, const ClaBuild *build)
{
    GHashTable *programs = task->session->programs;
    const ClaContext *device = task->device;

    if ((gint64) build->group > device->max_work_group)
        cla_task_misfit(task, "work-items in a group", build->group, device->max_work_group);
    if ((gint64) build->local_bytes > device->local_memory_bytes)
        cla_task_misfit(task, "bytes of local memory", build->local_bytes,
                        device->local_memory_bytes);
    if (!cla_task_ok(task))
        return (ClaProgram){NULL, build->group};

    g_autofree char *key =
        build->once ? g_strdup(ONCE_KEY) : g_strconcat(build->options, "\n", build->source, NULL);
    cl_program program = g_hash_table_lookup(programs, key);

    if (program && !build->once)
        return (ClaProgram){program, build->group};
    cla_channel_enter(CLA_STAGE_BUILD);
    if (g_hash_table_remove(programs, key))
        CLA_CALL(task->attempt, clReleaseProgram, program);
    program = compile(task, build);
    if (program)
        g_hash_table_insert(programs, g_steal_pointer(&key), program);
    cla_channel_enter_ours(CLA_STAGE_BUILD);
    return (ClaProgram){program, build->group};
}

gboolean cla_program_has_extension(const ClaTask *task, const char *extension)
{
    return cla_text_listed(task->session->device->extensions, extension);
}
