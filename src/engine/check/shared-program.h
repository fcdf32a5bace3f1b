/* Checks cases that share a program, because compiling is what they cost. A program that fails is
 * halved until one case is to blame. */
#pragma once

#include "engine/supervisor/runner.h"
#include "engine/sweep.h"

/* Sweeps of one benchmark on one context. */
typedef struct {
    ClaSweep *const *sweeps;
    guint count;
} ClaSharers;

typedef struct {
    ClaRunner *runner;
    GPtrArray *attempts; /* to which the runner adds all that it records */
    const ClaPlan *plan;
    GCancellable *cancellable;
} ClaSharedRun;

/* Leaves in @run's attempts only those that decide the rows of @sharers, and those of no job. */
void cla_shared_program_check(const ClaSharedRun *run, ClaSharers sharers);
