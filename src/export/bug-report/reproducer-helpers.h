#ifndef CL_TARGET_OPENCL_VERSION
#define CL_TARGET_OPENCL_VERSION 120
#endif
#include <CL/cl.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define HELPER __attribute__((unused)) static
#define SIZES(...) ((const size_t[]){__VA_ARGS__})
#define CHECK(call) (alarm(patience), check(#call, call))
#define CREATE(object, function, ...)                                                              \
    (alarm(patience), object = function(__VA_ARGS__, &code), check(#function, code))
#define QUIT(status, ...) (fprintf(stderr, __VA_ARGS__), fflush(NULL), _exit(status))

typedef struct {
    cl_mem handle;
    char *host; /* if it is in the host's address space */
    size_t size;
} Buffer;

static unsigned patience; /* the seconds after which a call counts as hung; 0 for ever */
static cl_int code;
static cl_platform_id platform;
static cl_device_id device;
static cl_context context;
static cl_command_queue queue;
static char *results; /* what was read last, and from where */
static size_t results_offset;
static FILE *printed;

HELPER void check(const char *call, cl_int result)
{
    if (result != CL_SUCCESS)
        QUIT(1, "FAIL: %s returned %d\n", call, result);
}

HELPER void *allocate(size_t size)
{
    void *memory = NULL;

    if (posix_memalign(&memory, 4096, size + 8) != 0)
        QUIT(2, "Out of memory\n");
    return memset(memory, 0, size + 8);
}

HELPER char *read_file(const char *name, size_t *size)
{
    FILE *file = fopen(name, "rb");

    if (!file || fseek(file, 0, SEEK_END) != 0)
        QUIT(2, "Cannot read %s; run this in its own folder\n", name);
    *size = ftell(file);
    rewind(file);

    char *contents = allocate(*size);
    *size = fread(contents, 1, *size, file);
    fclose(file);
    return contents;
}

/* Takes the device of these names; failing that, the only one there is. */
HELPER void open_device(const char *platform_name, const char *device_name)
{
    cl_platform_id platforms[16];
    cl_uint platform_count = 0, seen = 0, found = 0;

    alarm(patience);
    clGetPlatformIDs(16, platforms, &platform_count);
    for (cl_uint i = 0; i < platform_count && i < 16 && !found; i++) {
        cl_device_id devices[64];
        cl_uint count = 0;
        char names[2][1024] = {""};

        code = clGetDeviceIDs(platforms[i], CL_DEVICE_TYPE_ALL, 64, devices, &count);
        check("clGetDeviceIDs", code == CL_DEVICE_NOT_FOUND ? CL_SUCCESS : code);
        clGetPlatformInfo(platforms[i], CL_PLATFORM_NAME, sizeof names[0] - 1, names[0], NULL);
        for (cl_uint j = 0; code == CL_SUCCESS && j < count && j < 64 && !found; j++, seen++) {
            platform = platforms[i];
            device = devices[j];
            clGetDeviceInfo(device, CL_DEVICE_NAME, sizeof names[1] - 1, names[1], NULL);
            found = strstr(names[0], platform_name) && strstr(names[1], device_name);
            fprintf(stderr, "Found: %s, %s\n", names[0], names[1]);
        }
    }
    if (!found && seen != 1)
        QUIT(2,
             "%s is absent, and %u other devices are visible. Set OCL_ICD_VENDORS to leave one.\n",
             device_name, seen);

    cl_context_properties properties[] = {CL_CONTEXT_PLATFORM, (cl_context_properties) platform, 0};
    CREATE(context, clCreateContext, properties, 1, &device, NULL, NULL);
    CREATE(queue, clCreateCommandQueue, context, device, 0);
}

/* Returns the result of making the program. */
HELPER cl_int print_log(cl_program program, cl_int result)
{
    static char text[1 << 20];

    clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, sizeof text - 1, text, NULL);
    fputs(text, stderr);
    return result;
}

HELPER cl_int compile(cl_program program, const char *options)
{
    return print_log(program, clBuildProgram(program, 1, &device, options, NULL, NULL));
}

HELPER cl_program load(const char *file)
{
    size_t size;
    const char *source = read_file(file, &size);
    cl_program program;

    CREATE(program, clCreateProgramWithSource, context, 1, &source, NULL);
    return program;
}

HELPER cl_program build(const char *file, const char *options)
{
    cl_program program = load(file);

    check("clBuildProgram", compile(program, options));
    return program;
}

HELPER cl_program build_invalid(const char *file, const char *options)
{
    cl_program program = load(file);

    if (compile(program, options) == CL_SUCCESS)
        QUIT(1, "FAIL: %s built, though it is invalid\n", file);
    return program;
}

HELPER cl_program rebuild_from_binary(cl_program program)
{
    size_t size = 0;

    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));

    const unsigned char *binary = allocate(size);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    CREATE(program, clCreateProgramWithBinary, context, 1, &device, &size, &binary, NULL);
    check("clBuildProgram", compile(program, ""));
    return program;
}

