/* What the platform and its devices say of themselves: by `set` lines, or as a stand-in. */
#include "icd.h"

#include <CL/cl_ext.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MAX_DEVICES 8
#define PCI_BUS_NV 0x4008
#define PCI_SLOT_NV 0x4009

/* These extensions only tell about a device, so they need nothing of the real SDK; or else, what it
 * fails to build for them is no blame to it. */
#define DESCRIPTIVE                                                                                \
    "attribute_query|pci_bus_info|device_uuid|compiler_options|subgroup_size|matrix_multiply"

static GKeyFile *stand_in;
static cl_device_id devices[MAX_DEVICES];

static const struct {
    cl_device_info token;
    const char *key;
    size_t size; /* of a number; 0 for a text */
} plain[] = {
    {CL_DEVICE_NAME, "name", 0},
    {CL_DEVICE_BOARD_NAME_AMD, "board", 0},
    {CL_DEVICE_VENDOR, "vendor", 0},
    {CL_DRIVER_VERSION, "driver", 0},
    {CL_DEVICE_VERSION, "version", 0},
    {CL_DEVICE_OPENCL_C_VERSION, "language", 0},
    {CL_DEVICE_PROFILE, "profile", 0},
    {CL_DEVICE_MAX_COMPUTE_UNITS, "units", sizeof(cl_uint)},
    {CL_DEVICE_MAX_CLOCK_FREQUENCY, "megahertz", sizeof(cl_uint)},
    {CL_DEVICE_HOST_UNIFIED_MEMORY, "unified", sizeof(cl_uint)},
    {CL_DEVICE_IP_VERSION_INTEL, "ip", sizeof(cl_uint)},
    {CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, "capability", sizeof(cl_uint)},
    {CL_DEVICE_WARP_SIZE_NV, "warp", sizeof(cl_uint)},
    {CL_DEVICE_WAVEFRONT_WIDTH_AMD, "warp", sizeof(cl_uint)},
    {CL_DEVICE_KERNEL_EXEC_TIMEOUT_NV, "time-limit", sizeof(cl_uint)},
    {PCI_BUS_NV, "bus", sizeof(cl_uint)},
    {PCI_SLOT_NV, "slot", sizeof(cl_uint)},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, "work-group", sizeof(cl_ulong)},
    {CL_DEVICE_SUB_GROUP_SIZES_INTEL, "sub-group", sizeof(cl_ulong)},
    {CL_DEVICE_LOCAL_MEM_SIZE, "local-memory", sizeof(cl_ulong)},
    {CL_DEVICE_GLOBAL_MEM_SIZE, "memory", sizeof(cl_ulong)},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, "cache-bytes", sizeof(cl_ulong)},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, "max-allocation", sizeof(cl_ulong)},
    /* If there is no such setting, no buffer can be larger than the memory. */
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, "memory", sizeof(cl_ulong)},
};

void identity_load(void)
{
    const char *path = faults_setting("stand-in");

    stand_in = g_key_file_new();
    if (path && !g_key_file_load_from_file(stand_in, path, G_KEY_FILE_NONE, NULL))
        g_error("cannot read %s", path);
    if (g_key_file_has_group(stand_in, "second device"))
        g_setenv("POCL_DEVICES", "pthread basic", TRUE);
}

static const char *look_up(const char *group, const char *key)
{
    g_autofree char *value = g_key_file_get_value(stand_in, group, key, NULL);

    return g_intern_string(value);
}

const char *identity_find(const char *key)
{
    return faults_setting(key) ? faults_setting(key) : look_up("device", key);
}

static const char *find(cl_device_id device, const char *key)
{
    const char *own = device == devices[1] ? look_up("second device", key) : NULL;

    return own ? own : identity_find(key);
}

char *identity_drop_own_options(const char *options)
{
    g_auto(GStrv) parts = g_regex_split_simple("-cl-nv-\\S+", options, 0, 0);

    return g_strjoinv("", parts);
}

cl_int answer(const void *data, size_t size, size_t capacity, void *value, size_t *needed)
{
    if (needed)
        *needed = size;
    if (value && capacity < size)
        return CL_INVALID_VALUE;
    if (value)
        memcpy(value, data, size);
    return CL_SUCCESS;
}

static cl_int get_platform_info(cl_platform_id id, cl_platform_info name, size_t capacity,
                                void *value, size_t *needed)
{
    const char *text = name == CL_PLATFORM_VERSION ? look_up("platform", "version") : NULL;

    if (name == CL_PLATFORM_NAME)
        text =
            faults_setting("platform") ? faults_setting("platform") : look_up("platform", "name");
    if (name == CL_PLATFORM_VENDOR)
        text = look_up("platform", "vendor");
    if (name == CL_PLATFORM_NAME && !text)
        text = "Faulty";
    return text ? answer(text, strlen(text) + 1, capacity, value, needed)
                : real.clGetPlatformInfo(id, name, capacity, value, needed);
}

static gboolean is_gpu(void)
{
    return faults_setting("type") || faults_setting("stand-in");
}

static gboolean is_enabled(cl_device_id device)
{
    const char *driver = find(device, "rusticl-driver");
    g_auto(GStrv) enabled =
        g_strsplit(g_getenv("RUSTICL_ENABLE") ? g_getenv("RUSTICL_ENABLE") : "", ",", -1);

    return !driver || g_strv_contains((const char *const *) enabled, driver);
}

