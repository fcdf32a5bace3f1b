#include "benchmarks/kernel/operands.h"

#include "benchmarks/kernel/argument-type.h"
#include "benchmarks/kernel/controls.h"
#include "benchmarks/kernel/parsed-file.h"
#include "formats/kernel/contents.h"
#include "formats/kernel/image-words.h"
#include "formats/kernel/padding.h"
#include "formats/kernel/printed.h"
#include "formats/kernel/traits.h"
#include "formats/kernel/type-words.h"
#include "worker/reservation.h"

GBytes *cla_operands_make_contents(ClaTask *task, const ClaOperands *operands,
                                   const ClaTestArgument *argument)
{
    g_autoptr(GError) error = NULL;
    GBytes *contents =
        cla_task_ok(task) ? cla_contents_make(argument, operands->folder, &error) : NULL;

    if (error)
        cla_task_fault(task, error->message);
    return contents;
}

static const char *source_of(const ClaTask *task)
{
    return cla_parsed_file_get(task->kernel_file)->source;
}

/* Expected values say themselves what every byte should be. */
static GBytes *find_padding(ClaTask *task, const ClaKernelTest *test,
                            const ClaTestArgument *argument, const ClaKernelParameter *parameter)
{
    if (!parameter || argument->kind != CLA_ARGUMENT_BUFFER ||
        cla_kernel_test_find_argument(test->outputs, argument->index))
        return NULL;

    g_autofree char *name = cla_argument_type_name(parameter);
    if (!*name || cla_type_word_parse(name, &(ClaTypeWord){0}, NULL))
        return NULL;

    GBytes *padding = cla_padding_find(source_of(task), name);
    return padding ? cla_task_keep(task, padding, (GDestroyNotify) g_bytes_unref) : NULL;
}

/* @parameter may be NULL. */
static ClaOutput *describe(const ClaTask *task, const ClaTestArgument *argument,
                           const ClaKernelParameter *parameter)
{
    ClaOutput *output = cla_output_new();
    ClaTypeWord type = {argument->scalar, argument->untyped, .lanes = argument->lanes};

    if (argument->kind == CLA_ARGUMENT_IMAGE)
        type.untyped = !cla_image_format_find_scalar(argument->image.format, &type.scalar,
                                                     &output->normalised);
    else if (argument->untyped && parameter)
        cla_argument_type_read(source_of(task), parameter, &type);
    if (cla_test_argument_size(argument) % cla_scalar_size(type.scalar) != 0 || type.untyped)
        type = (ClaTypeWord){CLA_SCALAR_UCHAR, TRUE, .lanes = 1};
    output->index = argument->index;
    output->scalar = type.scalar;
    output->lanes = type.lanes;
    output->untyped = type.untyped;
    output->is_image = argument->kind == CLA_ARGUMENT_IMAGE;
    output->has_tolerance = argument->has_tolerance;
    output->tolerance = (double) argument->tolerance;
    output->in_ulp = argument->in_ulp;
    return output;
}

/* An output starts as the opposite of what is expected, whatever that is. */
static GBytes *invert(GBytes *expected)
{
    gsize size = 0;
    guint8 *bytes = g_bytes_unref_to_data(expected, &size);

    for (gsize i = 0; i < size; i++)
        bytes[i] = ~bytes[i];
    return g_bytes_new_take(bytes, size);
}

static void make_image(ClaTask *task, const ClaKernelTest *test, ClaOperand *operand)
{
    const ClaTestArgument *argument = operand->argument;
    gboolean written = cla_kernel_test_find_argument(test->outputs, argument->index) ||
                       cla_kernel_test_find_argument(test->seen, argument->index);
    cl_mem_flags access = CL_MEM_READ_WRITE;

    if (!cla_image_is_offered(task, &argument->image, access))
        access = written ? CL_MEM_WRITE_ONLY : CL_MEM_READ_ONLY;
    if (!cla_image_is_offered(task, &argument->image, access))
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "The device has no images like argument %u.",
                      argument->index);
    operand->image = cla_image_new_shaped(task, operand->bytes, &argument->image, access);
}

static ClaArgument pass_memory(ClaTask *task, const ClaOperands *operands,
                               const ClaTestArgument *argument, const ClaKernelParameter *parameter)
{
    gsize size = cla_test_argument_size(argument);
    gboolean is_image = argument->kind == CLA_ARGUMENT_IMAGE;
    ClaOperand *operand = cla_task_array(task, ClaOperand, 1);

    cla_reserve(task,
                (ClaNeeds){.device_bytes = size, .host_bytes = 3.0 * size, .largest_count = size});

    GBytes *contents = cla_operands_make_contents(task, operands, argument);
    if (!contents)
        return (ClaArgument){0};
    operand->argument = argument;
    operand->is_input =
        cla_kernel_test_find_argument(operands->test->inputs, argument->index) != NULL;
    operand->output = cla_task_keep(task, describe(task, argument, parameter), cla_record_unref);
    operand->initial =
        cla_task_keep(task,
                      operand->is_input ? cla_controls_nudge(task->job, operand->output, contents)
                                        : invert(contents),
                      (GDestroyNotify) g_bytes_unref);
    operand->padding = find_padding(task, operands->test, argument, parameter);
    operand->bytes = cla_buffer_new(task, CLA_SCALAR_UCHAR, size, is_image ? CLA_BUFFER_HOST : 0);
    operand->original = operand->bytes;
    cla_buffer_write(task, operand->bytes, 0, size, g_bytes_get_data(operand->initial, NULL));
    if (is_image)
        make_image(task, operands->test, operand);
    g_ptr_array_add(operands->memories, operand);
    return CLA_MEMORY(is_image ? operand->image.memory : operand->bytes);
}

