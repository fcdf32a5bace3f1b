#include "worker/sdk.h"

#include "base/text.h"
#include "worker/backtrace.h"
#include "worker/channel.h"
#include "worker/cl-error.h"
#include "worker/matrix-units.h"

#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <glib/gi18n.h>

#define MAX_PLATFORMS 16
#define MAX_DEVICES 256
#define MAX_VENDOR 1024

/* The ICD loader would pass over a broken library in silence. */
static gboolean load(const char *library, ClaAttempt *outcome)
{
    cla_channel_enter(CLA_STAGE_LOAD);

    void *handle = dlopen(library, RTLD_LAZY | RTLD_LOCAL);
    if (!handle)
        cla_attempt_fail(outcome, CLA_STATUS_UNSUPPORTED, CLA_STAGE_NONE,
                         "The library does not load: %s", dlerror());
    else if (!dlsym(handle, "clGetExtensionFunctionAddress") &&
             !dlsym(handle, "clIcdGetPlatformIDsKHR"))
        cla_attempt_fail(outcome, CLA_STATUS_UNSUPPORTED, CLA_STAGE_NONE,
                         N_("The library is not an OpenCL driver."));
    return outcome->status == CLA_STATUS_OK;
}

static void add_device(GPtrArray *devices, ClaDevice *device)
{
    for (guint i = 0; i < devices->len; i++) {
        const ClaDevice *earlier = devices->pdata[i];

        if (earlier->id == device->id) {
            cla_device_free(device);
            return;
        }
        device->info->twin += cla_context_is_alike(earlier->info, device->info);
        device->info->namesakes += g_str_equal(earlier->info->platform, device->info->platform) &&
                                   g_str_equal(earlier->info->device, device->info->device);
    }
    g_ptr_array_add(devices, device);
}

static void add_platform(GPtrArray *devices, cl_platform_id platform, ClaAttempt *outcome)
{
    cl_device_id ids[MAX_DEVICES];
    cl_uint count = 0;
    cl_int code = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, &count);

    if (code == CL_DEVICE_NOT_FOUND || !cla_cl_error_check(outcome, "clGetDeviceIDs", code))
        return;
    for (guint i = 0; i < MIN(count, MAX_DEVICES); i++) {
        ClaDevice *device = cla_device_query(platform, ids[i]);

        if (!device)
            continue;
        cla_matrix_units_detect(device);
        add_device(devices, device);
    }
}

/* *@count is that of the platforms. */
static GPtrArray *list_devices(const char *library, cl_uint *count, ClaAttempt *outcome)
{
    GPtrArray *devices = g_ptr_array_new_with_free_func((GDestroyNotify) cla_device_free);
    cl_platform_id platforms[MAX_PLATFORMS];

    if (library && !load(library, outcome))
        return devices;
    cla_backtrace_prepare();
    cla_channel_enter(CLA_STAGE_ENUMERATE);

    cl_int code = clGetPlatformIDs(MAX_PLATFORMS, platforms, count);
    if (code == CL_PLATFORM_NOT_FOUND_KHR || !cla_cl_error_check(outcome, "clGetPlatformIDs", code))
        *count = 0;
    for (guint i = 0; i < MIN(*count, MAX_PLATFORMS); i++)
        add_platform(devices, platforms[i], outcome);
    return devices;
}

GPtrArray *cla_sdk_enumerate(const char *library, ClaAttempt *outcome)
{
    cl_uint platforms = 0;
    GPtrArray *devices = list_devices(library, &platforms, outcome);

    if (devices->len == 0 && outcome->status == CLA_STATUS_OK)
        cla_attempt_fail(outcome, CLA_STATUS_UNSUPPORTED, CLA_STAGE_NONE, "%s",
                         platforms ? N_("No devices: it finds no hardware that it supports.")
                                   : N_("No devices: it offers no platform on this machine."));
    return devices;
}

/* Takes @value. */
static void add_property(const ClaDevice *device, const char *name, char *value)
{
    ClaProperty *property = cla_property_new();

    cla_text_set(&property->name, name);
    cla_text_take(&property->value, value);
    g_ptr_array_add(device->info->properties, property);
}

static void describe_place(const ClaDevice *device)
{
    cl_platform_id platforms[MAX_PLATFORMS] = {0};
    cl_device_id ids[MAX_DEVICES] = {0};
    cl_device_id usual = NULL;
    char vendor[MAX_VENDOR + 1] = "";
    guint platform = 0;
    guint index = 0;

    clGetPlatformIDs(MAX_PLATFORMS, platforms, NULL);
    clGetPlatformInfo(device->platform, CL_PLATFORM_VENDOR, MAX_VENDOR, vendor, NULL);
    clGetDeviceIDs(device->platform, CL_DEVICE_TYPE_DEFAULT, 1, &usual, NULL);
    clGetDeviceIDs(device->platform, CL_DEVICE_TYPE_ALL, MAX_DEVICES, ids, NULL);
    while (platform < MAX_PLATFORMS && platforms[platform] != device->platform)
        platform++;
    while (index < MAX_DEVICES && ids[index] != device->id)
        index++;
    add_property(device, "CL_PLATFORM_VENDOR", cla_text_line(vendor));
    add_property(device, "platform_index", g_strdup_printf("%u", platform));
    add_property(device, "device_index", g_strdup_printf("%u", index));
    add_property(device, "is_default", g_strdup(usual == device->id ? "yes" : ""));
}

GPtrArray *cla_sdk_survey(const char *library, ClaAttempt *outcome)
{
    cl_uint platforms = 0;
    GPtrArray *devices = list_devices(*library ? library : NULL, &platforms, outcome);

    for (guint i = 0; i < devices->len; i++)
        describe_place(devices->pdata[i]);
    return devices;
}
