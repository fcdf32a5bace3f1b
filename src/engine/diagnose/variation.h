/* The ways to run a failed job again with one thing changed. */
#pragma once

#include "engine/job-loop.h"

/* What a variation's outcome may be taken to show. A change to one of our kernels leaves it valid,
 * but nobody knows what a user's kernel relies on. */
typedef enum {
    CLA_TRUST_ALL,
    CLA_TRUST_PASSING,  /* a pass, and whether it still crashes */
    CLA_TRUST_CRASHING, /* only whether it still crashes */
} ClaTrust;

/* In a sentence it reads as @lead and then @value, as in "with local size " "1×1". */
typedef struct {
    char *lead;
    char *value;
    char *original; /* the failed job's value; NULL if that goes without saying */
    ClaJob *job;
    const ClaContext *context;
    gboolean no_cache;
    ClaTrust trust;
} ClaVariation;

/* The ClaVariation items for @failure, with those of one lead together. The caller unrefs the
 * array. */
GPtrArray *cla_variations_new(const ClaJobLoopConfig *config, const ClaAttempt *failure);
