#include "capture/launch.h"

#include "capture/kernel-file.h"
#include "capture/launch-count.h"
#include "capture/objects.h"
#include "capture/snapshot.h"
#include "capture/text.h"
#include "capture/wait.h"

/* What the program asked for. */
typedef struct {
    bool is_task;
    cl_command_queue queue;
    cl_kernel kernel;
    cl_uint dimensions;
    const size_t *offset;
    const size_t *global;
    const size_t *local;
    cl_uint wait_count;
    const cl_event *wait_list;
} Call;

typedef struct {
    const Call *call;
    const ClaKernel *kernel;
    ClaArgument *arguments;
    char *sdk;
    char *file;
    ClaDigest key;
    ClaSnapshot before;
    int error; /* the errno behind CLA_CAPTURE_UNWRITABLE */
} Launch;

/* What is remembered under a launch's key: it is dealt with, or worth another try. */
static char settled;
static char postponed;

static cl_int enqueue(const Call *call, cl_event *event)
{
    if (call->is_task)
        return cla_next->clEnqueueTask(call->queue, call->kernel, call->wait_count, call->wait_list,
                                       event);
    return cla_next->clEnqueueNDRangeKernel(call->queue, call->kernel, call->dimensions,
                                            call->offset, call->global, call->local,
                                            call->wait_count, call->wait_list, event);
}

static bool runs_anything(const Call *call)
{
    if (call->dimensions < 1 || call->dimensions > 3 || !call->global)
        return false;
    for (cl_uint i = 0; i < call->dimensions; i++)
        if (call->global[i] == 0)
            return false;
    return true;
}

/* Some SDKs take zeros to mean that they may choose. */
static bool has_local_size(const Call *call)
{
    for (cl_uint i = 0; call->local && i < call->dimensions; i++)
        if (call->local[i] == 0)
            return false;
    return call->local != NULL;
}

static void print_sizes(FILE *out, const char *key, const size_t *sizes, cl_uint count)
{
    fprintf(out, "%s:", key);
    for (cl_uint i = 0; i < count; i++)
        fprintf(out, " %zu", sizes ? sizes[i] : 0);
    fputc('\n', out);
}

/* The lines of the [test]. Without @inputs, they leave out what may differ within a configuration:
 * values, contents and the offset. */
static char *format_test(const Launch *launch, const ClaFile *inputs)
{
    const Call *call = launch->call;
    char *text = NULL;
    size_t size = 0;
    FILE *out = cla_gather(&text, &size);

    fprintf(out, "name: %s\nkernel_name: %s\ndimensions: %u\n", launch->kernel->name,
            launch->kernel->name, call->dimensions);
    print_sizes(out, "global_size", call->global, call->dimensions);
    if (has_local_size(call))
        print_sizes(out, "local_size", call->local, call->dimensions);
    if (inputs)
        print_sizes(out, "global_offset", call->offset, call->dimensions);
    for (cl_uint i = 0; i < launch->kernel->count; i++) {
        const ClaArgument *argument = &launch->arguments[i];

        fprintf(out, "arg_in: %u %s", i, argument->form);
        if (inputs && argument->memory)
            fprintf(out, " file %s", inputs++->name);
        for (size_t k = 0; inputs && argument->value && k < argument->value->size; k++)
            fprintf(out, "%s%02x", k == 0 ? " " : "", (unsigned char) argument->value->value[k]);
        fprintf(out, "%s\n", argument->details);
    }
    fclose(out);
    return text;
}

static bool is_plain(const char *name)
{
    for (const char *next = name; *next; next++)
        if ((unsigned char) *next <= ' ' || strchr("#*\\", *next))
            return false;
    return *name != '\0';
}

