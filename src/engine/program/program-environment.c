#include "engine/program/program-environment.h"

#include "capture/journal.h"
#include "engine/program/layer.h"
#include "engine/program/preload.h"
#include "engine/supervisor/worker-environment.h"

GStrv cla_program_environment_new(const ClaSdk *sdk, const ClaContext *context,
                                  const ClaSdkSandbox *sandbox, GError **error)
{
    g_return_val_if_fail(sdk != NULL && context != NULL && sandbox != NULL, NULL);

    g_autofree char *layer = cla_layer_find(error);
    if (!layer)
        return NULL;

    g_autofree char *device = g_strdup_printf("%" G_GINT64_FORMAT "\t%s\t%s", context->namesakes,
                                              context->platform, context->device);
    GStrv environment =
        cla_worker_environment_of_sdk(sdk->environment, cla_sdk_sandbox_vendors(sandbox));

    environment = cla_layer_add(environment, layer);
    environment = g_environ_setenv(environment, CLA_DEVICE_VARIABLE, device, TRUE);
    /* Unasked, OpenCV takes only a GPU, and without one it silently does without OpenCL. */
    if (context->device_type != CLA_DEVICE_GPU)
        environment = g_environ_setenv(environment, "OPENCV_OPENCL_DEVICE", ":ALL:0", FALSE);
    return cla_preload_add(environment, sdk->library);
}
