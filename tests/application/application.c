/* application SCENE: somebody's OpenCL program, for `clarena-cli capture` to record. It
 * uses the first device, prints what it computes, and exits with 9 if a call fails. */
#include <CL/cl_ext.h>
#include <dlfcn.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef LOAD_AT_RUN_TIME
#define CL(name) ((__typeof__(&name)) dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), #name))
#else
#define CL(name) name
#endif

#define SET(kernel, index, value) must(CL(clSetKernelArg)(kernel, index, sizeof(value), &(value)))
#define COUNT 64
#define THREADS 4

static const char *const add_source[] = {
    "kernel void add(global int *out, global const int *in, int amount)\n",
    "{ size_t i = get_global_id(0); out[i] = (in ? in[i] : -1) + amount; }\n"};

static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;

static void must(cl_int status)
{
    if (status == CL_SUCCESS)
        return;
    fprintf(stderr, "OpenCL error %d\n", status);
    exit(9);
}

static void open_device(void)
{
    must(CL(clGetPlatformIDs)(1, &platform, NULL));
    must(CL(clGetDeviceIDs)(platform, CL_DEVICE_TYPE_ALL, 1, &device, NULL));
    context = CL(clCreateContext)(NULL, 1, &device, NULL, NULL, NULL);
    queue = CL(clCreateCommandQueue)(context, device, 0, NULL);
}

static cl_program create(const char *source)
{
    return CL(clCreateProgramWithSource)(context, 1, &source, NULL, NULL);
}

static cl_program create_add(void)
{
    const size_t lengths[] = {strlen(add_source[0]), 0};

    return CL(clCreateProgramWithSource)(context, 2, (const char **) add_source, lengths, NULL);
}

static cl_kernel build(cl_program program, const char *options, const char *name)
{
    must(CL(clBuildProgram)(program, 0, NULL, options, NULL, NULL));

    cl_kernel kernel = CL(clCreateKernel)(program, name, NULL);

    must(CL(clReleaseProgram)(program));
    return kernel;
}

/* It holds 0, 1, 2… */
static cl_mem make_buffer(size_t count, cl_mem_flags flags)
{
    cl_int *values = calloc(count, sizeof *values);

    for (size_t i = 0; i < count; i++)
        values[i] = (cl_int) i;

    cl_mem buffer = CL(clCreateBuffer)(context, flags | CL_MEM_COPY_HOST_PTR,
                                       count * sizeof *values, values, NULL);

    free(values);
    return buffer;
}

static cl_mem make_part(cl_mem buffer, size_t first, size_t count)
{
    cl_buffer_region region = {first * sizeof(cl_int), count * sizeof(cl_int)};

    return CL(clCreateSubBuffer)(buffer, 0, CL_BUFFER_CREATE_TYPE_REGION, &region, NULL);
}

static void launch(cl_kernel kernel, size_t items)
{
    must(CL(clEnqueueNDRangeKernel)(queue, kernel, 1, NULL, &items, NULL, 0, NULL, NULL));
}

static void set_add(cl_kernel kernel, cl_mem out, cl_mem in, cl_int amount)
{
    SET(kernel, 0, out);
    SET(kernel, 1, in);
    SET(kernel, 2, amount);
}

static void print(cl_mem buffer)
{
    cl_int values[4];

    must(CL(clEnqueueReadBuffer)(queue, buffer, CL_TRUE, 0, sizeof values, values, 0, NULL, NULL));
    printf("%d %d %d %d\n", values[0], values[1], values[2], values[3]);
}

static void run_add(cl_kernel kernel)
{
    cl_mem out = make_buffer(COUNT, 0);

    set_add(kernel, out, make_buffer(COUNT, 0), 5);
    launch(kernel, COUNT);
    print(out);
}

static void play_repeats(void)
{
    cl_kernel kernel = build(create_add(), "-DUNUSED=1", "add");
    cl_mem out = make_buffer(COUNT, 0);
    cl_mem in = make_buffer(COUNT, 0);

    for (cl_int amount = 1; amount <= 100; amount++) {
        set_add(kernel, out, in, amount);
        launch(kernel, COUNT);
    }
    launch(kernel, COUNT / 2);
    print(out);
}