HELPER void inspect_kernel(cl_kernel kernel, int with_arguments)
{
    char text[1024];
    cl_uint count = 0;

    clGetKernelInfo(kernel, CL_KERNEL_NUM_ARGS, sizeof count, &count, NULL);
    for (cl_uint i = 0; with_arguments && i < count; i++) {
        clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_NAME, sizeof text, text, NULL);
        clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_TYPE_NAME, sizeof text, text, NULL);
        clGetKernelArgInfo(kernel, i, CL_KERNEL_ARG_ADDRESS_QUALIFIER, sizeof text, text, NULL);
    }
    CHECK(clReleaseKernel(kernel));
}

HELPER void ask_kernel(cl_program program, const char *name, int with_arguments)
{
    cl_kernel kernel;

    CREATE(kernel, clCreateKernel, program, name);
    inspect_kernel(kernel, with_arguments);
}

HELPER void ask_all_kernels(cl_program program, int with_arguments)
{
    cl_uint count = 0;

    CHECK(clCreateKernelsInProgram(program, 0, NULL, &count));

    cl_kernel *all = allocate(count * sizeof(cl_kernel));
    if (count > 0)
        CHECK(clCreateKernelsInProgram(program, count, all, NULL));
    while (count > 0)
        inspect_kernel(all[--count], with_arguments);
    free(all);
}

/* Some SDKs generate no code until they are asked for the binary, or for the kernels. */
HELPER void finish_build(cl_program program)
{
    size_t size = 0;

    ask_all_kernels(program, 0);
    CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARY_SIZES, sizeof size, &size, NULL));

    unsigned char *binary = allocate(size);
    if (size > 0)
        CHECK(clGetProgramInfo(program, CL_PROGRAM_BINARIES, sizeof binary, &binary, NULL));
    free(binary);
}

HELPER cl_program compile_object(const char *file, const char *options)
{
    cl_program program = load(file);

    check("clCompileProgram", print_log(program, clCompileProgram(program, 1, &device, options, 0,
                                                                  NULL, NULL, NULL, NULL)));
    return program;
}

HELPER cl_program link_objects(cl_program first, cl_program second)
{
    cl_program objects[] = {first, second}, program;

    CREATE(program, clLinkProgram, context, 1, &device, "", 2, objects, NULL, NULL);
    return program;
}

/* Weak, since an ICD loader for OpenCL 1.2 lacks it. */
extern cl_program clCreateProgramWithIL(cl_context, const void *, size_t, cl_int *)
    __attribute__((weak));

HELPER cl_program build_spirv(const char *file, int extension, const char *options)
{
    size_t size;
    const char *module = read_file(file, &size);
    cl_program (*create_with_il)(cl_context, const void *, size_t, cl_int *) =
        clCreateProgramWithIL;
    cl_program program;

    if (extension)
        create_with_il =
            clGetExtensionFunctionAddressForPlatform(platform, "clCreateProgramWithILKHR");
    check("clCreateProgramWithIL", create_with_il ? CL_SUCCESS : CL_INVALID_OPERATION);
    CREATE(program, create_with_il, context, module, size);
    check("clBuildProgram", compile(program, options));
    return program;
}

