#include "benchmarks/builtin/launch.h"

#include "benchmarks/builtin/kernel-file.h"
#include "benchmarks/builtin/numbers.h"
#include "worker/call-tracer.h"
#include "worker/image.h"
#include "worker/timing.h"

/* Of the widest vector. */
#define ALIGNMENT 128

/* The buffers of a shared kernel, in the order of its arguments. */
enum {
    TABLE,
    INPUTS,
    CONSTANTS,
    OUTPUTS,
    ARENAS
};

/* A slot on the device. */
typedef struct {
    ClaBuffer *bytes; /* for an image, on the host */
    ClaImage image;
} Memory;

static cl_mem_flags find_access(guint slot)
{
    return slot < CLA_SLOT_OUT ? CL_MEM_READ_ONLY : CL_MEM_WRITE_ONLY;
}

/* The slot that is an image, or -1. */
static int find_image(const ClaOverload *overload)
{
    for (int slot = 0; slot < CLA_SLOTS; slot++)
        if (overload->slots[slot].kind == CLA_SLOT_IMAGE)
            return slot;
    return -1;
}

gboolean cla_launch_is_possible(ClaTask *task, const ClaOverload *overload)
{
    int slot = find_image(overload);

    return slot < 0 || cla_image_is_offered(task, &overload->image, find_access(slot));
}

/* Releases what the last launch made, and starts the record of calls afresh. */
static ClaProgram begin(ClaTask *task, const char *source, const ClaOverload *overload,
                        gboolean once)
{
    if (cla_task_ok(task) && task->buffers->len > 0) {
        cla_steps_release(task, task->attempt);
        cla_buffers_release(task, task->attempt);
    }
    if (cla_task_ok(task))
        cla_trace_begin(task->job->follows, task->job->keeps_inputs);
    return cla_program_build(task, &(ClaBuild){source, overload->options ? overload->options : "",
                                               .group = 1, .once = once});
}

static ClaBuffer *upload(ClaTask *task, const guint8 *bytes, gsize size, guint flags)
{
    ClaBuffer *buffer = cla_buffer_new(task, CLA_SCALAR_UCHAR, MAX(size, 1), flags);

    cla_buffer_write(task, buffer, 0, size, bytes);
    return buffer;
}

static ClaArgument pass_slot(ClaTask *task, const ClaExamples *examples, guint slot, Memory *memory)
{
    gboolean is_image = examples->overload->slots[slot].kind == CLA_SLOT_IMAGE;
    gsize size = cla_examples_size(examples, slot);
    g_autofree guint8 *bytes = g_malloc(size);

    cla_examples_pack(examples, slot, bytes);
    memory->bytes = upload(task, bytes, size, is_image ? CLA_BUFFER_HOST : 0);
    if (!is_image)
        return CLA_MEMORY(memory->bytes);
    memory->image =
        cla_image_new_shaped(task, memory->bytes, &examples->overload->image, find_access(slot));
    return CLA_MEMORY(memory->image.memory);
}

static void read_slot(ClaTask *task, ClaExamples *examples, guint slot, const Memory *memory)
{
    if (memory->image.memory)
        cla_image_read(task, &memory->image, memory->bytes);

    const guint8 *bytes = cla_buffer_read(task, memory->bytes, 0, memory->bytes->count);
    if (bytes)
        cla_examples_unpack(examples, slot, bytes);
}

static void run(ClaTask *task, ClaProgram program, const char *kernel, gsize items,
                const ClaOverload *overload, GArray *arguments)
{
    ClaRange range = {1, .global = {items},
                      .local = {MIN(items, cla_builtin_group(overload->table))}};

    if (overload->sampler)
        g_array_append_vals(arguments, &(ClaArgument){.sampler = overload->sampler}, 1);
    cla_steps_add_range(task, program, kernel, range, (const ClaArgument *) arguments->data,
                        arguments->len);
    cla_timing_first(&(ClaOperation){.task = task});
    if (cla_task_ok(task))
        cla_buffers_check_guards(task);
}

/* For a slot that starts at @start in @buffer. The sign of a zero shows only in its bits. */
static void expect(ClaTask *task, const ClaMistake *mistake, const ClaBuffer *buffer, gsize start)
{
    ClaSlot slot = mistake->examples->overload->slots[mistake->slot];
    const ClaAnswer *answer = &mistake->examples->answers[mistake->slot][mistake->index];
    gsize offset = start + cla_slot_offset(slot, mistake->index);

    if (!cla_buffer_read(task, buffer, 0, buffer->count))
        return;
    if (cla_mistake_is_of_sign(mistake))
        cla_buffer_expect(task, offset, cla_integer_type(cla_scalar_size(slot.scalar), FALSE),
                          cla_number_to_bits(slot.scalar, answer->value), 0);
    else
        cla_buffer_expect(task, offset, slot.scalar, answer->value, answer->tolerance);
}

