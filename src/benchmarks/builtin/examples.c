#include "benchmarks/builtin/examples.h"

#include "benchmarks/builtin/answer.h"
#include "benchmarks/builtin/inputs.h"

/* For a function that is worked out a work-item at a time. */
#define ITEMS 64

static ClaExamples *allocate(const ClaOverload *overload, guint items)
{
    ClaExamples *examples = g_new0(ClaExamples, 1);

    examples->overload = overload;
    examples->items = items;
    for (guint slot = 0; slot < CLA_SLOTS; slot++) {
        examples->values[slot] = g_new0(long double, cla_examples_count(examples, slot));
        if (slot >= CLA_SLOT_OUT)
            examples->answers[slot] = g_new0(ClaAnswer, cla_examples_count(examples, slot));
    }
    return examples;
}

void cla_examples_free(ClaExamples *examples)
{
    for (guint slot = 0; slot < CLA_SLOTS; slot++) {
        g_free(examples->values[slot]);
        g_free(examples->answers[slot]);
    }
    g_free(examples);
}

static gsize count_lanes(const ClaOverload *overload)
{
    return cla_slot_values(overload->slots[CLA_SLOT_OUT]);
}

/* Whether @slot is a scalar that all lanes of a vector share. */
static gboolean is_shared(const ClaOverload *overload, guint slot)
{
    return cla_slot_values(overload->slots[slot]) < count_lanes(overload);
}

/* Both places are among the first output's values. */
static void copy_lane(ClaExamples *to, gsize place, const ClaExamples *from, gsize origin)
{
    const ClaOverload *overload = to->overload;

    for (guint slot = 0; slot < CLA_SLOTS; slot++) {
        gsize step = is_shared(overload, slot) ? count_lanes(overload) : 1;

        if (!overload->slots[slot].count)
            continue;
        to->values[slot][place / step] = from->values[slot][origin / step];
        if (slot >= CLA_SLOT_OUT)
            to->answers[slot][place] = from->answers[slot][origin];
    }
}

/* Puts the inputs at @index into the lane at @place, if they have an answer. */
static gboolean fill_lane(ClaExamples *examples, gsize place, guint arity, guint index)
{
    const ClaOverload *overload = examples->overload;
    gsize lanes = count_lanes(overload);
    long double inputs[CLA_SLOT_OUT] = {0};
    ClaAnswer answers[CLA_SLOTS - CLA_SLOT_OUT] = {0};

    for (guint slot = 0; slot < arity; slot++)
        inputs[slot] = is_shared(overload, slot) && place % lanes > 0
                           ? examples->values[slot][place / lanes]
                           : cla_inputs_pick(overload->slots[slot].scalar, arity, slot, index);
    if (!cla_answer_lane(overload, inputs, answers))
        return FALSE;
    for (guint slot = 0; slot < arity; slot++)
        examples->values[slot][is_shared(overload, slot) ? place / lanes : place] = inputs[slot];
    for (guint slot = CLA_SLOT_OUT; slot < CLA_SLOTS && overload->slots[slot].count; slot++)
        examples->answers[slot][place] = answers[slot - CLA_SLOT_OUT];
    return TRUE;
}

static ClaExamples *fill_by_lanes(const ClaOverload *overload)
{
    guint arity =
        1 + (overload->slots[CLA_SLOT_B].count > 0) + (overload->slots[CLA_SLOT_C].count > 0);
    gsize lanes = count_lanes(overload);
    guint group = cla_builtin_group(overload->table);
    guint count = cla_inputs_count(arity);
    ClaExamples *examples = allocate(overload, cla_round_up(count, lanes * group) / lanes);
    gsize filled = 0;

    for (guint index = overload->everyday ? count - CLA_INPUTS_SEEDED : 0; index < count; index++)
        filled += fill_lane(examples, filled, arity, index);
    for (; filled % lanes > 0; filled++)
        copy_lane(examples, filled, examples, filled - 1);
    examples->items = cla_round_up(filled / lanes, group);
    for (gsize place = filled; place < examples->items * lanes; place++)
        copy_lane(examples, place, examples, place - filled);
    return examples;
}

