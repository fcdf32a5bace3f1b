/* Runs one test of a user's .cl file, or only builds a file that has none. */
#include "base/text.h"
#include "benchmarks/registry.h"
#include "formats/kernel/header.h"

#include <math.h>

typedef struct {
    const ClaKernelTest *test;
    ClaBuffer **buffers; /* by the argument's index */
} Run;

static void require_extensions(ClaTask *task, const char *wanted, char *const *offered)
{
    g_auto(GStrv) names = g_strsplit(wanted ? wanted : "", " ", -1);

    for (char **name = names; *name; name++)
        if (!cla_text_listed(offered, *name))
            cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs the extension %s.", *name);
}

static void require_match(ClaTask *task, const char *pattern, const char *name)
{
    if (pattern && !g_regex_match_simple(pattern, name, 0, 0))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It is only for names that match %s.", pattern);
}

static gboolean is_image(gconstpointer argument, G_GNUC_UNUSED gconstpointer unused)
{
    return ((const ClaTestArgument *) argument)->is_image;
}

static void check_needs(ClaTask *task, const ClaKernelHeader *header, const ClaKernelTest *test)
{
    const ClaDevice *device = task->abilities;

    if (header->least_version > device->language_version)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs OpenCL C %u.%u.",
                      (guint) header->least_version / 10, (guint) header->least_version % 10);
    require_match(task, header->platform_pattern, task->device->platform);
    require_match(task, header->device_pattern, task->device->device);
    require_extensions(task, header->platform_extensions, device->platform_extensions);
    require_extensions(task, header->device_extensions, device->extensions);
    if (test && (g_ptr_array_find_with_equal_func(test->inputs, NULL, is_image, NULL) ||
                 g_ptr_array_find_with_equal_func(test->outputs, NULL, is_image, NULL)))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "Clarena passes no images or samplers.");
    if (header->needs_images && !device->images)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs a device with images.");
}

/* Unless it is told otherwise, a compiler takes the source for its latest OpenCL C 1.x. */
static char *join_options(const ClaTask *task, const ClaKernelHeader *header)
{
    GString *options = g_string_new(header->build_options);
    guint offered = task->abilities->language_version;
    guint version = header->most_version ? MIN(header->most_version, offered) : offered;

    if (!strstr(options->str, "-cl-std") && !strstr(task->job->options, "-cl-std") &&
        (header->least_version >= 20 || (version == 11 && offered > 11)))
        g_string_append_printf(options, " -cl-std=CL%u.%u", version / 10, version % 10);
    return g_string_free(options, FALSE);
}

static ClaArgument pass_buffer(ClaTask *task, const Run *run, const ClaTestArgument *argument,
                               gboolean is_input)
{
    gsize size = cla_test_argument_size(argument);

    if (argument->fill == CLA_FILL_NULL)
        return (ClaArgument){.size = sizeof(cl_mem)};
    if (!cla_reserve(
            task,
            (ClaNeeds){.device_bytes = size, .host_bytes = 2.0 * size, .largest_count = size}))
        return (ClaArgument){0};

    g_autofree guint8 *bytes = cla_test_argument_encode(argument);
    ClaBuffer *buffer = cla_buffer_new(task, CLA_SCALAR_UCHAR, size, 0);

    /* An output starts as the opposite of what is expected, whatever that is. */
    for (gsize i = 0; !is_input && i < size; i++)
        bytes[i] = ~bytes[i];
    cla_buffer_write(task, buffer, 0, size, bytes);
    run->buffers[argument->index] = buffer;
    return CLA_MEMORY(buffer);
}

