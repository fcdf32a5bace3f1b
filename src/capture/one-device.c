#include "capture/one-device.h"

#include "capture/journal.h"
#include "capture/text.h"

#include <CL/cl_ext.h>
#include <pthread.h>

#define MAX_PLATFORMS 64
#define MAX_DEVICES 256
#define MAX_NAME 4096

typedef void(CL_CALLBACK *Notify)(const char *, const void *, size_t, void *);

static struct {
    long namesakes;
    char *platform_name;
    char *device_name;
    cl_platform_id platform; /* these two are NULL if it is not there */
    cl_device_id device;
} chosen;

static const char *skip_marks(const char *text)
{
    return text + strcspn(text, "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz");
}

/* Clarena has cleaned the name that it passes on, which leaves its letters and digits alone. */
static bool is_same_name(const char *a, const char *b)
{
    while (*(a = skip_marks(a)) == *(b = skip_marks(b)))
        if (!*a++ || !*b++)
            return true;
    return false;
}

static bool has(cl_device_id device, cl_device_info ability)
{
    cl_bool value = CL_FALSE;

    cla_next->clGetDeviceInfo(device, ability, sizeof value, &value, NULL);
    return value;
}

/* Devices that cannot build or run a kernel are no contexts, and so are not counted. */
static bool is_namesake(cl_device_id device)
{
    char name[MAX_NAME] = "";

    cla_next->clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof name - 1, name, NULL);
    return is_same_name(name, chosen.device_name) && has(device, CL_DEVICE_AVAILABLE) &&
           has(device, CL_DEVICE_COMPILER_AVAILABLE);
}

static cl_uint list_devices(cl_platform_id platform, cl_device_type type, cl_device_id *devices)
{
    cl_uint count = 0;

    if (cla_next->clGetDeviceIDs(platform, type, MAX_DEVICES, devices, &count) != CL_SUCCESS)
        return 0;
    return count < MAX_DEVICES ? count : MAX_DEVICES;
}

static void search_platform(cl_platform_id platform)
{
    cl_device_id devices[MAX_DEVICES];
    char name[MAX_NAME] = "";

    cla_next->clGetPlatformInfo(platform, CL_PLATFORM_NAME, sizeof name - 1, name, NULL);
    if (!is_same_name(name, chosen.platform_name))
        return;

    cl_uint count = list_devices(platform, CL_DEVICE_TYPE_ALL, devices);
    for (cl_uint i = 0; i < count && !chosen.device; i++) {
        if (is_namesake(devices[i]) && chosen.namesakes-- == 0) {
            chosen.platform = platform;
            chosen.device = devices[i];
        }
    }
}

static void search(void)
{
    cl_platform_id platforms[MAX_PLATFORMS];
    cl_uint count = 0;

    if (cla_next->clGetPlatformIDs(MAX_PLATFORMS, platforms, &count) != CL_SUCCESS)
        return;
    for (cl_uint i = 0; i < count && i < MAX_PLATFORMS && !chosen.device; i++)
        search_platform(platforms[i]);
}

/* The loader answers nothing while it is starting its layers. */
static bool find(void)
{
    static pthread_once_t once = PTHREAD_ONCE_INIT;

    pthread_once(&once, search);
    return chosen.device != NULL;
}

static bool is_of_type(cl_device_type type)
{
    cl_device_id devices[MAX_DEVICES];

    if (!find())
        return false;
    if (type & CL_DEVICE_TYPE_DEFAULT)
        return true;
    for (cl_uint i = list_devices(chosen.platform, type, devices); i-- > 0;)
        if (devices[i] == chosen.device)
            return true;
    return false;
}

static cl_int get_platforms(cl_uint room, cl_platform_id *platforms, cl_uint *count)
{
    if (platforms ? room == 0 : !count)
        return CL_INVALID_VALUE;
    if (count)
        *count = find();
    if (!find())
        return CL_PLATFORM_NOT_FOUND_KHR;
    if (platforms)
        *platforms = chosen.platform;
    return CL_SUCCESS;
}

static cl_int get_devices(cl_platform_id platform, cl_device_type type, cl_uint room,
                          cl_device_id *devices, cl_uint *count)
{
    if (devices ? room == 0 : !count)
        return CL_INVALID_VALUE;

    bool found = is_of_type(type) && (!platform || platform == chosen.platform);

    if (count)
        *count = found;
    if (found && devices)
        *devices = chosen.device;
    return found ? CL_SUCCESS : CL_DEVICE_NOT_FOUND;
}

static cl_context create_context_from_type(const cl_context_properties *properties,
                                           cl_device_type type, Notify notify, void *data,
                                           cl_int *error)
{
    if (is_of_type(type))
        return cla_next->clCreateContext(properties, 1, &chosen.device, notify, data, error);
    if (error)
        *error = CL_DEVICE_NOT_FOUND;
    return NULL;
}

bool cla_one_device_hook(cl_icd_dispatch *dispatch)
{
    const char *wanted = getenv(CLA_DEVICE_VARIABLE);
    const char *platform = wanted ? strchr(wanted, '\t') : NULL;
    const char *device = platform ? strchr(platform + 1, '\t') : NULL;

    if (!device)
        return false;
    chosen.namesakes = strtol(wanted, NULL, 10);
    chosen.platform_name = cla_copy(platform, device - platform);
    chosen.device_name = cla_copy(device, strlen(device));
    dispatch->clGetPlatformIDs = get_platforms;
    dispatch->clGetDeviceIDs = get_devices;
    dispatch->clCreateContextFromType = create_context_from_type;
    return true;
}
