/* Timing the tuner's candidates, in workers of their own and off the record. */
#pragma once

#include "engine/job-loop.h"

typedef struct {
    ClaJobLoop *loop;
    const ClaSweep *sweep;
    ClaRunner *runner;
    double seconds; /* that all of it may take */
    GTimer *timer;
    double wall; /* how long the last trial took */

    /* private */
    double reported;
} ClaCandidates;

ClaCandidates cla_candidates_begin(ClaJobLoop *loop, const ClaSweep *sweep, double seconds);
void cla_candidates_end(ClaCandidates *candidates);

/* Whether more than @seconds are left. */
gboolean cla_candidates_have_time(const ClaCandidates *candidates, double seconds);

/* The caller unrefs the result. */
ClaAttempt *cla_candidates_run(ClaCandidates *candidates, const ClaJob *job);

/* Whether the settings of @job misbehave at no awkward size of any case. */
gboolean cla_candidates_are_sound(ClaCandidates *candidates, const ClaJob *job);

/* Times both in turn, several times, in a fresh worker. Returns the median of @challenger's speed
 * over @incumbent's, or 0 if either fails; @steady says whether it won nearly every time. */
double cla_candidates_compare(ClaCandidates *candidates, const ClaJob *incumbent,
                              const ClaJob *challenger, gboolean *steady);

/* The trials that cla_candidates_compare() takes. */
#define CLA_CANDIDATE_RUNS_TO_COMPARE 10

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ClaCandidates, cla_candidates_end)
