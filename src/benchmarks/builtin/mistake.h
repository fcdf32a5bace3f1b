/* Finding, ranking and describing what an overload got wrong. */
#pragma once

#include "benchmarks/builtin/examples.h"

typedef struct {
    const ClaExamples *examples; /* NULL if there is none */
    ClaSlotIndex slot;
    gsize index; /* among that slot's values */
    ClaFaultRank rank;
    long double weight; /* within its rank, the heaviest makes the best case */
} ClaMistake;

/* The one that matters most among what was found for @examples. */
ClaMistake cla_mistake_find(const ClaExamples *examples);

/* Whether @mistake is one, and matters more than @other. */
gboolean cla_mistake_outranks(const ClaMistake *mistake, const ClaMistake *other);

/* Whether only the sign of a zero is wrong. */
gboolean cla_mistake_is_of_sign(const ClaMistake *mistake);

/* A sentence on it. The caller frees the result. */
char *cla_mistake_describe(const ClaMistake *mistake);