/* Works out the arguments and the key, and returns what keeps the launch from being replayed. */
static ClaCaptureEvent describe(Launch *launch)
{
    const ClaKernel *kernel = launch->kernel;
    ClaCaptureEvent obstacle =
        cla_arguments_describe(launch->call->kernel, kernel, launch->arguments);
    CLA_AUTOFREE char *configuration = format_test(launch, NULL);

    launch->key =
        cla_digest_add(cla_digest_add(kernel->source->digest, launch->sdk), configuration);
    if (kernel->source->obstacle)
        return kernel->source->obstacle;
    return is_plain(kernel->name) ? obstacle : CLA_CAPTURE_ODD_TEXT;
}

/* Whether it falls to this thread to deal with the launch. */
static bool claim(ClaDigest key)
{
    const void *state = cla_objects_recall(key);

    if (state == &settled || (state == &postponed && cla_wait_may_be_held_up()))
        return false;
    return cla_objects_remember(key, &settled) != &settled;
}

static bool could_fit(const Launch *launch)
{
    size_t size = 0;

    for (cl_uint i = 0; i < launch->kernel->count; i++)
        size += launch->arguments[i].size;
    return size <= cla_folder_budget();
}

static bool is_in_folder(const Launch *launch)
{
    ClaFolder folder;

    /* The capture has ended, so there is nothing to do either. */
    if (!cla_folder_lock(&folder))
        return true;

    bool found = cla_kernel_file_has_test(&folder, launch->file, launch->key.hex);

    cla_folder_unlock(&folder);
    return found;
}

/* Waits for all that the launch would wait for. */
static ClaCaptureEvent catch_up(const Call *call)
{
    cl_event marker = NULL;

    if (cla_next->clEnqueueMarkerWithWaitList(call->queue, call->wait_count, call->wait_list,
                                              &marker) != CL_SUCCESS)
        return CLA_CAPTURE_UNREADABLE;

    ClaCaptureEvent outcome = cla_wait_for_program(marker, call->wait_count, call->wait_list);

    cla_next->clReleaseEvent(marker);
    return outcome == CLA_CAPTURE_FAILED ? CLA_CAPTURE_UNREADABLE : outcome;
}

static ClaCaptureEvent write_inputs(Launch *launch)
{
    CLA_AUTOFREE char *lines = format_test(launch, launch->before.files);
    ClaTestPart test = {launch->key.hex, lines, launch->before.files, launch->before.count};
    ClaFolder folder;

    if (!cla_folder_lock(&folder))
        return CLA_CAPTURE_UNWRITABLE;

    ClaCaptureEvent outcome =
        cla_kernel_file_add_test(&folder, launch->file, launch->kernel->source, launch->sdk, &test);

    launch->error = folder.error;
    cla_folder_unlock(&folder);
    return outcome;
}

static ClaCaptureEvent keep_inputs(Launch *launch)
{
    if (is_in_folder(launch))
        return CLA_CAPTURE_KEPT_BEFORE;
    if (!could_fit(launch))
        return CLA_CAPTURE_OVER_BUDGET;

    ClaCaptureEvent outcome = catch_up(launch->call);

    if (!outcome)
        outcome = cla_snapshot_take(&launch->before, launch->call->queue, launch->arguments,
                                    launch->kernel->count);
    if (!outcome)
        outcome = write_inputs(launch);
    cla_snapshot_drop_contents(&launch->before);
    return outcome ? outcome : CLA_CAPTURE_KEPT;
}

static bool write_outputs(const Launch *launch, const ClaSnapshot *after)
{
    CLA_AUTOFREE char *lines = NULL;
    size_t size = 0;
    FILE *out = cla_gather(&lines, &size);
    ClaFolder folder;

    for (cl_uint i = 0, place = 0; place < launch->before.count; i++) {
        if (!launch->arguments[i].memory)
            continue;
        if (strcmp(after->files[place].name, launch->before.files[place].name) != 0)
            fprintf(out, "arg_seen: %u file %s\n", i, after->files[place].name);
        place++;
    }
    fclose(out);
    if (size == 0)
        return true;
    if (!cla_folder_lock(&folder))
        return false;

    ClaCaptureEvent outcome = cla_kernel_file_extend_test(
        &folder, launch->file, &(ClaTestPart){launch->key.hex, lines, after->files, after->count});

    cla_folder_unlock(&folder);
    return outcome == CLA_CAPTURE_OK;
}

