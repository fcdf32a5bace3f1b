/* Whether each context is as fast as its hardware should be. */
#pragma once

#include "model/row.h"

typedef enum {
    CLA_HEALTH_UNKNOWN,
    CLA_HEALTH_GOOD,
    CLA_HEALTH_LOW,
} ClaHealthVerdict;

extern const char *const cla_health_verdict_names[];

typedef struct {
    const char *name;  /* "fp32" */
    const char *title; /* untranslated, as is its one word */
    const char *word;
    const ClaRow *row; /* which may have no figure */
    double expected;   /* 0 if it is not known, and then so is the share */
    double share;
    ClaHealthVerdict verdict;
    gboolean behind; /* it is low, and all that shows why is that another SDK is faster */
    char *basis;
    /* These are sentences, or empty. */
    char *cause; /* of a shortfall, if the readings show one */
    char *doubt; /* why it has a share but no verdict */
    char *note;  /* on what holds it back by design */
} ClaHealthCheck;

typedef struct {
    const ClaContext *context;
    GArray *checks; /* of ClaHealthCheck; one at least */
    ClaHealthVerdict verdict;
    ClaCounters *counters; /* while it ran Clarena's kernels */
    gboolean faulty;       /* they show that, and so it is low */
} ClaHealth;

/* A ClaHealth for each context of which @rows has something to check. It points into them. The
 * caller unrefs the array. */
GPtrArray *cla_health_assess(const GPtrArray *rows);
