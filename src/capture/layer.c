/* libclarena-capture.so: a layer of the ICD loader that records or meters a program's launches, and
 * keeps it to one device, as far as its variables ask for each. It is loaded into other people's
 * programs, so it needs only the C library and exports only its entries. */
#include "capture/build.h"
#include "capture/folder.h"
#include "capture/kernel.h"
#include "capture/launch.h"
#include "capture/memory.h"
#include "capture/meter.h"
#include "capture/objects.h"
#include "capture/one-device.h"
#include "capture/program.h"
#include "capture/text.h"
#include "capture/wait.h"

#pragma GCC visibility push(default)
#include <CL/cl_layer.h>

/* Older headers lack it. */
#ifndef CL_LAYER_PROPERTIES_LIST_END
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties);
#endif
#pragma GCC visibility pop

#define ENTRIES (sizeof(cl_icd_dispatch) / sizeof(void *))

cl_int clGetLayerInfo(cl_layer_info param_name, size_t param_value_size, void *param_value,
                      size_t *param_value_size_ret)
{
    const cl_layer_api_version version = CL_LAYER_API_VERSION_100;

    if (param_name != CL_LAYER_API_VERSION || (param_value && param_value_size < sizeof version))
        return CL_INVALID_VALUE;
    if (param_value)
        memcpy(param_value, &version, sizeof version);
    if (param_value_size_ret)
        *param_value_size_ret = sizeof version;
    return CL_SUCCESS;
}

/* ocl-icd cuts the variable itself at its colons, so the program's children would get only the
 * first layer. That is this one, and they would lose the user's. */
static void restore_layers(void)
{
    const char *whole = getenv(CLA_LAYERS_VARIABLE);
    const char *left = getenv("OPENCL_LAYERS");

    if (whole && left && strncmp(whole, left, strlen(left)) == 0 && whole[strlen(left)] == ':')
        setenv("OPENCL_LAYERS", whole, true);
}

static bool hook_recorder(cl_icd_dispatch *dispatch)
{
    if (!cla_folder_set_up())
        return false;
    cla_objects_hook(dispatch);
    cla_memory_hook(dispatch);
    cla_program_hook(dispatch);
    cla_build_hook(dispatch);
    cla_kernel_hook(dispatch);
    cla_wait_hook(dispatch);
    cla_launch_hook(dispatch);
    cla_folder_note(CLA_CAPTURE_LOADED, "", "", "");
    return true;
}

/* The entries do not call each other, since another layer's may have taken their names. */
static cl_int start(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                    cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    static cl_icd_dispatch dispatch; /* the loader fills in what stays NULL */

    /* A second loader in the process gets no layer, since there is only one way on. */
    if (cla_next || !target_dispatch || !num_entries_ret || !layer_dispatch_ret)
        return CL_INVALID_VALUE;
    restore_layers();

    bool has_work = cla_one_device_hook(&dispatch);

    /* The meter and the recorder need the same calls. */
    if (!cla_meter_hook(&dispatch) && !hook_recorder(&dispatch) && !has_work)
        return CL_INVALID_OPERATION;
    cla_next = target_dispatch;
    *num_entries_ret = num_entries < ENTRIES ? num_entries : ENTRIES;
    *layer_dispatch_ret = &dispatch;
    return CL_SUCCESS;
}

cl_int clInitLayer(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                   cl_uint *num_entries_ret, const cl_icd_dispatch **layer_dispatch_ret)
{
    return start(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}

/* Khronos's loader takes no layer without this. Nothing is left to do at the end, so there is no
 * clDeinitLayer(), which is optional. */
cl_int clInitLayerWithProperties(cl_uint num_entries, const cl_icd_dispatch *target_dispatch,
                                 cl_uint *num_entries_ret,
                                 const cl_icd_dispatch **layer_dispatch_ret,
                                 const cl_properties *properties)
{
    if (properties && *properties)
        return CL_INVALID_PROPERTY;
    return start(num_entries, target_dispatch, num_entries_ret, layer_dispatch_ret);
}
