/* Timing the tuner's candidates, in workers of their own and off the record. */
#pragma once

#include "engine/job-loop.h"

typedef struct {
    ClaCampaign *campaign;
    const ClaSweep *sweep;
    ClaRunner *runner;
    double seconds; /* that all of it may take */
    GTimer *timer;
    double wall; /* how long the last trial took */

    /* private */
    double reported;
} ClaTrials;

ClaTrials cla_trials_begin(ClaCampaign *campaign, const ClaSweep *sweep, double seconds);
void cla_trials_end(ClaTrials *trials);

/* Whether more than @seconds are left. */
gboolean cla_trials_have_time(const ClaTrials *trials, double seconds);

/* The caller unrefs the result. */
ClaAttempt *cla_trials_run(ClaTrials *trials, const ClaJob *job);

/* Whether the settings of @job misbehave at no awkward size of any case. */
gboolean cla_trials_are_sound(ClaTrials *trials, const ClaJob *job);

/* Times both in turn, several times, in a fresh worker. Returns the median of @challenger's speed
 * over @incumbent's, or 0 if either fails; @steady says whether it won nearly every time. */
double cla_trials_compare(ClaTrials *trials, const ClaJob *incumbent, const ClaJob *challenger,
                          gboolean *steady);

/* The trials that cla_trials_compare() takes. */
#define CLA_TRIALS_TO_COMPARE 10

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaTrials, cla_trials_end)