/* Packs the buffers of @examples into the @arenas, and notes their @offsets. */
static void add_to_arenas(GByteArray **arenas, const ClaExamples *examples, guint branch,
                          guint32 *offsets)
{
    const ClaOverload *overload = examples->overload;
    guint32 row[CLA_COLUMNS] = {[CLA_COLUMN_BRANCH] = branch};

    for (guint slot = 0; slot < CLA_SLOTS; slot++) {
        ClaSlotKind kind = overload->slots[slot].kind;
        guint which = slot < CLA_SLOT_OUT ? INPUTS : OUTPUTS;
        GByteArray *arena = arenas[kind == CLA_SLOT_CONSTANT ? CONSTANTS : which];
        gsize size = cla_round_up(cla_examples_size(examples, slot), ALIGNMENT);

        if (kind == CLA_SLOT_IMAGE || size == 0)
            continue;
        row[CLA_COLUMN_OFFSETS + slot] = offsets[slot] = arena->len;
        g_byte_array_set_size(arena, arena->len + size);
        memset(arena->data + offsets[slot], 0, size);
        cla_examples_pack(examples, slot, arena->data + offsets[slot]);
    }
    for (guint first = 0; first < examples->items; first += cla_builtin_group(overload->table)) {
        row[CLA_COLUMN_FIRST_ITEM] = first;
        g_byte_array_append(arenas[TABLE], (const guint8 *) row, sizeof row);
    }
}

void cla_launch_shared(ClaTask *task, const char *source, ClaExamples *const *examples,
                       const ClaSourcePlace *places, guint count, const ClaMistake *sought)
{
    const ClaOverload *first = examples[0]->overload;
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(ClaArgument));
    g_autofree guint32 *offsets = g_new0(guint32, count * CLA_SLOTS);
    GByteArray *arenas[ARENAS];
    int image = find_image(first);
    Memory pixels = {0};
    gssize sought_start = -1;
    gsize items = 0;

    ClaProgram program = begin(task, source, first, FALSE);
    for (guint i = 0; i < ARENAS; i++)
        arenas[i] = g_byte_array_new();
    for (guint i = 0; i < count; i++) {
        add_to_arenas(arenas, examples[i], places[i].branch, offsets + i * CLA_SLOTS);
        items += examples[i]->items;
    }
    for (guint i = 0; i < ARENAS; i++) {
        g_array_append_vals(arguments,
                            &CLA_MEMORY(upload(task, arenas[i]->data, arenas[i]->len, 0)), 1);
        g_byte_array_unref(arenas[i]);
    }
    if (image >= 0)
        g_array_append_vals(arguments, (ClaArgument[]){pass_slot(task, *examples, image, &pixels)},
                            1);
    run(task, program, places->kernel, items, first, arguments);

    const ClaBuffer *outputs = g_array_index(arguments, ClaArgument, OUTPUTS).buffer;
    if (image >= CLA_SLOT_OUT) {
        outputs = pixels.bytes;
        cla_image_read(task, &pixels.image, outputs);
    }

    const guint8 *bytes = cla_buffer_read(task, outputs, 0, outputs->count);
    for (guint i = 0; bytes && i < count; i++) {
        for (guint slot = CLA_SLOT_OUT; slot < CLA_SLOTS; slot++)
            cla_examples_unpack(examples[i], slot, bytes + offsets[i * CLA_SLOTS + slot]);
        if (sought && sought->examples == examples[i])
            sought_start = offsets[i * CLA_SLOTS + sought->slot];
    }
    if (sought_start >= 0)
        expect(task, sought, outputs, sought_start);
}

ClaMistake cla_launch_alone(ClaTask *task, ClaExamples *examples, const ClaMistake *sought)
{
    const ClaOverload *overload = examples->overload;
    g_autofree char *file = cla_examples_write_file(examples, sought);
    g_autoptr(GArray) arguments = g_array_new(FALSE, FALSE, sizeof(ClaArgument));
    Memory memories[CLA_SLOTS] = {0};

    ClaProgram program = begin(task, file, overload, TRUE);
    for (guint slot = 0; slot < CLA_SLOTS; slot++)
        if (overload->slots[slot].count)
            g_array_append_vals(
                arguments, (ClaArgument[]){pass_slot(task, examples, slot, &memories[slot])}, 1);
    run(task, program, CLA_SOURCE_KERNEL, examples->items, overload, arguments);
    for (guint slot = CLA_SLOT_OUT; slot < CLA_SLOTS && overload->slots[slot].count; slot++)
        read_slot(task, examples, slot, &memories[slot]);

    ClaMistake mistake = cla_task_ok(task) ? cla_mistake_find(examples) : (ClaMistake){0};
    if (mistake.examples)
        expect(task, &mistake, memories[mistake.slot].bytes, 0);
    return mistake;
}
