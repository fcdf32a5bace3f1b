#include "worker/cl-error.h"

#include "model/error-name.h"
#include "worker/channel.h"

static gboolean is_rusticl;

void cla_cl_error_set_context(const ClaContext *context)
{
    is_rusticl = cla_context_is_rusticl(context);
}

static gboolean means_no_memory(cl_int code)
{
    return code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
           (code == CL_OUT_OF_RESOURCES && is_rusticl);
}

gboolean cla_cl_error_check(ClaAttempt *attempt, const char *call, cl_int code)
{
    ClaStage stage = cla_channel_stage();

    if (code == CL_SUCCESS || attempt->status != CLA_STATUS_OK)
        return code == CL_SUCCESS;

    const char *name = cla_error_name_find(code);

    /* Other programs may hold a GPU's memory, and OpenCL cannot say how much is free. */
    if (stage == CLA_STAGE_ALLOCATE && means_no_memory(code))
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, stage,
                         "Too little memory is free: %s returned %s.", call, name);
    else
        cla_attempt_fail(attempt,
                         stage == CLA_STAGE_BUILD ? CLA_STATUS_BUILD_FAILED : CLA_STATUS_ERROR,
                         stage, "%s returned %s (%d).", call, name, code);
    return FALSE;
}