static ClaArgument pass_value(ClaTask *task, const ClaOperands *operands,
                              const ClaTestArgument *argument, const ClaKernelParameter *parameter)
{
    GBytes *contents = cla_operands_make_contents(task, operands, argument);

    if (!contents)
        return (ClaArgument){0};
    if (task->job->controls) {
        g_autoptr(ClaOutput) type = describe(task, argument, parameter);

        contents = cla_controls_nudge(task->job, type, contents);
    }
    cla_task_keep(task, contents, (GDestroyNotify) g_bytes_unref);
    return (ClaArgument){.size = cla_test_argument_size(argument),
                         .bytes = g_bytes_get_data(contents, NULL)};
}

static ClaArgument pass_sampler(ClaTask *task, const ClaTestArgument *argument)
{
    ClaSamplerMode *mode = cla_task_array(task, ClaSamplerMode, 1);

    if (!task->abilities->images)
        cla_task_fail(task, CLA_STATUS_UNSUPPORTED, "It needs a device with images.");
    *mode =
        (ClaSamplerMode){argument->normalised != CL_FALSE, argument->addressing, argument->filter};
    if ((task->job->controls & CLA_FREEDOM_BORDERS) && argument->addressing == CL_ADDRESS_NONE)
        mode->addressing = CL_ADDRESS_CLAMP_TO_EDGE;
    return (ClaArgument){.sampler = mode};
}

static gboolean is_local(const ClaTestArgument *argument, const ClaKernelParameter *parameter)
{
    return argument->kind == CLA_ARGUMENT_LOCAL ||
           (argument->fill == CLA_FILL_NULL && parameter &&
            parameter->space == CL_KERNEL_ARG_ADDRESS_LOCAL);
}

static ClaArgument pass(ClaTask *task, const ClaOperands *operands, const ClaTestArgument *argument,
                        const ClaKernelParameter *parameter)
{
    if (is_local(argument, parameter))
        return (ClaArgument){.size = cla_test_argument_size(argument)};
    if (argument->fill == CLA_FILL_NULL)
        return (ClaArgument){.size = sizeof(cl_mem)};
    if (argument->kind == CLA_ARGUMENT_SAME)
        return operands->arguments[argument->same];
    if (argument->kind == CLA_ARGUMENT_SAMPLER)
        return pass_sampler(task, argument);
    if (argument->kind == CLA_ARGUMENT_VALUE)
        return pass_value(task, operands, argument, parameter);
    return pass_memory(task, operands, argument, parameter);
}

static void listen_for_text(ClaTask *task, ClaOperands *operands)
{
    const char *source = source_of(task);
    ClaPrinting printing = cla_traits_find_printing(source);

    if (printing == CLA_PRINTS_NOTHING && !(task->job->controls & CLA_FREEDOM_TRAPS))
        return;
    operands->printed = cla_task_keep(task, cla_printed_describe(source), cla_record_unref);
    operands->printed->in_pieces = printing == CLA_PRINTS_PIECES;
    operands->printout = cla_printout_begin(task);
}

ClaOperands cla_operands_new(ClaTask *task, const ClaKernelTest *test, const char *folder,
                             const ClaSignature *signature)
{
    guint most = test->inputs->len + test->outputs->len;
    ClaOperands operands = {
        test, folder, cla_task_array(task, ClaArgument, most),
        .memories = cla_task_keep(task, g_ptr_array_new(), (GDestroyNotify) g_ptr_array_unref)};
    gint64 local_bytes = 0;

    for (guint i = 0; i < most; i++) {
        const ClaTestArgument *argument = cla_kernel_test_find_argument(test->inputs, i);
        const ClaKernelParameter *parameter =
            signature && i < signature->parameters->len
                ? &g_array_index(signature->parameters, ClaKernelParameter, i)
                : NULL;

        argument = argument ? argument : cla_kernel_test_find_argument(test->outputs, i);
        if (!argument)
            break;
        cla_argument_type_check(task, source_of(task), argument, parameter);
        operands.arguments[operands.count++] = pass(task, &operands, argument, parameter);
        if (is_local(argument, parameter))
            local_bytes += (gint64) cla_test_argument_size(argument);
    }
    if (local_bytes > task->device->local_memory_bytes)
        cla_task_misfit(task, "bytes of local memory", local_bytes,
                        task->device->local_memory_bytes);
    listen_for_text(task, &operands);
    return operands;
}

GBytes *cla_operand_reset_padding(const ClaOperand *operand, GBytes *contents)
{
    if (!contents || !operand->padding)
        return contents;

    gsize size = 0;
    gsize stride = 0;
    gsize most = 0;
    guint8 *bytes = g_bytes_unref_to_data(contents, &size);
    const guint8 *padding = g_bytes_get_data(operand->padding, &stride);
    const guint8 *initial = g_bytes_get_data(operand->initial, &most);

    for (gsize i = 0; i < MIN(size, most); i++)
        bytes[i] = padding[i % stride] ? initial[i] : bytes[i];
    return g_bytes_new_take(bytes, size);
}

GBytes *cla_operand_read(ClaTask *task, const ClaOperand *operand)
{
    if (operand->image.memory)
        cla_image_read(task, &operand->image, operand->bytes);

    const void *bytes = cla_buffer_read(task, operand->bytes, 0, operand->bytes->count);
    return bytes ? cla_operand_reset_padding(operand,
                                             g_bytes_new_static(bytes, operand->bytes->count))
                 : NULL;
}

void cla_operand_restore(ClaTask *task, const ClaOperand *operand)
{
    cla_buffer_rewrite(task, operand->bytes, operand->original,
                       g_bytes_get_data(operand->initial, NULL));
    if (operand->image.memory)
        cla_image_write(task, &operand->image, operand->bytes);
}
