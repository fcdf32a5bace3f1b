/* What one overload is given in a launch, what it should give, and what it gave. */
#pragma once

#include "benchmarks/builtin/builtin.h"

typedef struct {
    const ClaOverload *overload;
    guint items;                    /* work-items */
    long double *values[CLA_SLOTS]; /* for an output, what was found */
    ClaAnswer *answers[CLA_SLOTS];  /* for an output */
} ClaExamples;

/* All of them, in whole work-groups. The caller frees the result. */
ClaExamples *cla_examples_new(const ClaOverload *overload);

/* @items copies of the work-item that has the first output's value at @index. If @alike, every lane
 * of a function that treats them alike is as that one. The caller frees the result. */
ClaExamples *cla_examples_repeat(const ClaExamples *examples, gsize index, guint items,
                                 gboolean alike);

void cla_examples_free(ClaExamples *examples);

/* The values in @slot. */
static inline gsize cla_examples_count(const ClaExamples *examples, ClaSlotIndex slot)
{
    return examples->items * cla_slot_values(examples->overload->slots[slot]);
}

static inline gsize cla_examples_size(const ClaExamples *examples, ClaSlotIndex slot)
{
    return cla_slot_offset(examples->overload->slots[slot], cla_examples_count(examples, slot));
}

/* Writes @slot to @bytes. An output starts as the bitwise opposite of its answers. */
void cla_examples_pack(const ClaExamples *examples, ClaSlotIndex slot, guint8 *bytes);

/* Reads what was found in the output @slot from @bytes. */
void cla_examples_unpack(ClaExamples *examples, ClaSlotIndex slot, const guint8 *bytes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaExamples, cla_examples_free)
