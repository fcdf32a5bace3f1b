#include "capture/meter.h"

#include "capture/meter-file.h"
#include "capture/text.h"
#include "capture/wait.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define MAX_NAME 1024
#define LIST(...) __VA_ARGS__
#define EVENTS cl_uint wait_count, const cl_event *wait_list, cl_event *event

typedef void(CL_CALLBACK *Notify)(cl_program, void *);
typedef const size_t *Sides;

/* clang-format off */
/* Each has its parameters between the queue and the events, and their names. */
#define TRANSFERS(X) \
    X(clEnqueueReadBuffer, (cl_mem from, cl_bool blocks, size_t offset, size_t size, void *to), (from, blocks, offset, size, to)) \
    X(clEnqueueWriteBuffer, (cl_mem to, cl_bool blocks, size_t offset, size_t size, const void *from), (to, blocks, offset, size, from)) \
    X(clEnqueueCopyBuffer, (cl_mem from, cl_mem to, size_t from_offset, size_t to_offset, size_t size), (from, to, from_offset, to_offset, size)) \
    X(clEnqueueFillBuffer, (cl_mem to, const void *pattern, size_t pattern_size, size_t offset, size_t size), (to, pattern, pattern_size, offset, size)) \
    X(clEnqueueReadBufferRect, (cl_mem from, cl_bool blocks, Sides a, Sides b, Sides region, size_t a_row, size_t a_slice, size_t b_row, size_t b_slice, void *to), (from, blocks, a, b, region, a_row, a_slice, b_row, b_slice, to)) \
    X(clEnqueueWriteBufferRect, (cl_mem to, cl_bool blocks, Sides a, Sides b, Sides region, size_t a_row, size_t a_slice, size_t b_row, size_t b_slice, const void *from), (to, blocks, a, b, region, a_row, a_slice, b_row, b_slice, from)) \
    X(clEnqueueCopyBufferRect, (cl_mem from, cl_mem to, Sides a, Sides b, Sides region, size_t a_row, size_t a_slice, size_t b_row, size_t b_slice), (from, to, a, b, region, a_row, a_slice, b_row, b_slice)) \
    X(clEnqueueReadImage, (cl_mem from, cl_bool blocks, Sides origin, Sides region, size_t row, size_t slice, void *to), (from, blocks, origin, region, row, slice, to)) \
    X(clEnqueueWriteImage, (cl_mem to, cl_bool blocks, Sides origin, Sides region, size_t row, size_t slice, const void *from), (to, blocks, origin, region, row, slice, from)) \
    X(clEnqueueCopyImage, (cl_mem from, cl_mem to, Sides a, Sides b, Sides region), (from, to, a, b, region)) \
    X(clEnqueueFillImage, (cl_mem to, const void *colour, Sides origin, Sides region), (to, colour, origin, region)) \
    X(clEnqueueCopyImageToBuffer, (cl_mem from, cl_mem to, Sides origin, Sides region, size_t offset), (from, to, origin, region, offset)) \
    X(clEnqueueCopyBufferToImage, (cl_mem from, cl_mem to, size_t offset, Sides origin, Sides region), (from, to, offset, origin, region)) \
    X(clEnqueueUnmapMemObject, (cl_mem memory, void *mapped), (memory, mapped)) \
    X(clEnqueueSVMMemcpy, (cl_bool blocks, void *to, const void *from, size_t size), (blocks, to, from, size))

/* Each returns an object, and ends in a place for the error. */
#define MAKERS(X) \
    X(clCreateProgramWithBinary, cl_program, building, (cl_context context, cl_uint count, const cl_device_id *devices, const size_t *sizes, const unsigned char **binaries, cl_int *statuses), (context, count, devices, sizes, binaries, statuses)) \
    X(clLinkProgram, cl_program, building, (cl_context context, cl_uint count, const cl_device_id *devices, const char *options, cl_uint unit_count, const cl_program *units, Notify notify, void *data), (context, count, devices, options, unit_count, units, notify, data)) \
    X(clCreateKernel, cl_kernel, building, (cl_program program, const char *name), (program, name)) \
    X(clCreateBuffer, cl_mem, transfers, (cl_context context, cl_mem_flags flags, size_t size, void *host), (context, flags, size, host)) \
    X(clCreateImage, cl_mem, transfers, (cl_context context, cl_mem_flags flags, const cl_image_format *format, const cl_image_desc *shape, void *host), (context, flags, format, shape, host)) \
    X(clCreateImage2D, cl_mem, transfers, (cl_context context, cl_mem_flags flags, const cl_image_format *format, size_t width, size_t height, size_t row, void *host), (context, flags, format, width, height, row, host))
