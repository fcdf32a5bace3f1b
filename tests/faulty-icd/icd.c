/* The library's OpenCL face. Every object of the real SDK points at one dispatch table, so patching
 * that table puts these functions in the way of every call. */
#include "faults.h"

#include <CL/cl_icd.h>
#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static cl_icd_dispatch real;
static cl_platform_id platform;
static Scene scene = {.options = ""};
static gint64 busy_since;    /* the first launch since the last finish, or 0 */
static GHashTable *programs; /* a Scene for each, with its options and origin */

static gboolean fails(const char *point, cl_int *status)
{
    int code = 0;

    if (faults_strike(point, &scene, &code) != FAULT_ERROR)
        return FALSE;
    if (status)
        *status = code;
    return TRUE;
}

static cl_int answer(const void *data, size_t size, size_t capacity, void *value, size_t *needed)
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
    if (name == CL_PLATFORM_NAME)
        return answer("Faulty", sizeof "Faulty", capacity, value, needed);
    return real.clGetPlatformInfo(id, name, capacity, value, needed);
}

static cl_int get_device_ids(cl_platform_id id, cl_device_type type, cl_uint capacity,
                             cl_device_id *devices, cl_uint *count)
{
    cl_int status = CL_SUCCESS;

    return fails("enumerate", &status) ? status
                                       : real.clGetDeviceIDs(id, type, capacity, devices, count);
}

static cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity,
                              void *value, size_t *needed)
{
    const char *text = name == CL_DEVICE_NAME         ? faults_setting("name")
                       : name == CL_DRIVER_VERSION    ? faults_setting("driver")
                       : name == CL_DEVICE_EXTENSIONS ? faults_setting("extensions")
                                                      : NULL;
    const char *number = name == CL_DEVICE_MAX_WORK_GROUP_SIZE  ? faults_setting("work-group")
                         : name == CL_DEVICE_LOCAL_MEM_SIZE     ? faults_setting("local-memory")
                         : name == CL_DEVICE_MAX_MEM_ALLOC_SIZE ? faults_setting("max-allocation")
                                                                : NULL;

    if (name == CL_DEVICE_TYPE && faults_setting("type"))
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), capacity,
                      value, needed);
    if (faults_setting("capability") && (name | 1) == 0x4001)
        return answer(&(cl_uint){name & 1 ? 0 : atoi(faults_setting("capability"))},
                      sizeof(cl_uint), capacity, value, needed);
    if (text)
        return answer(text, strlen(text) + 1, capacity, value, needed);
    if (number)
        return answer(&(cl_ulong){atol(number)}, sizeof(cl_ulong), capacity, value, needed);
    return real.clGetDeviceInfo(device, name, capacity, value, needed);
}

static cl_context create_context(const cl_context_properties *properties, cl_uint count,
                                 const cl_device_id *devices,
                                 void (*notify)(const char *, const void *, size_t, void *),
                                 void *data, cl_int *status)
{
    return fails("context", status)
               ? NULL
               : real.clCreateContext(properties, count, devices, notify, data, status);
}

static Scene *describe(cl_program program)
{
    if (!g_hash_table_contains(programs, program))
        g_hash_table_insert(programs, program, g_new0(Scene, 1));
    return g_hash_table_lookup(programs, program);
}

static cl_program create_from_source(cl_context context, cl_uint count, const char **texts,
                                     const size_t *lengths, cl_int *status)
{
    cl_program program = real.clCreateProgramWithSource(context, count, texts, lengths, status);

    describe(program)->binary = FALSE;
    return program;
}

static cl_program create_from_binary(cl_context context, cl_uint count, const cl_device_id *devices,
                                     const size_t *lengths, const unsigned char **binaries,
                                     cl_int *statuses, cl_int *status)
{
    cl_program program = fails("load-binary", status)
                             ? NULL
                             : real.clCreateProgramWithBinary(context, count, devices, lengths,
                                                              binaries, statuses, status);

    describe(program)->binary = TRUE;
    return program;
}

static cl_int get_program_info(cl_program program, cl_program_info name, size_t capacity,
                               void *value, size_t *needed)
{
    cl_int status = CL_SUCCESS;

    return name == CL_PROGRAM_BINARIES && fails("save-binary", &status)
               ? status
               : real.clGetProgramInfo(program, name, capacity, value, needed);
}

static void enter_program(cl_program program)
{
    scene.options = describe(program)->options;
    scene.binary = describe(program)->binary;
}

static void enter_launch(cl_kernel kernel, cl_uint dimensions, const size_t *global,
                         const size_t *local)
{
    char name[sizeof scene.kernel] = "";
    cl_program program = NULL;

    real.clGetKernelInfo(kernel, CL_KERNEL_PROGRAM, sizeof program, &program, NULL);
    real.clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL);
    enter_program(program);
    if (!g_str_equal(name, scene.kernel))
        g_strlcpy(scene.previous, scene.kernel, sizeof scene.previous);
    g_strlcpy(scene.kernel, name, sizeof scene.kernel);
    scene.items = 1;
    for (size_t i = 0, used = 0; i < dimensions; i++) {
        used += g_snprintf(scene.local + used, sizeof scene.local - used, "%s%zu", i ? "x" : "",
                           local ? local[i] : 0);
        scene.items *= global[i];
    }
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, void (*notify)(cl_program, void *), void *data)
{
    g_autofree char *all = g_strjoin(" ", options, faults_setting("options"), NULL);
    cl_int status = CL_SUCCESS;

    describe(program)->options = g_intern_string(options ? options : "");
    enter_program(program);
    return fails("build", &status)
               ? status
               : real.clBuildProgram(program, count, devices, all, notify, data);
}