HELPER void release_buffer(Buffer buffer)
{
    if (buffer.handle && buffer.host) {
        CHECK(clEnqueueUnmapMemObject(queue, buffer.handle, buffer.host, 0, NULL, NULL));
        CHECK(clFinish(queue));
    }
    if (buffer.handle)
        CHECK(clReleaseMemObject(buffer.handle));
}

/* Frees the data. */
HELPER void write_data(Buffer buffer, size_t offset, size_t size, char *data)
{
    if (buffer.host)
        memcpy(buffer.host + offset, data, size);
    else
        CHECK(
            clEnqueueWriteBuffer(queue, buffer.handle, CL_TRUE, offset, size, data, 0, NULL, NULL));
    CHECK(clFinish(queue));
    free(data);
}

/* The guard is so many bytes after the end, which hold 0xA5 and which nothing should touch. */
HELPER Buffer create_buffer(size_t size, int pinned, int on_host, size_t guard)
{
    Buffer buffer = {NULL, on_host && !pinned ? allocate(size + guard) : NULL, size};

    if (!buffer.host)
        CREATE(buffer.handle, clCreateBuffer, context,
               CL_MEM_READ_WRITE | (pinned ? CL_MEM_ALLOC_HOST_PTR : 0), size + guard, NULL);
    if (on_host && pinned)
        CREATE(buffer.host, clEnqueueMapBuffer, queue, buffer.handle, CL_TRUE,
               CL_MAP_READ | CL_MAP_WRITE, 0, size + guard, 0, NULL, NULL);
    if (guard > 0)
        write_data(buffer, size, guard, memset(allocate(guard), 0xA5, guard));
    return buffer;
}

HELPER Buffer create_sub_buffer(Buffer parent, size_t offset, size_t size)
{
    cl_buffer_region region = {offset, size};
    Buffer buffer = {NULL, NULL, size};

    CREATE(buffer.handle, clCreateSubBuffer, parent.handle, CL_MEM_READ_WRITE,
           CL_BUFFER_CREATE_TYPE_REGION, &region);
    return buffer;
}

/* An array's layers are the last side that it has. With no kind, it is RGBA in two dimensions. */
HELPER Buffer create_image(Buffer pixels, size_t width, size_t height, cl_channel_type type,
                           cl_mem_flags flags, size_t depth, cl_channel_order order,
                           cl_mem_object_type kind)
{
    cl_image_format format = {kind ? order : CL_RGBA, type};
    cl_image_desc shape = {kind ? kind : CL_MEM_OBJECT_IMAGE2D, .image_width = width};
    Buffer image = {NULL, NULL, pixels.size};

    if (kind == CL_MEM_OBJECT_IMAGE1D_BUFFER)
        shape.buffer = pixels.handle;
    else if (kind == CL_MEM_OBJECT_IMAGE1D_ARRAY)
        shape.image_array_size = height;
    else if (kind != CL_MEM_OBJECT_IMAGE1D)
        shape.image_height = height;
    if (kind == CL_MEM_OBJECT_IMAGE2D_ARRAY)
        shape.image_array_size = depth;
    if (kind == CL_MEM_OBJECT_IMAGE3D)
        shape.image_depth = depth;
    CREATE(image.handle, clCreateImage, context, flags, &format, &shape, NULL);
    if (!shape.buffer)
        CHECK(clEnqueueWriteImage(queue, image.handle, CL_TRUE, SIZES(0, 0, 0),
                                  SIZES(width, height, depth ? depth : 1), 0, 0, pixels.host, 0,
                                  NULL, NULL));
    return image;
}

HELPER void read_image(Buffer pixels, Buffer image, size_t width, size_t height, size_t depth)
{
    CHECK(clEnqueueReadImage(queue, image.handle, CL_TRUE, SIZES(0, 0, 0),
                             SIZES(width, height, depth ? depth : 1), 0, 0, pixels.host, 0, NULL,
                             NULL));
}

