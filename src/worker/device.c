#include "worker/device.h"

#include "base/text.h"

#include <CL/cl_ext.h>
#include <math.h>
#include <string.h>

/* cl_ext.h lacks these of cl_nv_device_attribute_query. */
#define PCI_BUS_NV 0x4008
#define PCI_SLOT_NV 0x4009
#define PCI_DOMAIN_NV 0x400A

/* These are from after OpenCL 1.2, which the headers are kept to. */
#define MAX_NUM_SUB_GROUPS 0x105C
#define ATOMIC_MEMORY_CAPABILITIES 0x1063
#define ATOMIC_ORDER_SEQ_CST (1 << 2)
#define ATOMIC_SCOPE_DEVICE (1 << 5)

#define MAX_TEXT 65536

typedef enum {
    PLATFORM_TEXT,
    DEVICE_TEXT,
    UINT,
    ULONG,
    SIZE,
} Kind;

static const struct {
    cl_uint token;
    Kind kind;
    gsize offset;
} properties[] = {
    {CL_PLATFORM_NAME, PLATFORM_TEXT, offsetof(ClaContext, platform)},
    {CL_PLATFORM_VERSION, PLATFORM_TEXT, offsetof(ClaContext, platform_version)},
    {CL_DEVICE_NAME, DEVICE_TEXT, offsetof(ClaContext, device)},
    {CL_DEVICE_VERSION, DEVICE_TEXT, offsetof(ClaContext, device_version)},
    {CL_DEVICE_VENDOR, DEVICE_TEXT, offsetof(ClaContext, vendor)},
    {CL_DRIVER_VERSION, DEVICE_TEXT, offsetof(ClaContext, driver)},
    {CL_DEVICE_MAX_COMPUTE_UNITS, UINT, offsetof(ClaContext, compute_units)},
    {CL_DEVICE_GLOBAL_MEM_SIZE, ULONG, offsetof(ClaContext, memory_bytes)},
    {CL_DEVICE_MAX_MEM_ALLOC_SIZE, ULONG, offsetof(ClaContext, max_allocation_bytes)},
    {CL_DEVICE_LOCAL_MEM_SIZE, ULONG, offsetof(ClaContext, local_memory_bytes)},
    {CL_DEVICE_GLOBAL_MEM_CACHE_SIZE, ULONG, offsetof(ClaContext, cache_bytes)},
    {CL_DEVICE_MAX_WORK_GROUP_SIZE, SIZE, offsetof(ClaContext, max_work_group)},
};

static gboolean ask(const ClaDevice *device, cl_uint token, gpointer value, gsize size)
{
    return clGetDeviceInfo(device->id, token, size, value, NULL) == CL_SUCCESS;
}

static char *ask_text(const ClaDevice *device, cl_uint token, Kind kind)
{
    g_autofree char *text = g_malloc0(MAX_TEXT + 1);

    if (kind == PLATFORM_TEXT)
        clGetPlatformInfo(device->platform, token, MAX_TEXT, text, NULL);
    else
        ask(device, token, text, MAX_TEXT);
    return cla_text_line(text);
}

static gint64 ask_number(const ClaDevice *device, cl_uint token, Kind kind)
{
    cl_uint narrow = 0;
    cl_ulong wide = 0;

    if (kind == UINT || (kind == SIZE && sizeof(size_t) == sizeof narrow))
        return ask(device, token, &narrow, sizeof narrow) ? narrow : 0;
    return ask(device, token, &wide, sizeof wide) ? (gint64) MIN(wide, G_MAXINT64) : 0;
}

static gboolean has(const ClaDevice *device, const char *extension)
{
    return cla_text_listed(device->extensions, extension);
}

static char *format_pci(guint domain, guint bus, guint slot, guint function)
{
    return g_strdup_printf("%04x:%02x:%02x.%x", domain, bus, slot, function);
}

static char *ask_pci(const ClaDevice *device)
{
    cl_device_pci_bus_info_khr info = {0};
    cl_device_topology_amd topology = {0};

    if (has(device, "cl_khr_pci_bus_info") &&
        ask(device, CL_DEVICE_PCI_BUS_INFO_KHR, &info, sizeof info))
        return format_pci(info.pci_domain, info.pci_bus, info.pci_device, info.pci_function);
    if (has(device, "cl_nv_device_attribute_query") &&
        ask(device, PCI_BUS_NV, &info.pci_bus, sizeof info.pci_bus) &&
        ask(device, PCI_SLOT_NV, &info.pci_device, sizeof info.pci_device))
        return format_pci(ask_number(device, PCI_DOMAIN_NV, UINT), info.pci_bus,
                          info.pci_device / 8, info.pci_device % 8);
    if (has(device, "cl_amd_device_attribute_query") &&
        ask(device, CL_DEVICE_TOPOLOGY_AMD, &topology, sizeof topology) &&
        topology.raw.type == CL_DEVICE_TOPOLOGY_TYPE_PCIE_AMD)
        return format_pci(0, (guint8) topology.pcie.bus, topology.pcie.device,
                          topology.pcie.function);
    return g_strdup("");
}