static void play_arguments(void)
{
    cl_kernel add = build(create_add(), "-cl-kernel-arg-info", "add");
    cl_kernel mix = build(create("typedef struct { int a; float b; } Pair;\n"
                                 "kernel void mix_up(global int *out, local int *shared, Pair pair,"
                                 " ulong big)\n"
                                 "{ shared[get_local_id(0)] = get_global_id(0) + pair.a + big;\n"
                                 "  barrier(CLK_LOCAL_MEM_FENCE);\n"
                                 "  out[get_global_id(0) - 8] = shared[3 - get_local_id(0)]; }"),
                          NULL, "mix_up");
    cl_mem out = make_buffer(COUNT, 0);
    cl_mem whole = make_buffer(4096, 0);
    struct {
        cl_int a;
        cl_float b;
    } pair = {3, 1};
    cl_ulong big = 4096;

    set_add(add, out, out, 1);
    launch(add, 1);
    set_add(add, out, NULL, 9);
    launch(add, 2);
    set_add(add, make_part(whole, 0, 1024), make_part(whole, 1024, 1024), 3);
    launch(add, 3);
    set_add(add, out, make_buffer(COUNT, CL_MEM_HOST_NO_ACCESS), 4);
    launch(add, 4);
    set_add(add, out, whole, 5);
    must(CL(clEnqueueTask)(queue, CL(clCloneKernel)(add, NULL), 0, NULL, NULL));
    print(out);
    SET(mix, 0, out);
    must(CL(clSetKernelArg)(mix, 1, 4 * sizeof(cl_int), NULL));
    SET(mix, 2, pair);
    SET(mix, 3, big);
    must(CL(clEnqueueNDRangeKernel)(queue, mix, 1, &(size_t){8}, &(size_t){8}, &(size_t){4}, 0,
                                    NULL, NULL));
    print(out);
}

static void play_images(void)
{
    cl_kernel kernel = build(
        create("kernel void mirror(read_only image2d_t in, sampler_t sampler,"
               " write_only image2d_t out)\n"
               "{ int2 at = (int2) (get_global_id(0), get_global_id(1));\n"
               "  write_imageui(out, at, read_imageui(in, sampler, (int2) (2 - at.x, at.y))); }"),
        NULL, "mirror");
    const cl_image_format format = {CL_RGBA, CL_UNSIGNED_INT8};
    const cl_image_desc shape = {CL_MEM_OBJECT_IMAGE2D, 3, 2, .image_row_pitch = 16};
    cl_uchar pixels[32];

    for (size_t i = 0; i < sizeof pixels; i++)
        pixels[i] = i;

    cl_mem in = CL(clCreateImage)(context, CL_MEM_COPY_HOST_PTR | CL_MEM_HOST_NO_ACCESS, &format,
                                  &shape, pixels, NULL);
    cl_mem out = CL(clCreateImage)(context, CL_MEM_COPY_HOST_PTR, &format, &shape, pixels, NULL);
    cl_sampler sampler =
        CL(clCreateSampler)(context, CL_FALSE, CL_ADDRESS_CLAMP_TO_EDGE, CL_FILTER_NEAREST, NULL);

    SET(kernel, 0, in);
    SET(kernel, 1, sampler);
    SET(kernel, 2, out);
    must(CL(clEnqueueNDRangeKernel)(queue, kernel, 2, NULL, (size_t[]){3, 2}, NULL, 0, NULL, NULL));
    must(CL(clFinish)(queue));
}

static size_t read_file(const char *path, char *bytes, size_t room)
{
    FILE *file = fopen(path, "rb");

    must(file ? CL_SUCCESS : CL_INVALID_VALUE);

    size_t size = fread(bytes, 1, room, file);

    fclose(file);
    return size;
}

/* The source in kernel.txt, with the options in options.txt. */
static void play_source(void)
{
    static char source[4096];
    static char options[4096];

    read_file("kernel.txt", source, sizeof source - 1);
    read_file("options.txt", options, sizeof options - 1);
    run_add(build(create(source), options, "add"));
}