/* clang-format on */

/* A call that is under way. */
typedef struct {
    ClaMeterEntry *entry;
    unsigned long long start;
    cl_uint wait_count;
    const cl_event *wait_list;
    cl_event *event; /* to give to the SDK; may be NULL */
    cl_event own_event;
} Call;

static ClaMeterFile *meter;

static unsigned long long now(void)
{
    struct timespec time;

    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec * 1000000000ULL + time.tv_nsec;
}

static Call begin(ClaMeterEntry *entry)
{
    meter->calls++;
    entry->pending++;
    return (Call){entry, .start = now()};
}

static cl_int end(const Call *call, cl_int status)
{
    ClaMeterEntry *entry = call->entry;

    entry->nanoseconds += now() - call->start;
    entry->count += status == CL_SUCCESS;
    entry->failures += status != CL_SUCCESS;
    if (status != CL_SUCCESS && entry->error == CL_SUCCESS)
        entry->error = status;
    entry->pending--;
    return status;
}

static void begin_command(Call *call, ClaMeterEntry *entry, EVENTS)
{
    *call = begin(entry);
    call->wait_count = wait_count;
    call->wait_list = wait_list;
    call->event = event || !meter->waits ? event : &call->own_event;
}

/* Finding out that the program itself holds a command up takes long, so that is done once. */
static cl_int await(const Call *call)
{
    static atomic_bool held_up;
    cl_int status = CL_SUCCESS;

    if (held_up && cla_wait_may_be_held_up())
        return status;

    ClaCaptureEvent outcome = cla_wait_for_program(*call->event, call->wait_count, call->wait_list);

    held_up = outcome == CLA_CAPTURE_HELD_UP;
    if (outcome == CLA_CAPTURE_FAILED)
        cla_next->clGetEventInfo(*call->event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof status,
                                 &status, NULL);
    return status;
}

static cl_int end_command(const Call *call, cl_int status)
{
    end(call, status == CL_SUCCESS && meter->waits ? await(call) : status);
    if (status == CL_SUCCESS && call->own_event)
        cla_next->clReleaseEvent(call->own_event);
    return status;
}

/* In a full table, kernels share entries. */
static ClaMeterEntry *find_kernel(cl_kernel kernel)
{
    char name[MAX_NAME];
    unsigned long long key = 1;

    if (cla_next->clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, sizeof name, name, NULL) !=
        CL_SUCCESS)
        strcpy(name, "?");
    for (const char *next = name; *next; next++)
        key = (key ^ (unsigned char) *next) * 0x100000001b3;
    key |= 1ULL << 63;
    for (unsigned i = 0; i < CLA_METER_KERNELS; i++) {
        ClaMeterEntry *entry = &meter->kernels[(key + i) % CLA_METER_KERNELS];
        unsigned long long owner = 0;

        if (atomic_compare_exchange_strong(&entry->key, &owner, key))
            memcpy(entry->name, name, strnlen(name, sizeof entry->name - 1));
        if (owner == 0 || owner == key)
            return entry;
    }
    return &meter->kernels[key % CLA_METER_KERNELS];
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            Sides offset, Sides global, Sides local, EVENTS)
{
    Call call;

    begin_command(&call, find_kernel(kernel), wait_count, wait_list, event);
    return end_command(&call,
                       cla_next->clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global,
                                                        local, wait_count, wait_list, call.event));
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, EVENTS)
{
    Call call;

    begin_command(&call, find_kernel(kernel), wait_count, wait_list, event);
    return end_command(&call,
                       cla_next->clEnqueueTask(queue, kernel, wait_count, wait_list, call.event));
}

/* NULL if there is none. */
static char *fetch_log(cl_program program, const cl_device_id *devices)
{
    cl_device_id device = devices ? *devices : NULL;
    size_t size = 0;

    if (!device && cla_next->clGetProgramInfo(program, CL_PROGRAM_DEVICES, sizeof(cl_device_id),
                                              &device, NULL) != CL_SUCCESS)
        return NULL;
    cla_next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, 0, NULL, &size);

    char *log = size > 0 ? calloc(size + 1, 1) : NULL;
    if (log)
        cla_next->clGetProgramBuildInfo(program, device, CL_PROGRAM_BUILD_LOG, size, log, NULL);
    return log;
}

static void keep_first_error(cl_program program, const cl_device_id *devices)
{
    CLA_AUTOFREE char *log = fetch_log(program, devices);
    const char *line = log ? strcasestr(log, "error") : NULL;

    if (!line || atomic_exchange(&meter->has_build_error, true))
        return;
    while (line > log && line[-1] != '\n')
        line--;
    snprintf(meter->build_error, sizeof meter->build_error, "%.*s", (int) strcspn(line, "\n"),
             line);
}