static char *ask_uuid(const ClaDevice *device)
{
    static const guint8 none[CL_UUID_SIZE_KHR];
    guint8 bytes[CL_UUID_SIZE_KHR] = {0};
    GString *text = g_string_new(NULL);

    if (has(device, "cl_khr_device_uuid") && ask(device, CL_DEVICE_UUID_KHR, bytes, sizeof bytes) &&
        memcmp(bytes, none, sizeof bytes) != 0)
        for (guint i = 0; i < sizeof bytes; i++)
            g_string_append_printf(text, "%02x", bytes[i]);
    return g_string_free(text, FALSE);
}

static ClaDeviceType ask_type(const ClaDevice *device)
{
    gint64 bits = ask_number(device, CL_DEVICE_TYPE, ULONG);

    if ((bits & CL_DEVICE_TYPE_CPU) && (bits & CL_DEVICE_TYPE_GPU))
        return CLA_DEVICE_SIMULATOR;
    /* Some versions of Mesa call their software rasteriser a GPU, and so does Zink. */
    if ((bits & CL_DEVICE_TYPE_CPU) || strstr(device->info->device, "llvmpipe"))
        return CLA_DEVICE_CPU;
    return bits & CL_DEVICE_TYPE_GPU ? CLA_DEVICE_GPU : CLA_DEVICE_ACCELERATOR;
}

/* 12 for "OpenCL C 1.2 …". */
static guint ask_version(const ClaDevice *device, cl_uint token)
{
    g_autofree char *text = ask_text(device, token, DEVICE_TEXT);
    const char *digits = text + strcspn(text, "123456789");

    return *digits ? (guint) lround(10 * fmin(g_ascii_strtod(digits, NULL), 99)) : 10;
}

static gsize ask_least_sub_group(const ClaDevice *device)
{
    size_t sizes[16] = {0};

    if (has(device, "cl_intel_required_subgroup_size"))
        ask(device, CL_DEVICE_SUB_GROUP_SIZES_INTEL, sizes, sizeof sizes);
    for (guint i = 1; i < G_N_ELEMENTS(sizes) && sizes[i]; i++)
        sizes[0] = MIN(sizes[0], sizes[i]);
    return sizes[0];
}

static void ask_arithmetic(ClaDevice *device)
{
    gint64 single = ask_number(device, CL_DEVICE_SINGLE_FP_CONFIG, ULONG);
    gboolean has_half = has(device, "cl_khr_fp16");
    gint64 half = has_half ? ask_number(device, CL_DEVICE_HALF_FP_CONFIG, ULONG) : 0;

    device->denormals = (single & CL_FP_DENORM) != 0;
    device->truncates = device->embedded && !(single & CL_FP_ROUND_TO_NEAREST);
    device->infinities = !device->embedded || (single & CL_FP_INF_NAN);
    device->half_denormals = (half & CL_FP_DENORM) != 0;
    device->half_truncates = has_half && !(half & CL_FP_ROUND_TO_NEAREST);
}

static gboolean has_ordered_atomics(const ClaDevice *device)
{
    const gint64 needed = ATOMIC_ORDER_SEQ_CST | ATOMIC_SCOPE_DEVICE;

    if (device->version < 30)
        return device->language_version >= 20;
    return (ask_number(device, ATOMIC_MEMORY_CAPABILITIES, ULONG) & needed) == needed;
}

static void ask_features(ClaDevice *device)
{
    g_autofree char *languages = ask_text(device, CL_DEVICE_IL_VERSION_KHR, DEVICE_TEXT);

    ask_arithmetic(device);
    device->ordered_atomics = has_ordered_atomics(device);
    device->images = ask_number(device, CL_DEVICE_IMAGE_SUPPORT, UINT) != 0;
    device->linker = device->version >= 12 && ask_number(device, CL_DEVICE_LINKER_AVAILABLE, UINT);
    device->spirv = (device->version >= 21 || has(device, "cl_khr_il_program")) &&
                    strstr(languages, "SPIR-V") &&
                    ask_number(device, CL_DEVICE_ADDRESS_BITS, UINT) == 64;
    device->sub_groups = device->version >= 30 && ask_number(device, MAX_NUM_SUB_GROUPS, UINT);
    device->least_sub_group = ask_least_sub_group(device);
    device->alignment = ask_number(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN, UINT) / 8;
}

