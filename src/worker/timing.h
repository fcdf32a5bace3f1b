/* Timing a task's operation by the host's monotonic clock. */
#pragma once

#include "worker/benchmark.h"

typedef struct {
    ClaTask *task;
    const ClaMethod *method; /* NULL to run the steps */
    gpointer state;
} ClaOperation;

/* Seconds since some fixed moment. */
double cla_timing_now(void);

/* Runs @operation for the first time, in which the driver may still be compiling. */
void cla_timing_first(const ClaOperation *operation);

/* Runs a batch of @count operations, after a first, and returns the seconds until the last had
 * finished. */
double cla_timing_batch(const ClaOperation *operation, guint count);

/* Warms up, adds samples to the task's attempt and returns the size of their batches. */
guint cla_timing_sample(const ClaOperation *operation);

/* Runs a batch by both clocks, and flags the attempt if they disagree. */
void cla_timing_cross_check(const ClaOperation *operation, guint count);
