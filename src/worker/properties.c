#include "worker/properties.h"

#include "base/text.h"

#define MAX_ANSWER 16384

typedef enum {
    TEXT,
    TRUTH,
    COUNT, /* of any width */
    BYTES,
    SIZES,
    BITS,   /* the detail names them */
    CHOICE, /* likewise */
} Kind;

static const char *const arithmetic[] = {"denormals",     "inf-nan",           "round-to-nearest",
                                         "round-to-zero", "round-to-inf",      "fma",
                                         "soft-float",    "exact-divide-sqrt", NULL};
static const char *const types[] = {"default", "cpu", "gpu", "accelerator", "custom", NULL};
static const char *const caches[] = {"none", "read-only", "read-write", NULL};
static const char *const local_memories[] = {"none", "local", "global", NULL};
static const char *const kernels[] = {"kernel", "native-kernel", NULL};
static const char *const queues[] = {"out-of-order", "profiling", NULL};

#define PROPERTY(name, ...)                                                                        \
    {                                                                                              \
        "CL_DEVICE_" #name, CL_DEVICE_##name, .kind = __VA_ARGS__                                  \
    }

static const struct {
    const char *name;
    cl_uint token;
    Kind kind;
    const char *const *detail;
} properties[] = {
    PROPERTY(OPENCL_C_VERSION, TEXT),
    PROPERTY(PROFILE, TEXT),
    PROPERTY(TYPE, BITS, types),
    PROPERTY(VENDOR_ID, COUNT),
    PROPERTY(MAX_COMPUTE_UNITS, COUNT),
    PROPERTY(MAX_CLOCK_FREQUENCY, COUNT),
    PROPERTY(MAX_WORK_GROUP_SIZE, COUNT),
    PROPERTY(MAX_WORK_ITEM_SIZES, SIZES),
    PROPERTY(GLOBAL_MEM_SIZE, BYTES),
    PROPERTY(MAX_MEM_ALLOC_SIZE, BYTES),
    PROPERTY(GLOBAL_MEM_CACHE_SIZE, BYTES),
    PROPERTY(GLOBAL_MEM_CACHELINE_SIZE, BYTES),
    PROPERTY(GLOBAL_MEM_CACHE_TYPE, CHOICE, caches),
    PROPERTY(LOCAL_MEM_SIZE, BYTES),
    PROPERTY(LOCAL_MEM_TYPE, CHOICE, local_memories),
    PROPERTY(MAX_CONSTANT_BUFFER_SIZE, BYTES),
    PROPERTY(MAX_CONSTANT_ARGS, COUNT),
    PROPERTY(MAX_PARAMETER_SIZE, BYTES),
    PROPERTY(PRINTF_BUFFER_SIZE, BYTES),
    PROPERTY(MEM_BASE_ADDR_ALIGN, COUNT),
    PROPERTY(ADDRESS_BITS, COUNT),
    PROPERTY(HOST_UNIFIED_MEMORY, TRUTH),
    PROPERTY(ERROR_CORRECTION_SUPPORT, TRUTH),
    PROPERTY(ENDIAN_LITTLE, TRUTH),
    PROPERTY(SINGLE_FP_CONFIG, BITS, arithmetic),
    PROPERTY(DOUBLE_FP_CONFIG, BITS, arithmetic),
    PROPERTY(PREFERRED_VECTOR_WIDTH_CHAR, COUNT),
    PROPERTY(PREFERRED_VECTOR_WIDTH_SHORT, COUNT),
    PROPERTY(PREFERRED_VECTOR_WIDTH_INT, COUNT),
    PROPERTY(PREFERRED_VECTOR_WIDTH_LONG, COUNT),
    PROPERTY(PREFERRED_VECTOR_WIDTH_HALF, COUNT),
    PROPERTY(PREFERRED_VECTOR_WIDTH_FLOAT, COUNT),
    PROPERTY(PREFERRED_VECTOR_WIDTH_DOUBLE, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_CHAR, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_SHORT, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_INT, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_LONG, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_HALF, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_FLOAT, COUNT),
    PROPERTY(NATIVE_VECTOR_WIDTH_DOUBLE, COUNT),
    PROPERTY(IMAGE_SUPPORT, TRUTH),
    PROPERTY(IMAGE2D_MAX_WIDTH, COUNT),
    PROPERTY(IMAGE2D_MAX_HEIGHT, COUNT),
    PROPERTY(IMAGE3D_MAX_WIDTH, COUNT),
    PROPERTY(IMAGE3D_MAX_HEIGHT, COUNT),
    PROPERTY(IMAGE3D_MAX_DEPTH, COUNT),
    PROPERTY(MAX_READ_IMAGE_ARGS, COUNT),
    PROPERTY(MAX_WRITE_IMAGE_ARGS, COUNT),
    PROPERTY(MAX_SAMPLERS, COUNT),
    PROPERTY(PROFILING_TIMER_RESOLUTION, COUNT),
    PROPERTY(PARTITION_MAX_SUB_DEVICES, COUNT),
    PROPERTY(EXECUTION_CAPABILITIES, BITS, kernels),
    PROPERTY(QUEUE_PROPERTIES, BITS, queues),
    PROPERTY(LINKER_AVAILABLE, TRUTH),
    PROPERTY(BUILT_IN_KERNELS, TEXT),
};

typedef union {
    char text[MAX_ANSWER + 1];
    size_t sizes[3];
    cl_ulong wide;
    cl_uint narrow;
} Answer;

static char *format_bytes(guint64 bytes)
{
    g_autofree char *rounded = g_format_size_full(bytes, G_FORMAT_SIZE_IEC_UNITS);

    return bytes < 1024 ? g_strdup_printf("%" G_GUINT64_FORMAT, bytes)
                        : g_strdup_printf("%" G_GUINT64_FORMAT " (%s)", bytes, rounded);
}

static char *format_answer(Kind kind, const char *const *names, const Answer *answer, gsize size)
{
    guint64 number = size == sizeof answer->narrow ? answer->narrow : answer->wide;

    if (kind == TEXT)
        return cla_text_line(answer->text);
    if (kind == TRUTH)
        return g_strdup(number ? "CL_TRUE" : "CL_FALSE");
    if (kind == BYTES)
        return format_bytes(number);
    if (kind == SIZES)
        return g_strdup_printf("%zu × %zu × %zu", answer->sizes[0], answer->sizes[1],
                               answer->sizes[2]);
    if (kind == BITS)
        return cla_name_join_bits(names, (guint) number, " ");
    if (kind == CHOICE && number < g_strv_length((char **) names))
        return g_strdup(names[number]);
    return g_strdup_printf("%" G_GUINT64_FORMAT, number);
}

void cla_properties_ask(const ClaDevice *device)
{
    for (guint i = 0; i < G_N_ELEMENTS(properties); i++) {
        ClaProperty *property = cla_property_new();
        Answer answer = {0};
        gsize size = 0;
        cl_int code = clGetDeviceInfo(device->id, properties[i].token, MAX_ANSWER, &answer, &size);

        cla_text_set(&property->name, properties[i].name);
        cla_text_take(&property->value,
                      code == CL_SUCCESS
                          ? format_answer(properties[i].kind, properties[i].detail, &answer, size)
                          : g_strdup_printf("error %d", code));
        g_ptr_array_add(device->info->properties, property);
    }
    for (char **name = device->extensions; *name; name++)
        cla_text_append_once(&device->info->extensions, *name);
}