static void ask_abilities(ClaDevice *device)
{
    g_autofree char *extensions = ask_text(device, CL_DEVICE_EXTENSIONS, DEVICE_TEXT);
    g_autofree char *platform = ask_text(device, CL_PLATFORM_EXTENSIONS, PLATFORM_TEXT);
    g_autofree char *profile = ask_text(device, CL_DEVICE_PROFILE, DEVICE_TEXT);

    device->extensions = g_strsplit(extensions, " ", -1);
    device->platform_extensions = g_strsplit(platform, " ", -1);
    device->version = ask_version(device, CL_DEVICE_VERSION);
    device->language_version = ask_version(device, CL_DEVICE_OPENCL_C_VERSION);
    if (has(device, "cl_nv_device_attribute_query"))
        device->capability = 10 * ask_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV, UINT) +
                             ask_number(device, CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV, UINT);
    device->embedded = g_str_equal(profile, "EMBEDDED_PROFILE");
    ask_features(device);
    if (!ask(device, CL_DEVICE_MAX_WORK_ITEM_SIZES, device->item_limits,
             sizeof device->item_limits))
        memset(device->item_limits, 0xFF, sizeof device->item_limits);
}

static char *ask_chip(const ClaDevice *device)
{
    guint ip = has(device, "cl_intel_device_attribute_query")
                   ? ask_number(device, CL_DEVICE_IP_VERSION_INTEL, UINT)
                   : 0;

    if (device->capability)
        return g_strdup_printf("%u.%u", device->capability / 10, device->capability % 10);
    /* Older drivers pack the two numbers differently. */
    if (ip >= 1 << 22)
        return g_strdup_printf("%u.%u", ip >> 22, ip >> 14 & 0xFF);
    return ip ? g_strdup_printf("%u.%u", ip >> 16, ip >> 8 & 0xFF) : g_strdup("");
}

static void ask_properties(const ClaDevice *device)
{
    ClaContext *info = device->info;

    for (guint i = 0; i < G_N_ELEMENTS(properties); i++) {
        gpointer field = G_STRUCT_MEMBER_P(info, properties[i].offset);
        Kind kind = properties[i].kind;

        if (kind == PLATFORM_TEXT || kind == DEVICE_TEXT)
            cla_text_take(field, ask_text(device, properties[i].token, kind));
        else
            *(gint64 *) field = ask_number(device, properties[i].token, kind);
    }
    /* The benchmarks' work-groups have one dimension, so its limit is theirs too. */
    info->max_work_group = (gint64) MIN((gsize) info->max_work_group, device->item_limits[0]);
    if (has(device, "cl_amd_device_attribute_query"))
        cla_text_take(&info->board, ask_text(device, CL_DEVICE_BOARD_NAME_AMD, DEVICE_TEXT));
    cla_text_take(&info->pci, ask_pci(device));
    cla_text_take(&info->uuid, ask_uuid(device));
    cla_text_take(&info->chip, ask_chip(device));
    info->device_type = ask_type(device);
    info->fp16 = has(device, "cl_khr_fp16");
    info->fp64 = has(device, "cl_khr_fp64");
    info->unified_memory = info->device_type == CLA_DEVICE_CPU ||
                           info->device_type == CLA_DEVICE_SIMULATOR ||
                           ask_number(device, CL_DEVICE_HOST_UNIFIED_MEMORY, UINT);
}

ClaDevice *cla_device_query(cl_platform_id platform, cl_device_id id)
{
    ClaDevice device = {.platform = platform, .id = id};

    if (!ask_number(&device, CL_DEVICE_AVAILABLE, UINT) ||
        !ask_number(&device, CL_DEVICE_COMPILER_AVAILABLE, UINT))
        return NULL;

    ask_abilities(&device);
    device.info = cla_context_new();
    ask_properties(&device);
    return g_memdup2(&device, sizeof device);
}

void cla_device_free(ClaDevice *device)
{
    cla_record_unref(device->info);
    g_strfreev(device->extensions);
    g_strfreev(device->platform_extensions);
    g_free(device);
}