/* add.spv is a kernel like add_source, from `clang -target spir64 -emit-llvm` and llvm-spirv. */
static void play_spirv(void)
{
    static char module[65536];
    size_t size = read_file("add.spv", module, sizeof module);
    clCreateProgramWithILKHR_fn create_khr =
        CL(clGetExtensionFunctionAddressForPlatform)(platform, "clCreateProgramWithILKHR");

    run_add(build(CL(clCreateProgramWithIL)(context, module, size, NULL), NULL, "add"));
    run_add(build(create_khr(context, module, size, NULL), "-cl-mad-enable", "add"));
}

static cl_kernel link_add(const char *helper)
{
    cl_program header = create("int twice(int value);");
    cl_program units[] = {
        create("#include \"lib/twice.h\"\nstatic int own(int value) { return value; }\n"
               "kernel void add(global int *out, global int *in, int amount)\n"
               "{ out[get_global_id(0)] = own(twice(in[get_global_id(0)])) + amount; }"),
        create(helper)};

    for (int i = 0; i < 2; i++)
        must(CL(clCompileProgram)(units[i], 0, NULL, NULL, 1, &header,
                                  &(const char *){"lib/twice.h"}, NULL, NULL));
    return CL(clCreateKernel)(CL(clLinkProgram)(context, 0, NULL, NULL, 2, units, NULL, NULL, NULL),
                              "add", NULL);
}

static void play_link(void)
{
    run_add(link_add("int twice(int value) { return 2 * value; }"));
    run_add(link_add("static int own(int value) { return 2 * value; }\n"
                     "int twice(int value) { return own(value); }"));
}

/* Keeps a binary in cache.bin, and runs from that. */
static void play_binary(void)
{
    static unsigned char binary[1 << 22];
    unsigned char *pointer = binary;
    size_t size = 0;

    if (access("cache.bin", F_OK) != 0) {
        cl_program program = create_add();
        FILE *file = fopen("cache.bin", "wb");

        must(CL(clBuildProgram)(program, 0, NULL, "-DUNUSED=1", NULL, NULL));
        must(CL(clGetProgramInfo)(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));
        must(CL(clGetProgramInfo)(program, CL_PROGRAM_BINARIES, sizeof pointer, &pointer, NULL));
        must(CL(clReleaseProgram)(program));
        fwrite(binary, 1, size, file);
        fclose(file);
    }
    size = read_file("cache.bin", (char *) binary, sizeof binary);
    run_add(build(CL(clCreateProgramWithBinary)(context, 1, &device, &size,
                                                (const unsigned char **) &pointer, NULL, NULL),
                  NULL, "add"));
}

static void play_obstacles(void)
{
    cl_kernel kernel = build(create_add(), "-DUNUSED=1", "add");
    cl_mem whole = make_buffer(4096, 0);

    set_add(kernel, make_part(whole, 1024, 1024), whole, 1);
    launch(kernel, 1);
    launch(kernel, 2);
    set_add(kernel, whole, make_buffer(1 << 20, 0), 2);
    launch(kernel, 1);
    must(
        CL(clSetKernelArgSVMPointer)(kernel, 0, CL(clSVMAlloc)(context, CL_MEM_READ_WRITE, 64, 0)));
    launch(kernel, 1);
    run_add(kernel);
}

static void play_events(void)
{
    cl_kernel kernel = build(create_add(), "-DUNUSED=1", "add");
    cl_command_queue loose =
        CL(clCreateCommandQueue)(context, device, CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE, NULL);
    cl_event gate = CL(clCreateUserEvent)(context, NULL);
    cl_mem out = make_buffer(COUNT, 0);
    cl_mem in = make_buffer(COUNT, 0);
    cl_event event = NULL;

    set_add(kernel, make_buffer(COUNT, 0), make_buffer(COUNT, 0), 1);
    must(CL(clEnqueueNDRangeKernel)(loose, kernel, 1, NULL, &(size_t){1}, NULL, 1, &gate, NULL));
    set_add(kernel, out, in, 2);
    launch(kernel, 3);
    must(CL(clFinish)(queue));
    must(CL(clEnqueueNDRangeKernel)(loose, kernel, 1, NULL, &(size_t){2}, NULL, 0, NULL, &event));
    must(CL(clWaitForEvents)(1, &event));
    must(CL(clSetUserEventStatus)(gate, CL_COMPLETE));
    must(CL(clEnqueueFillBuffer)(queue, in, &(cl_int){40}, sizeof(cl_int), 0,
                                 COUNT * sizeof(cl_int), 0, NULL, &event));
    must(CL(clEnqueueNDRangeKernel)(loose, kernel, 1, NULL, &(size_t){2}, NULL, 1, &event, NULL));
    must(CL(clFinish)(loose));
    print(out);
}

