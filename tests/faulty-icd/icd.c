/* The library's OpenCL face. Every object of the real SDK points at one dispatch table, so patching
 * that table puts these functions in the way of every call. */
#include "icd.h"

#include <dlfcn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

cl_icd_dispatch real;
Scene scene = {.options = ""};

static cl_platform_id platform;
static GHashTable *programs; /* a Scene for each, with its options and origin */

gboolean fails(const char *point, cl_int *status)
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
                         : name == CL_DEVICE_GLOBAL_MEM_SIZE    ? faults_setting("memory")
                                                                : NULL;

    if (name == CL_DEVICE_TYPE && faults_setting("type"))
        return answer(&(cl_device_type){CL_DEVICE_TYPE_GPU}, sizeof(cl_device_type), capacity,
                      value, needed);
    if (name == CL_DEVICE_HOST_UNIFIED_MEMORY && faults_setting("unified"))
        return answer(&(cl_bool){CL_FALSE}, sizeof(cl_bool), capacity, value, needed);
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

void enter_program(cl_program program)
{
    scene.options = describe(program)->options;
    scene.binary = describe(program)->binary;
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

static cl_int get_profiling_info(cl_event event, cl_profiling_info name, size_t capacity,
                                 void *value, size_t *needed)
{
    if (faults_setting("clock"))
        return answer(&(cl_ulong){name & 3}, sizeof(cl_ulong), capacity, value, needed);
    return real.clGetEventProfilingInfo(event, name, capacity, value, needed);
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
    if (mprotect((void *) page, (uintptr_t) (&table->clCreateSubBuffer + 1) - page,
                 PROT_READ | PROT_WRITE) != 0)
        g_error("cannot patch the dispatch table");
    table->clGetPlatformInfo = get_platform_info;
    table->clGetDeviceIDs = get_device_ids;
    table->clGetDeviceInfo = get_device_info;
    table->clCreateContext = create_context;
    table->clCreateProgramWithSource = create_from_source;
    table->clCreateProgramWithBinary = create_from_binary;
    table->clGetProgramInfo = get_program_info;
    table->clBuildProgram = build_program;
    table->clGetEventProfilingInfo = get_profiling_info;
    table->clReleaseContext = release_context;
    patch_buffers(table);
    patch_commands(table);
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
