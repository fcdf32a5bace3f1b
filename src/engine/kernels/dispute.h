/* Finding out why the outputs of one test differ between SDKs. Step by step, a freedom of OpenCL is
 * taken away on all sides, and sides whose difference goes are joined. */
#pragma once

#include "engine/kernels/sides.h"
#include "formats/kernel/test.h"
#include "formats/kernel/traits.h"

typedef struct {
    ClaSides sides;
    const ClaKernelTest *test;
    const ClaTraits *traits; /* NULL for SPIR-V, which cannot be rewritten */
    guint controls;          /* the ClaFreedoms that have been taken away so far */
    guint telling;           /* those of them that changed a steady output */
    guint untried;           /* those that some side could not be run without */
    guint asked;             /* the one of the step in hand */
    char **hidden_macros;
    guint nudges; /* so far */
    gboolean has_run_backwards;
    gboolean is_past_nudging; /* more of it would not help */
} ClaDispute;

/* Takes over @sides. The caller frees the result. */
ClaDispute *cla_dispute_new(const ClaSides *sides, const ClaKernelTest *test,
                            const ClaTraits *traits);

void cla_dispute_free(ClaDispute *dispute);

/* Without a run backwards, it is only a guess that atomics have shuffled the values. */
gboolean cla_dispute_guesses_order(const ClaDispute *dispute);

/* Gives a leader to each side whose difference from another is explained by what is known so far,
 * or if @guessing would be if its bytes were reals. */
void cla_dispute_join_sides(const ClaDispute *dispute, gboolean guessing);
