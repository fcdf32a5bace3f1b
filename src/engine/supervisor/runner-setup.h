/* Where a runner's jobs run, and what becomes of their attempts. */
#pragma once

#include "engine/sensors/monitor.h"
#include "engine/supervisor/stall-watch.h"
#include "model/attempt.h"
#include "model/plan.h"

#include <gio/gio.h>

/* All of it must outlive the runner. */
typedef struct {
    const ClaSdk *sdk;
    const ClaContext *context;
    const GArray *matrix_fds;
    const GPtrArray *kernel_files; /* these three are as in ClaPlan */
    double timeout;
    gboolean no_cache;
    GCancellable *cancellable;
    /* Gets every attempt, retries and failures in release too, and may still change it. Without it
     * the jobs are mere experiments, whose failures get no controls. */
    void (*record)(ClaAttempt *attempt, gpointer data);
    /* Optional: gets the points of a stress test. */
    void (*report)(const ClaPoint *point, gpointer data);
    gpointer data;
    ClaMonitor *monitor;  /* optional: gives attempts their readings */
    ClaStallWatch *watch; /* optional */
    gboolean skippable;   /* through that; a control or an experiment is not, since it would show
                             nothing */
} ClaRunnerSetup;

/* Lowers the timeout to @seconds, unless the user's is lower still. */
static inline void cla_runner_setup_hurry(ClaRunnerSetup *setup, double seconds)
{
    setup->timeout = setup->timeout > 0 ? MIN(setup->timeout, seconds) : seconds;
}

/* Names the SDK, its driver and its settings, as an owner in the cache of binaries. NULL if nothing
 * is to be kept for it. The caller frees the result. */
char *cla_runner_setup_digest(const ClaRunnerSetup *setup);
