#include "worker/session.h"

#include "worker/buffer-pool.h"
#include "worker/channel.h"
#include "worker/cl-error.h"
#include "worker/sdk.h"
#include "worker/staging.h"

#include <stdio.h>

static ClaDevice *find_device(const char *library, const ClaContext *wanted, ClaAttempt *outcome)
{
    g_autoptr(GPtrArray) devices = cla_sdk_enumerate(library, outcome);

    if (cla_status_is_misbehaviour(outcome->status))
        return NULL;
    for (guint i = 0; i < devices->len; i++) {
        const ClaDevice *device = devices->pdata[i];

        if (cla_context_is_alike(device->info, wanted) && device->info->twin == wanted->twin)
            return g_ptr_array_steal_index(devices, i);
    }
    cla_attempt_fail(outcome, CLA_STATUS_ERROR, CLA_STAGE_ENUMERATE,
                     "The SDK no longer lists the device.");
    return NULL;
}

static void CL_CALLBACK log_notice(const char *text, G_GNUC_UNUSED const void *detail,
                                   G_GNUC_UNUSED size_t size, G_GNUC_UNUSED void *data)
{
    fprintf(stderr, "%s\n", text);
}

static void create_queues(ClaSession *session, ClaAttempt *outcome)
{
    cl_int code = CL_SUCCESS;

    session->queue = clCreateCommandQueue(session->context, session->device->id, 0, &code);
    if (!cla_cl_error_check(outcome, "clCreateCommandQueue", code))
        return;

    /* The device's clock is only a cross-check, so a refusal is no failure. */
    cl_command_queue queue = clCreateCommandQueue(session->context, session->device->id,
                                                  CL_QUEUE_PROFILING_ENABLE, &code);
    session->profiling_queue = code == CL_SUCCESS ? queue : NULL;
}

static void free_built(gpointer data)
{
    ClaBuilt *built = data;

    g_free(built->log);
    g_free(built->unsaved);
    g_free(built);
}

ClaSession *cla_session_open(const char *library, const ClaContext *wanted, ClaAttempt *outcome)
{
    ClaSession session = {.device = find_device(library, wanted, outcome)};
    cl_int code = CL_SUCCESS;

    if (!session.device)
        return NULL;
    cla_cl_error_set_context(session.device->info);
    cla_channel_enter(CLA_STAGE_CONTEXT);

    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM,
                                          (cl_context_properties) session.device->platform, 0};
    session.context = clCreateContext(properties, 1, &session.device->id, log_notice, NULL, &code);
    if (cla_cl_error_check(outcome, "clCreateContext", code))
        create_queues(&session, outcome);
    if (outcome->status != CLA_STATUS_OK) {
        cla_device_free(session.device);
        return NULL;
    }
    session.programs = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_built);
    return g_memdup2(&session, sizeof session);
}

cl_command_queue cla_session_second_queue(ClaSession *session, ClaAttempt *outcome)
{
    cl_int code = CL_SUCCESS;

    if (session->second_queue)
        return session->second_queue;

    cl_command_queue queue = clCreateCommandQueue(session->context, session->device->id, 0, &code);
    if (cla_cl_error_check(outcome, "clCreateCommandQueue", code))
        session->second_queue = queue;
    return session->second_queue;
}

void cla_session_close(ClaSession *session, ClaAttempt *outcome)
{
    GHashTableIter iter;
    gpointer built = NULL;

    cla_channel_enter(CLA_STAGE_RELEASE);
    cla_buffer_pool_release(outcome);
    cla_staging_unpin(session->queue, outcome);
    g_hash_table_iter_init(&iter, session->programs);
    while (g_hash_table_iter_next(&iter, NULL, &built))
        CLA_CALL(outcome, clReleaseProgram, ((ClaBuilt *) built)->handle);
    if (session->second_queue)
        CLA_CALL(outcome, clReleaseCommandQueue, session->second_queue);
    if (session->profiling_queue)
        CLA_CALL(outcome, clReleaseCommandQueue, session->profiling_queue);
    CLA_CALL(outcome, clReleaseCommandQueue, session->queue);
    CLA_CALL(outcome, clReleaseContext, session->context);
    g_hash_table_unref(session->programs);
    g_clear_pointer(&session->kernel_file, cla_record_unref);
    cla_device_free(session->device);
    g_free(session);
}
