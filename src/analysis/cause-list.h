/* What went wrong in a run, in the order in which to tell a person of it. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/causes.h"

typedef enum {
    CLA_CAUSE_OWN_KERNEL, /* the user's kernel is probably at fault itself */
    CLA_CAUSE_EVERYDAY,
    CLA_CAUSE_DIFFERENCE, /* outputs differ, and nothing shows who is right */
    CLA_CAUSE_EDGE_CASE,
    CLA_CAUSE_ACCURACY,
    CLA_CAUSE_CLASSES,
} ClaCauseClass;

typedef struct {
    const ClaRow *row;
    const ClaCause *cause; /* that it stands for; or NULL */
    GPtrArray *echoes;     /* of ClaRow: the same mistake in a user's kernel, under other SDKs */
} ClaListedCause;

ClaCauseClass cla_cause_class_of(const ClaRow *row);

/* The ClaListedCause items of @analysis by their class. The caller unrefs the array. */
GArray *cla_cause_list_new(const ClaAnalysis *analysis);