static cl_int get_device_ids(cl_platform_id id, cl_device_type type, cl_uint capacity,
                             cl_device_id *listed, cl_uint *count)
{
    cl_int status = CL_SUCCESS;
    cl_uint all = 0;
    cl_uint enabled = 0;

    if (fails("enumerate", &status))
        return status;
    if (is_gpu())
        type = type & (CL_DEVICE_TYPE_GPU | CL_DEVICE_TYPE_DEFAULT) ? CL_DEVICE_TYPE_ALL
                                                                    : CL_DEVICE_TYPE_ACCELERATOR;
    status = real.clGetDeviceIDs(id, type, MAX_DEVICES, devices, &all);
    for (cl_uint i = 0; status == CL_SUCCESS && i < MIN(all, MAX_DEVICES); i++)
        if (is_enabled(devices[i]) && enabled++ < capacity)
            listed[enabled - 1] = devices[i];
    if (count)
        *count = enabled;
    return status == CL_SUCCESS && enabled == 0 ? CL_DEVICE_NOT_FOUND : status;
}

/* A stand-in claims no feature that the real SDK cannot carry out. */
static void add_extensions(GByteArray *reply, cl_device_id device)
{
    g_auto(GStrv) names = g_strsplit(find(device, "extensions"), " ", -1);
    g_autoptr(GString) text = g_string_new(NULL);
    char own[8192] = "";

    real.clGetDeviceInfo(device, CL_DEVICE_EXTENSIONS, sizeof own - 1, own, NULL);
    for (char **name = names; *name; name++)
        if (faults_setting("extensions") || strstr(own, *name) ||
            g_regex_match_simple(DESCRIPTIVE, *name, 0, 0))
            g_string_append_printf(text, "%s ", *name);
    g_byte_array_append(reply, (const guint8 *) text->str, text->len + 1);
}

#define ADD(reply, ...)                                                                            \
    g_byte_array_append(reply, (const guint8 *) &(__VA_ARGS__), sizeof(__VA_ARGS__))

static void add_address(GByteArray *reply, cl_device_info name, const char *pci)
{
    cl_device_pci_bus_info_khr info = {0};
    cl_device_topology_amd topology = {.raw.type = CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD};

    sscanf(pci, "%x:%x:%x.%x", &info.pci_domain, &info.pci_bus, &info.pci_device,
           &info.pci_function);
    topology.pcie.bus = (cl_char) info.pci_bus;
    topology.pcie.device = (cl_char) info.pci_device;
    topology.pcie.function = (cl_char) info.pci_function;
    if (name == CL_DEVICE_TOPOLOGY_AMD)
        ADD(reply, topology);
    else
        ADD(reply, info);
}

static void add_plain(GByteArray *reply, cl_device_id device, cl_device_info name)
{
    for (guint i = 0; i < G_N_ELEMENTS(plain) && reply->len == 0; i++) {
        const char *text = plain[i].token == name ? find(device, plain[i].key) : NULL;

        if (text && plain[i].size == 0)
            g_byte_array_append(reply, (const guint8 *) text, strlen(text) + 1);
        else if (text && plain[i].size == sizeof(cl_uint))
            ADD(reply, (cl_uint){strtoul(text, NULL, 0)});
        else if (text)
            ADD(reply, (cl_ulong){strtoul(text, NULL, 0)});
    }
}

/* Leaves @reply empty for the real SDK to answer. */
static void describe(GByteArray *reply, cl_device_id device, cl_device_info name)
{
    const char *capability = find(device, "capability");
    const char *uuid = find(device, "uuid");

    if (name == CL_DEVICE_TYPE && is_gpu())
        ADD(reply, (cl_device_type){CL_DEVICE_TYPE_GPU});
    if (name == CL_DEVICE_EXTENSIONS && find(device, "extensions"))
        add_extensions(reply, device);
    if ((name == CL_DEVICE_PCI_BUS_INFO_KHR || name == CL_DEVICE_TOPOLOGY_AMD) &&
        find(device, "pci"))
        add_address(reply, name, find(device, "pci"));
    if (name == CL_DEVICE_TYPE && faults_setting("simulator"))
        ADD(reply, (cl_device_type){CL_DEVICE_TYPE_CPU});
    if (name == CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV && capability)
        ADD(reply, (cl_uint){strchr(capability, '.') ? atoi(strchr(capability, '.') + 1) : 0});
    for (; name == CL_DEVICE_UUID_KHR && uuid && *uuid; uuid += 2)
        ADD(reply, (guint8){g_ascii_xdigit_value(uuid[0]) << 4 | g_ascii_xdigit_value(uuid[1])});
    if (name == CL_DEVICE_SINGLE_FP_CONFIG && g_strcmp0(find(device, "denormals"), "0") == 0)
        ADD(reply, (cl_device_fp_config){CL_FP_ROUND_TO_NEAREST | CL_FP_INF_NAN});
    add_plain(reply, device, name);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity,
                              void *value, size_t *needed)
{
    g_autoptr(GByteArray) reply = g_byte_array_new();

    describe(reply, device, name);
    return reply->len > 0 ? answer(reply->data, reply->len, capacity, value, needed)
                          : real.clGetDeviceInfo(device, name, capacity, value, needed);
}

void patch_identity(cl_icd_dispatch *table)
{
    table->clGetPlatformInfo = get_platform_info;
    table->clGetDeviceIDs = get_device_ids;
    table->clGetDeviceInfo = get_device_info;
}