static void add_step(ClaTask *task, Run *run, ClaProgram program)
{
    const ClaKernelTest *test = run->test;
    guint most = test->inputs->len + test->outputs->len;
    ClaArgument *arguments = cla_task_array(task, ClaArgument, most);
    ClaRange range = {.dimensions = test->dimensions};
    guint count = 0;

    run->buffers = cla_task_array(task, ClaBuffer *, most);
    for (; count < most; count++) {
        const ClaTestArgument *input = cla_kernel_test_find_argument(test->inputs, count);
        const ClaTestArgument *given =
            input ? input : cla_kernel_test_find_argument(test->outputs, count);

        if (!given)
            break;
        if (given->is_buffer)
            arguments[count] = pass_buffer(task, run, given, input != NULL);
        else
            arguments[count] = (ClaArgument){
                .size = cla_test_argument_size(given),
                .bytes = given->fill == CLA_FILL_NULL
                             ? NULL
                             : cla_task_keep(task, cla_test_argument_encode(given), g_free)};
    }
    for (guint i = 0; i < range.dimensions; i++) {
        range.global[i] = test->global[i];
        range.local[i] = test->local[i];
        range.offset[i] = test->offset[i];
    }
    cla_steps_add_range(task, program, test->kernel, cla_steps_settle_range(task, range), arguments,
                        count);
}

static void prepare(ClaTask *task, gpointer state)
{
    Run *run = state;
    g_autofree char *source = cla_text_from_bytes(task->kernel_file->source);
    ClaKernelHeader *header = cla_task_keep(task, cla_kernel_header_parse(source, NULL),
                                            (GDestroyNotify) cla_kernel_header_free);

    if (!header) {
        cla_task_fault(task, "clarena-worker cannot read the kernel’s header.");
        return;
    }
    run->test = task->job->test < header->tests->len ? header->tests->pdata[task->job->test] : NULL;
    check_needs(task, header, run->test);
    if (!cla_task_ok(task))
        return;

    g_autofree char *options = join_options(task, header);
    ClaBuild build = {source, options, .redefined = task->job->parameters};

    if (header->must_not_build) {
        run->test = NULL;
        cla_program_build_invalid(task, &build);
        return;
    }

    ClaProgram program = cla_program_build(task, &build);
    if (run->test && cla_task_ok(task))
        add_step(task, run, program);
}

static void fail_at(ClaTask *task, const ClaTestArgument *argument, gsize index, long double value,
                    long double expected)
{
    long double tolerance = cla_test_argument_tolerance(argument, expected);
    g_autofree char *found = cla_scalar_format(argument->scalar, value);
    g_autofree char *right = cla_scalar_format(argument->scalar, expected);
    g_autofree char *margin = tolerance > 0 ? g_strdup_printf(" ± %.2Lg", tolerance) : g_strdup("");

    cla_buffer_expect(task, cla_test_argument_offset(argument, index), argument->scalar, expected,
                      tolerance);
    cla_task_fail(task, CLA_STATUS_WRONG, "In argument %u, %s[%zu] is %s; it should be %s%s.",
                  argument->index, cla_scalar_names[argument->scalar], index, found, right, margin);
}

static void check_output(ClaTask *task, const Run *run, const ClaTestArgument *argument)
{
    gsize size = cla_test_argument_size(argument);
    g_autofree guint8 *right = cla_test_argument_encode(argument);
    const guint8 *found = cla_buffer_read(task, run->buffers[argument->index], 0, size);

    for (gsize i = 0; i < argument->length * argument->lanes && cla_task_ok(task); i++) {
        gsize offset = cla_test_argument_offset(argument, i);
        long double value = cla_scalar_load(argument->scalar, found + offset);
        long double expected = cla_scalar_load(argument->scalar, right + offset);

        if (value == expected || (isnan(value) && isnan(expected)) ||
            fabsl(value - expected) <= cla_test_argument_tolerance(argument, expected))
            continue;
        if (!run->test->must_fail)
            fail_at(task, argument, i, value, expected);
        return;
    }
    if (run->test->must_fail)
        cla_task_fail(task, CLA_STATUS_WRONG, "Argument %u matches, though it is meant not to.",
                      argument->index);
}

static void verify(ClaTask *task, gpointer state)
{
    const Run *run = state;

    for (guint i = 0; run->test && i < run->test->outputs->len; i++)
        check_output(task, run, run->test->outputs->pdata[i]);
}

const ClaBenchmark cla_kernel = {
    .name = CLA_BENCHMARK_KERNEL,
    .title = N_("Your kernel"),
    .summary = N_("A kernel of your own, launched and judged as its file’s opening comment says."),
    .method = &(const ClaMethod){.state_size = sizeof(Run), .prepare = prepare, .verify = verify},
};