/* A callback may have released the program. */
static cl_int end_build(const Call *call, cl_program program, const cl_device_id *devices,
                        Notify notify, cl_int status)
{
    end(call, status);
    if (!notify && (status == CL_BUILD_PROGRAM_FAILURE || status == CL_COMPILE_PROGRAM_FAILURE))
        keep_first_error(program, devices);
    return status;
}

static cl_int build_program(cl_program program, cl_uint count, const cl_device_id *devices,
                            const char *options, Notify notify, void *data)
{
    Call call = begin(&meter->building);

    return end_build(&call, program, devices, notify,
                     cla_next->clBuildProgram(program, count, devices, options, notify, data));
}

static cl_int compile_program(cl_program program, cl_uint count, const cl_device_id *devices,
                              const char *options, cl_uint header_count, const cl_program *headers,
                              const char **names, Notify notify, void *data)
{
    Call call = begin(&meter->building);

    return end_build(&call, program, devices, notify,
                     cla_next->clCompileProgram(program, count, devices, options, header_count,
                                                headers, names, notify, data));
}

static void *map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocks, cl_map_flags flags,
                        size_t offset, size_t size, EVENTS, cl_int *error)
{
    cl_int own_error = CL_SUCCESS;
    Call call;

    error = error ? error : &own_error;
    begin_command(&call, &meter->transfers, wait_count, wait_list, event);

    void *mapped = cla_next->clEnqueueMapBuffer(queue, buffer, blocks, flags, offset, size,
                                                wait_count, wait_list, call.event, error);

    end_command(&call, *error);
    return mapped;
}

static void *map_image(cl_command_queue queue, cl_mem image, cl_bool blocks, cl_map_flags flags,
                       Sides origin, Sides region, size_t *row, size_t *slice, EVENTS,
                       cl_int *error)
{
    cl_int own_error = CL_SUCCESS;
    Call call;

    error = error ? error : &own_error;
    begin_command(&call, &meter->transfers, wait_count, wait_list, event);

    void *mapped = cla_next->clEnqueueMapImage(queue, image, blocks, flags, origin, region, row,
                                               slice, wait_count, wait_list, call.event, error);

    end_command(&call, *error);
    return mapped;
}

#define DEFINE_TRANSFER(function, parameters, names)                                               \
    static cl_int meter_##function(cl_command_queue queue, LIST parameters, EVENTS)                \
    {                                                                                              \
        Call call;                                                                                 \
                                                                                                   \
        begin_command(&call, &meter->transfers, wait_count, wait_list, event);                     \
        return end_command(                                                                        \
            &call, cla_next->function(queue, LIST names, wait_count, wait_list, call.event));      \
    }
TRANSFERS(DEFINE_TRANSFER)

#define DEFINE_MAKER(function, Type, sort, parameters, names)                                      \
    static Type meter_##function(LIST parameters, cl_int *error)                                   \
    {                                                                                              \
        cl_int own_error = CL_SUCCESS;                                                             \
        cl_int *status = error ? error : &own_error;                                               \
        Call call = begin(&meter->sort);                                                           \
        Type made = cla_next->function(LIST names, status);                                        \
                                                                                                   \
        end(&call, *status);                                                                       \
        return made;                                                                               \
    }
MAKERS(DEFINE_MAKER)

static ClaMeterFile *map_file(const char *path)
{
    int fd = path ? open(path, O_RDWR | O_CLOEXEC) : -1;

    if (fd < 0)
        return NULL;

    void *file = mmap(NULL, sizeof(ClaMeterFile), PROT_READ | PROT_WRITE, MAP_SHARED, fd, 0);

    close(fd);
    return file == MAP_FAILED ? NULL : file;
}

#define HOOK(function, ...) dispatch->function = meter_##function;

bool cla_meter_hook(cl_icd_dispatch *dispatch)
{
    meter = map_file(getenv(CLA_METER_VARIABLE));
    if (!meter)
        return false;
    meter->loaded = true;
    TRANSFERS(HOOK)
    MAKERS(HOOK)
    dispatch->clEnqueueNDRangeKernel = enqueue_range;
    dispatch->clEnqueueTask = enqueue_task;
    dispatch->clBuildProgram = build_program;
    dispatch->clCompileProgram = compile_program;
    dispatch->clEnqueueMapBuffer = map_buffer;
    dispatch->clEnqueueMapImage = map_image;
    if (meter->waits)
        cla_wait_hook(dispatch);
    return true;
}
