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
    const char *prelude = faults_setting("prelude");
    g_autofree char *text = prelude ? g_strjoin("\n", prelude, *texts, NULL) : NULL;
    cl_program program = real.clCreateProgramWithSource(
        context, count, text ? (const char **) &text : texts, text ? NULL : lengths, status);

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
    g_autofree char *known = identity_drop_own_options(options ? options : "");
    g_autofree char *all = g_strjoin(" ", known, faults_setting("options"), NULL);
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
    table->clCreateContext = create_context;
    table->clCreateProgramWithSource = create_from_source;
    table->clCreateProgramWithBinary = create_from_binary;
    table->clGetProgramInfo = get_program_info;
    table->clBuildProgram = build_program;
    table->clGetEventProfilingInfo = get_profiling_info;
    table->clReleaseContext = release_context;
    patch_buffers(table);
    patch_commands(table);
    patch_identity(table);
}

__attribute__((constructor)) static void load(void)
{
    Dl_info self;

    dladdr(&real, &self);
    g_autofree char *path = g_strconcat(self.dli_fname, ".faults", NULL);
    void *library = dlopen(faults_load(path), RTLD_LAZY | RTLD_LOCAL);
    if (!library)
        g_error("%s", dlerror());
    programs = g_hash_table_new(NULL, NULL);
    if (faults_setting("cache"))
        g_setenv("POCL_CACHE_DIR", faults_setting("cache"), TRUE);
    identity_load();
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
    return g_str_equal(name, "clGetPlatformInfo")
               ? (*(cl_icd_dispatch **) platform)->clGetPlatformInfo
               : NULL;
}

__attribute__((destructor)) static void unload(void)
{
    fails("unload", NULL);
}
