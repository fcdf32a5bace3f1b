/* Carrying out a plan: every sweep, one context at a time. */
#pragma once

#include "engine/backend.h"

typedef struct {
    const ClaSystem *system;
    const ClaPlan *plan;
    const GArray *matrix_fds;
    GCancellable *cancellable;
    /* Both are called in the measuring thread. */
    void (*progress)(const ClaProgress *progress, gpointer data);
    void (*record)(const ClaAttempt *attempt, gpointer data);
    gpointer data;
} ClaMeasurement;

/* Blocks until the plan is done or cancelled, and no worker is left. */
void cla_measure(const ClaMeasurement *measurement);
