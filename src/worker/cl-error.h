/* What OpenCL's return codes mean for an attempt. */
#pragma once

#include "model/attempt.h"
#include "model/system.h"

#include <CL/cl.h>

/* Says whose codes follow: Rusticl has its own for a lack of memory. */
void cla_cl_error_set_context(const ClaContext *context);

/* Whether @code, from the OpenCL function @call, is success. If not, @attempt fails in the current
 * stage, unless it has failed already. */
gboolean cla_cl_error_check(ClaAttempt *attempt, const char *call, cl_int code);

/* Calls an OpenCL function that returns its code, and checks that. */
#define CLA_CALL(attempt, function, ...)                                                           \
    cla_cl_error_check(attempt, #function, function(__VA_ARGS__))
