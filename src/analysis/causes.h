/* Failures grouped by what they have been shown to share, so that one fault is told of once. */
#pragma once

#include "model/row.h"

/* Failures on one context with one fingerprint, whose diagnoses do not contradict each other. */
typedef struct {
    const ClaRow *row; /* stands for them all: the first with a diagnosis, or else the first */
    GPtrArray *others; /* of ClaRow, in order */
} ClaCause;

/* The ClaCause items of the misbehaviours among @rows, which must outlive them, by their rank
 * and then in the order of their first rows. The caller unrefs the array. */
GPtrArray *cla_causes_find(const GPtrArray *rows);

/* The one of @causes that @row is a failure of, or NULL. */
const ClaCause *cla_causes_look_up(const GPtrArray *causes, const ClaRow *row);

/* The jobs of @cause's other rows; or if they are many, how many there are of each benchmark and
 * kernel file. The caller frees the result. */
char *cla_cause_describe_others(const ClaCause *cause);