static void play_crash(void)
{
    cl_kernel kernel = build(create("kernel void stray(global int *out, ulong far)\n"
                                    "{ out[far] = 1; }"),
                             NULL, "stray");
    cl_mem out = make_buffer(COUNT, 0);
    cl_ulong far = (cl_ulong) 1 << 60;

    SET(kernel, 0, out);
    SET(kernel, 1, far);
    launch(kernel, 1);
    must(CL(clFinish)(queue));
}

static void *launch_own_sizes(void *program)
{
    cl_kernel kernel = CL(clCreateKernel)(program, "add", NULL);
    cl_command_queue own = CL(clCreateCommandQueue)(context, device, 0, NULL);

    set_add(kernel, make_buffer(COUNT, 0), make_buffer(COUNT, 0), 1);
    for (size_t items = 1; items <= 16; items++)
        must(CL(clEnqueueNDRangeKernel)(own, kernel, 1, NULL, &items, &(size_t){1}, 0, NULL, NULL));
    must(CL(clFinish)(own));
    return NULL;
}

static void play_threads(void)
{
    cl_program program = create_add();
    pthread_t threads[THREADS];

    must(CL(clBuildProgram)(program, 0, NULL, "-DUNUSED=1", NULL, NULL));
    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, launch_own_sizes, program);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
}

static void play_parent(void)
{
    pid_t child = fork();

    if (child == 0) {
        execlp("printenv", "printenv", "OPENCL_LAYERS", NULL);
        _exit(EXIT_FAILURE);
    }
    waitpid(child, NULL, 0);
}

static void print_device(const char *how, cl_device_id id)
{
    char names[2][256] = {""};
    cl_platform_id owner = NULL;

    must(CL(clGetDeviceInfo)(id, CL_DEVICE_PLATFORM, sizeof owner, &owner, NULL));
    must(CL(clGetPlatformInfo)(owner, CL_PLATFORM_NAME, sizeof *names, names[0], NULL));
    must(CL(clGetDeviceInfo)(id, CL_DEVICE_NAME, sizeof *names, names[1], NULL));
    printf("%s: %s, %s\n", how, names[0], names[1]);
}

static void play_devices(void)
{
    cl_platform_id platforms[COUNT];
    cl_device_id ids[COUNT];
    cl_uint platform_count = 0;
    cl_uint count = 0;

    must(CL(clGetPlatformIDs)(COUNT, platforms, &platform_count));
    for (cl_uint i = 0; i < platform_count; i++) {
        must(CL(clGetDeviceIDs)(platforms[i], CL_DEVICE_TYPE_ALL, COUNT, ids, &count));
        for (cl_uint k = 0; k < count; k++)
            print_device("listed", ids[k]);
    }

    cl_context usual = CL(clCreateContextFromType)(NULL, CL_DEVICE_TYPE_ALL, NULL, NULL, NULL);

    must(CL(clGetContextInfo)(usual, CL_CONTEXT_DEVICES, sizeof ids, ids, NULL));
    print_device("default", ids[0]);
}

int main(int argc, char **argv)
{
    static const struct {
        const char *name;
        void (*play)(void);
    } scenes[] = {
        {"repeats", play_repeats}, {"arguments", play_arguments}, {"images", play_images},
        {"source", play_source},   {"spirv", play_spirv},         {"link", play_link},
        {"binary", play_binary},   {"obstacles", play_obstacles}, {"events", play_events},
        {"crash", play_crash},     {"threads", play_threads},     {"parent", play_parent},
        {"devices", play_devices},
    };

    for (size_t i = 0; argc == 2 && i < sizeof scenes / sizeof *scenes; i++) {
        if (strcmp(argv[1], scenes[i].name) != 0)
            continue;
        open_device();
        scenes[i].play();
        return EXIT_SUCCESS;
    }
    return EXIT_FAILURE;
}