static ClaCaptureEvent keep_outputs(const Launch *launch, cl_event event)
{
    ClaCaptureEvent outcome = cla_wait_for(event);
    ClaSnapshot after;

    if (outcome)
        return outcome == CLA_CAPTURE_FAILED ? outcome : CLA_CAPTURE_NO_OUTPUTS;
    outcome =
        cla_snapshot_take(&after, launch->call->queue, launch->arguments, launch->kernel->count);

    bool kept = !outcome && write_outputs(launch, &after);

    cla_snapshot_clear(&after);
    return kept ? CLA_CAPTURE_FINISHED : CLA_CAPTURE_NO_OUTPUTS;
}

static void note(const Launch *launch, ClaCaptureEvent event)
{
    CLA_AUTOFREE char *error = cla_format("%d", launch->error);

    cla_folder_note(event, launch->key.hex, launch->kernel->name,
                    event == CLA_CAPTURE_UNWRITABLE ? error : launch->file);
}

static cl_int record(Launch *launch, ClaCaptureEvent obstacle, cl_event *event_out)
{
    ClaCaptureEvent outcome = obstacle ? obstacle : keep_inputs(launch);

    note(launch, outcome);
    if (outcome == CLA_CAPTURE_HELD_UP)
        cla_objects_remember(launch->key, &postponed);
    if (outcome != CLA_CAPTURE_KEPT)
        return enqueue(launch->call, event_out);
    cla_launch_count_start(launch->key, launch->file);

    cl_event own_event = NULL;
    cl_event *event = event_out ? event_out : &own_event;
    cl_int status = enqueue(launch->call, event);

    note(launch, status == CL_SUCCESS ? keep_outputs(launch, *event) : CLA_CAPTURE_FAILED);
    if (status == CL_SUCCESS && own_event)
        cla_next->clReleaseEvent(own_event);
    return status;
}

static cl_int intercept(const Call *call, cl_event *event)
{
    const ClaKernel *kernel = cla_kernel_find(call->kernel);
    cl_device_id device = NULL;

    if (!kernel || !runs_anything(call) ||
        cla_next->clGetCommandQueueInfo(call->queue, CL_QUEUE_DEVICE, sizeof device, &device,
                                        NULL) != CL_SUCCESS)
        return enqueue(call, event);

    CLA_AUTOFREE ClaArgument *arguments = cla_allocate(kernel->count, sizeof *arguments);
    CLA_AUTOFREE char *sdk = cla_next_name_sdk(device);
    Launch launch = {.call = call, .kernel = kernel, .arguments = arguments, .sdk = sdk};
    ClaCaptureEvent obstacle = describe(&launch);

    cla_launch_count_add(launch.key);
    if (!claim(launch.key))
        return enqueue(call, event);
    launch.file = cla_kernel_file_name(kernel->source, sdk);

    cl_int status = record(&launch, obstacle, event);

    cla_snapshot_clear(&launch.before);
    free(launch.file);
    return status;
}

static cl_int enqueue_range(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                            const size_t *offset, const size_t *global, const size_t *local,
                            cl_uint wait_count, const cl_event *wait_list, cl_event *event)
{
    return intercept(
        &(Call){false, queue, kernel, dimensions, offset, global, local, wait_count, wait_list},
        event);
}

static cl_int enqueue_task(cl_command_queue queue, cl_kernel kernel, cl_uint wait_count,
                           const cl_event *wait_list, cl_event *event)
{
    const size_t one = 1;

    return intercept(&(Call){true, queue, kernel, 1, NULL, &one, &one, wait_count, wait_list},
                     event);
}

void cla_launch_hook(cl_icd_dispatch *dispatch)
{
    dispatch->clEnqueueNDRangeKernel = enqueue_range;
    dispatch->clEnqueueTask = enqueue_task;
}
