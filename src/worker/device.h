/* What an SDK says of one device. */
#pragma once

#include "model/system.h"

#include <CL/cl.h>

typedef struct {
    const char *instruction; /* as in ClaContext */
    guint generation;        /* as its maker counts them */
    gsize warp;              /* the work-items that carry out one instruction together */
    guint precisions;
} ClaMatrixUnits;

typedef struct {
    cl_platform_id platform;
    cl_device_id id;
    ClaContext *info; /* without the ids and labels, which the engine gives */
    char **extensions;
    char **platform_extensions;
    guint version;          /* of OpenCL: 12 for 1.2 */
    guint language_version; /* of OpenCL C, likewise */
    guint capability;       /* NVIDIA's compute capability: 90 for 9.0; or 0 */
    gboolean embedded;      /* it has the embedded profile, with its lower accuracy */
    gboolean denormals;     /* in fp32 */
    gboolean truncates;     /* it rounds fp32 towards zero, as the embedded profile may */
    gboolean infinities;    /* and NaN, in fp32; the embedded profile may lack them */
    gboolean half_denormals;
    gboolean half_truncates;
    gboolean ordered_atomics; /* C11's are sequentially consistent across the device, if asked */
    gboolean images;
    gboolean linker;
    gboolean spirv;        /* with 64-bit addresses */
    gboolean sub_groups;   /* as a feature of OpenCL 3, whatever the extensions */
    gsize least_sub_group; /* its work-items, where Intel's SDK tells; or 0 */
    ClaMatrixUnits matrix_units;
    gsize alignment;        /* of a sub-buffer, in bytes */
    size_t item_limits[16]; /* of a work-group, in each dimension */
} ClaDevice;

/* NULL for a device that is not available or cannot compile. A query that fails leaves its field
 * empty. */
ClaDevice *cla_device_query(cl_platform_id platform, cl_device_id id);

void cla_device_free(ClaDevice *device);
