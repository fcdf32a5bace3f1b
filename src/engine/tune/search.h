/* The tuner's search: from one job to ever faster ones, by turning its benchmark's knobs. */
#pragma once

#include "engine/tune/candidate.h"

typedef struct {
    ClaJob *best;  /* the caller unrefs it; it is the start itself if none seemed faster */
    guint tried;   /* candidates that the SDK could take */
    guint dropped; /* those of them that misbehaved */
} ClaSummit;

/* Searches from @start, which has been timed, until it gets no further or only @reserve seconds are
 * left. */
ClaSummit cla_climb(ClaTrials *trials, const ClaAttempt *start, double reserve);