static gsize find_start(const ClaExamples *examples, ClaSlotIndex slot, gsize item)
{
    return item * cla_slot_values(examples->overload->slots[slot]);
}

static long double *find_values(const ClaExamples *examples, ClaSlotIndex slot, gsize item)
{
    return examples->values[slot] ? examples->values[slot] + find_start(examples, slot, item)
                                  : NULL;
}

static ClaAnswer *find_answers(const ClaExamples *examples, ClaSlotIndex slot, gsize item)
{
    return examples->answers[slot] ? examples->answers[slot] + find_start(examples, slot, item)
                                   : NULL;
}

static ClaExamples *fill_by_items(const ClaOverload *overload)
{
    ClaExamples *examples =
        allocate(overload, overload->table->items ? overload->table->items : ITEMS);

    for (guint slot = 0; slot < CLA_SLOT_OUT; slot++)
        for (gsize i = 0; i < cla_examples_count(examples, slot); i++)
            examples->values[slot][i] = cla_inputs_draw(overload->slots[slot].scalar, slot, i);
    for (guint i = 0; i < examples->items; i++)
        overload->function->item(&(ClaItem){
            overload, i, find_values(examples, CLA_SLOT_A, i), find_values(examples, CLA_SLOT_B, i),
            find_values(examples, CLA_SLOT_C, i), find_answers(examples, CLA_SLOT_OUT, i),
            find_answers(examples, CLA_SLOT_OUT2, i)});
    return examples;
}

ClaExamples *cla_examples_new(const ClaOverload *overload)
{
    return overload->function->lane ? fill_by_lanes(overload) : fill_by_items(overload);
}

static void copy_item(ClaExamples *to, gsize item, const ClaExamples *from, gsize origin)
{
    for (guint slot = 0; slot < CLA_SLOTS; slot++) {
        gsize count = cla_slot_values(to->overload->slots[slot]);

        if (count > 0)
            memcpy(find_values(to, slot, item), find_values(from, slot, origin),
                   count * sizeof(long double));
        if (count > 0 && slot >= CLA_SLOT_OUT)
            memcpy(find_answers(to, slot, item), find_answers(from, slot, origin),
                   count * sizeof(ClaAnswer));
    }
}

ClaExamples *cla_examples_repeat(const ClaExamples *examples, gsize index, guint items,
                                 gboolean alike)
{
    const ClaOverload *overload = examples->overload;
    ClaExamples *copies = allocate(overload, items);

    for (guint item = 0; item < items; item++)
        copy_item(copies, item, examples, index / count_lanes(overload));
    for (gsize i = 0; alike && overload->function->lane && i < items * count_lanes(overload); i++)
        copy_lane(copies, i, examples, index);
    return copies;
}

void cla_examples_pack(const ClaExamples *examples, ClaSlotIndex slot, guint8 *bytes)
{
    ClaSlot type = examples->overload->slots[slot];
    const ClaAnswer *answers = examples->answers[slot];
    gsize size = cla_examples_size(examples, slot);

    memset(bytes, 0, size);
    for (gsize i = 0; i < cla_examples_count(examples, slot); i++)
        cla_scalar_store(type.scalar, bytes + cla_slot_offset(type, i),
                         answers ? answers[i].value : examples->values[slot][i]);
    for (gsize i = 0; answers && i < size; i++)
        bytes[i] = ~bytes[i];
}

void cla_examples_unpack(ClaExamples *examples, ClaSlotIndex slot, const guint8 *bytes)
{
    ClaSlot type = examples->overload->slots[slot];

    for (gsize i = 0; i < cla_examples_count(examples, slot); i++)
        examples->values[slot][i] = cla_scalar_load(type.scalar, bytes + cla_slot_offset(type, i));
}