HELPER void write_image(Buffer pixels, Buffer image, size_t width, size_t height, size_t depth)
{
    CHECK(clEnqueueWriteImage(queue, image.handle, CL_TRUE, SIZES(0, 0, 0),
                              SIZES(width, height, depth), 0, 0, pixels.host, 0, NULL, NULL));
}

HELPER void set_sampler(cl_kernel kernel, cl_uint index, cl_bool normalised,
                        cl_addressing_mode addressing, cl_filter_mode filter)
{
    cl_sampler sampler;

    CREATE(sampler, clCreateSampler, context, normalised, addressing, filter);
    CHECK(clSetKernelArg(kernel, index, sizeof(cl_sampler), &sampler));
}

HELPER void write_file(Buffer buffer, size_t offset, const char *file)
{
    size_t size;
    char *data = read_file(file, &size);

    write_data(buffer, offset, size, data);
}

HELPER void fill(Buffer buffer, int byte)
{
    write_data(buffer, 0, buffer.size, memset(allocate(buffer.size), byte, buffer.size));
}

/* Random bytes, or floats or doubles from 0.5 up to 1 in size that have the given fraction bits. */
HELPER void fill_random(Buffer buffer, size_t element, uint64_t seed, uint64_t digits)
{
    char *data = allocate(buffer.size);
    size_t step = element == 1 ? 8 : element;

    for (size_t i = 0; i * step < buffer.size; i++) {
        uint64_t state = ((seed << 48) + i + 1) * 0xA0761D6478BD642F;
        unsigned __int128 product = (unsigned __int128) state * (state ^ 0xE7037ED1A0B428DB);
        union {
            uint64_t bits;
            double wide;
            float narrow;
        } value = {(uint64_t) (product >> 64) ^ (uint64_t) product};

        if (element > 1)
            value.bits = (value.bits & (digits | 1ULL << 63)) | 0x3FEULL << 52;
        if (element == 4)
            value.narrow = (float) value.wide;
        memcpy(data + i * step, &value, step);
    }
    write_data(buffer, 0, buffer.size, data);
}

HELPER void copy_to_device(Buffer to, Buffer from)
{
    CHECK(clEnqueueWriteBuffer(queue, to.handle, CL_FALSE, 0, to.size, from.host, 0, NULL, NULL));
}

HELPER void copy_to_host(Buffer to, Buffer from)
{
    CHECK(clEnqueueReadBuffer(queue, from.handle, CL_FALSE, 0, to.size, to.host, 0, NULL, NULL));
}

HELPER void copy_on_device(Buffer to, Buffer from)
{
    CHECK(clEnqueueCopyBuffer(queue, from.handle, to.handle, 0, 0, to.size, 0, NULL, NULL));
}

HELPER void copy_both_ways(Buffer to_device, Buffer from_host, Buffer to_host, Buffer from_device)
{
    static cl_command_queue second;

    if (!second)
        CREATE(second, clCreateCommandQueue, context, device, 0);
    copy_to_device(to_device, from_host);
    CHECK(clFlush(queue));
    CHECK(clEnqueueReadBuffer(second, from_device.handle, CL_FALSE, 0, to_host.size, to_host.host,
                              0, NULL, NULL));
    CHECK(clFinish(second));
    CHECK(clFinish(queue));
}

HELPER void copy_mapped(Buffer to, Buffer from)
{
    void *mapped;

    CREATE(mapped, clEnqueueMapBuffer, queue, from.handle, CL_TRUE, CL_MAP_READ, 0, to.size, 0,
           NULL, NULL);
    memcpy(to.host, mapped, to.size);
    CHECK(clEnqueueUnmapMemObject(queue, from.handle, mapped, 0, NULL, NULL));
}

/* The numbers are the target's origin, row pitch and slice pitch, the source's, and the region. */
#define COPY_RECTANGLE(to, from, ...) copy_rectangle(to, from, SIZES(__VA_ARGS__))