static cl_mem create_buffer(cl_context context, cl_mem_flags flags, size_t size, void *host,
                            cl_int *status)
{
    return fails("allocate", status) ? NULL
                                     : real.clCreateBuffer(context, flags, size, host, status);
}

static cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                             const size_t *offset, const size_t *global, const size_t *local,
                             cl_uint waits, const cl_event *wait_list, cl_event *event)
{
    const char *limit = faults_setting("work-group");
    size_t group = 1;
    int code = 0;

    for (cl_uint i = 0; local && i < dimensions; i++)
        group *= local[i];
    if (limit && group > (size_t) atol(limit))
        return CL_INVALID_WORK_GROUP_SIZE;

    busy_since = busy_since ? busy_since : g_get_monotonic_time();
    enter_launch(kernel, dimensions, global, local);
    switch (faults_strike("launch", &scene, &code)) {
    case FAULT_ERROR:
        return code;
    case FAULT_DROP:
        return real.clEnqueueMarkerWithWaitList(queue, waits, wait_list, event);
    default:
        return real.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, waits,
                                           wait_list, event);
    }
}

static cl_int read_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                          size_t size, void *host, cl_uint waits, const cl_event *wait_list,
                          cl_event *event)
{
    int code = 0;
    FaultEffect effect = faults_strike("verify", &scene, &code);

    if (effect == FAULT_ERROR)
        return code;
    code = real.clEnqueueReadBuffer(queue, buffer, blocking || effect, offset, size, host, waits,
                                    wait_list, event);
    /* Eight aligned bytes are a whole element, or two, in every precision. */
    if (effect != FAULT_NONE)
        memset((char *) host + size / 16 * 8, effect == FAULT_NAN ? 0xFF : 0x45, MIN(size, 8));
    return code;
}

static cl_int finish(cl_command_queue queue)
{
    cl_int status = real.clFinish(queue);
    const char *percent = faults_setting("slowdown");
    gint64 now = g_get_monotonic_time();
    gint64 until = percent && busy_since ? now + (now - busy_since) * atoi(percent) / 100 : now;

    while (now < until)
        now = g_get_monotonic_time();
    busy_since = 0;

    fails("finish", &status);
    return status;
}

static cl_int get_profiling_info(cl_event event, cl_profiling_info name, size_t capacity,
                                 void *value, size_t *needed)
{
    if (faults_setting("clock"))
        return answer(&(cl_ulong){name & 3}, sizeof(cl_ulong), capacity, value, needed);
    return real.clGetEventProfilingInfo(event, name, capacity, value, needed);
}

static cl_int release_buffer(cl_mem buffer)
{
    cl_int status = CL_SUCCESS;

    return fails("release-buffer", &status) ? status : real.clReleaseMemObject(buffer);
}

static cl_int release_context(cl_context context)
{
    cl_int status = CL_SUCCESS;

    return fails("release", &status) ? status : real.clReleaseContext(context);
}

static void patch(cl_icd_dispatch *table)
{
    uintptr_t page = (uintptr_t) table & ~((uintptr_t) getpagesize() - 1);

    real = *table;
    if (mprotect((void *) page, (uintptr_t) (&table->clEnqueueNDRangeKernel + 1) - page,
                 PROT_READ | PROT_WRITE) != 0)
        g_error("cannot patch the dispatch table");
    table->clGetPlatformInfo = get_platform_info;
    table->clGetDeviceIDs = get_device_ids;
    table->clGetDeviceInfo = get_device_info;
    table->clCreateContext = create_context;
    table->clCreateProgramWithSource = create_from_source;
    table->clCreateProgramWithBinary = create_from_binary;
    table->clGetProgramInfo = get_program_info;
    table->clFinish = finish;
    table->clBuildProgram = build_program;
    table->clCreateBuffer = create_buffer;
    table->clEnqueueNDRangeKernel = enqueue_kernel;
    table->clEnqueueReadBuffer = read_buffer;
    table->clGetEventProfilingInfo = get_profiling_info;
    table->clReleaseMemObject = release_buffer;
    table->clReleaseContext = release_context;
}

__attribute__((constructor)) static void load(void)
{
    Dl_info self;

    dladdr(&real, &self);
    g_autofree char *path = g_strconcat(self.dli_fname, ".faults", NULL);
    void *library = dlopen(faults_load(path), RTLD_NOW | RTLD_LOCAL);
    if (!library)
        g_error("%s", dlerror());
    programs = g_hash_table_new(NULL, NULL);
    if (faults_setting("cache"))
        g_setenv("POCL_CACHE_DIR", faults_setting("cache"), TRUE);
    fails("load", NULL);

    cl_api_clGetExtensionFunctionAddress lookup = dlsym(library, "clGetExtensionFunctionAddress");
    clIcdGetPlatformIDsKHR_fn get_platforms = lookup("clIcdGetPlatformIDsKHR");
    get_platforms(1, &platform, NULL);
    patch(*(cl_icd_dispatch **) platform);
}

cl_int clIcdGetPlatformIDsKHR(cl_uint num_entries, cl_platform_id *platforms,
                              cl_uint *num_platforms)
{
    if (platforms && num_entries > 0)
        platforms[0] = platform;
    if (num_platforms)
        *num_platforms = 1;
    return CL_SUCCESS;
}

void *clGetExtensionFunctionAddress(const char *name)
{
    if (g_str_equal(name, "clIcdGetPlatformIDsKHR"))
        return clIcdGetPlatformIDsKHR;
    return g_str_equal(name, "clGetPlatformInfo") ? get_platform_info : NULL;
}

__attribute__((destructor)) static void unload(void)
{
    fails("unload", NULL);
}
