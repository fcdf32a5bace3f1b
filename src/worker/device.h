/* What an SDK says of one device. */
#pragma once

#include "model/system.h"

#include <CL/cl.h>

typedef struct {
    cl_platform_id platform;
    cl_device_id id;
    ClaContext *info; /* without the ids and labels, which the engine gives */
    char **extensions;
    char **platform_extensions;
    guint language_version; /* of OpenCL C: 12 for 1.2 */
    guint capability;       /* NVIDIA's compute capability: 90 for 9.0; or 0 */
    gboolean embedded;      /* it has the embedded profile, with its lower accuracy */
    gboolean denormals;     /* in fp32 */
    gboolean images;
    size_t item_limits[16]; /* of a work-group, in each dimension */
} ClaDevice;

/* NULL for a device that is not available or cannot compile. A query that fails leaves its field
 * empty. */
ClaDevice *cla_device_query(cl_platform_id platform, cl_device_id id);

void cla_device_free(ClaDevice *device);