HELPER void copy_rectangle(Buffer to, Buffer from, const size_t *numbers)
{
    const size_t *target = numbers, *source = numbers + 5, *region = numbers + 10;

    if (from.host)
        CHECK(clEnqueueWriteBufferRect(queue, to.handle, CL_FALSE, target, source, region,
                                       target[3], target[4], source[3], source[4], from.host, 0,
                                       NULL, NULL));
    else if (to.host)
        CHECK(clEnqueueReadBufferRect(queue, from.handle, CL_FALSE, source, target, region,
                                      source[3], source[4], target[3], target[4], to.host, 0, NULL,
                                      NULL));
    else
        CHECK(clEnqueueCopyBufferRect(queue, from.handle, to.handle, source, target, region,
                                      source[3], source[4], target[3], target[4], 0, NULL, NULL));
}

/* So many groups at a time, lest a GPU's watchdog reset it. An argument takes each piece's first.
 */
HELPER void launch_in_pieces(cl_kernel kernel, size_t global, size_t local, cl_uint groups,
                             cl_uint argument)
{
    for (cl_uint first = 0; first * local < global; first += groups) {
        size_t left = global - first * local, items = left < groups * local ? left : groups * local;

        CHECK(clSetKernelArg(kernel, argument, sizeof first, &first));
        CHECK(clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &items, &local, 0, NULL, NULL));
        CHECK(clFlush(queue));
    }
}

HELPER void repeat(void (*operation)(void), int batches, int each)
{
    for (; batches > 0; batches--) {
        for (int i = 0; i < each; i++)
            operation();
        CHECK(clFinish(queue));
    }
}

HELPER void read_results(Buffer buffer, size_t offset, size_t size)
{
    free(results);
    results = allocate(size);
    results_offset = offset;
    if (buffer.host)
        memcpy(results, buffer.host + offset, size);
    else
        CHECK(clEnqueueReadBuffer(queue, buffer.handle, CL_TRUE, offset, size, results, 0, NULL,
                                  NULL));
}

/* The value at this many bytes into the buffer that was read last. */
#define RESULT(type, offset) (*(type *) (results + ((offset) -results_offset)))

HELPER long double from_half(cl_half bits)
{
    int exponent = bits >> 10 & 31, fraction = bits & 1023;
    long double size = exponent ? (1024.0L + fraction) * (1 << (exponent - 1)) : fraction;

    if (exponent == 31)
        size = strtold(fraction ? "nan" : "inf", NULL);
    return (bits >> 15 ? -size : size) / (1 << 24);
}

HELPER void expect(long double value, long double right, long double tolerance)
{
    if (value != right && (value == value || right == right) &&
        !(value - right <= tolerance && right - value <= tolerance))
        QUIT(1, "FAIL: the result is %.20Lg; it should be %.20Lg, within %Lg\n", value, right,
             tolerance);
}

/* A real that must be exact is held by its bits too. */
HELPER void expect_integer(long double value, long double right, long double tolerance)
{
    if (tolerance == 0 && (value == 0 || right == 0) &&
        (value + right == 0x1p15L || value + right == 0x1p31L || value + right == 0x1p63L))
        QUIT(1,
             "FAIL: the result's bits are 0x%llx, not 0x%llx; in a real, that is the sign of 0\n",
             (unsigned long long) value, (unsigned long long) right);
    expect(value, right, tolerance);
}

HELPER void capture_output(void)
{
    if (!(printed = tmpfile()) || dup2(fileno(printed), STDOUT_FILENO) < 0)
        QUIT(2, "Cannot redirect standard output\n");
}

HELPER void expect_output(const char *right)
{
    char text[4096] = "";

    fflush(stdout);
    if (pread(fileno(printed), text, sizeof text - 1, 0) < 0 || strcmp(text, right) != 0)
        QUIT(1, "FAIL: the kernel printed the wrong text.\nIt is\n%s\nand should be\n%s\n", text,
             right);
}

HELPER void give_up(int number)
{
    static const char message[] = "FAIL: an OpenCL call hangs\n";

    _exit(number && write(STDERR_FILENO, message, sizeof message - 1) != 0);
}

/* This program ends only through _exit(), since drivers hang in their destructors. */
HELPER void catch_exit(void)
{
    QUIT(1, "FAIL: the SDK called exit()\n");
}
