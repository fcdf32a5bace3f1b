/* A context on which a program is tried, with what its turns have shown so far. */
#pragma once

#include "kinds/try/outputs.h"
#include "model/attempt.h"
#include "model/system.h"

typedef struct {
    const ClaContext *context;
    ClaAttempt *last; /* its first turn that was not ok, or else its latest; or NULL */
    guint turns;      /* that were ok */
    gboolean has_launched;
    gboolean opencl_failed; /* in or after a call to OpenCL */
    guint refusals;         /* the most calls that failed in a turn that was ok */
    char *refusal;          /* one of them; or NULL */

    /* For a user's command. The outputs are as in ClaTurn. */
    GPtrArray *outputs;   /* of its first turn, with its own names masked; or NULL */
    GArray *steadinesses; /* of ClaSteadiness, for each */

    char *deviation; /* how a workload's result was not what it should be; or NULL */
} ClaEntrant;
