/* A run file may have come from anyone. So before it is resumed or run again, the user has to have
 * named its variables and hosts, and to agree to its code. Its libraries must be those of SDKs that
 * are installed or named here, which engine/storage/resume.h checks. */
#pragma once

#include "model/run.h"

/* Remembers that this user has begun @run. */
void cla_trust_note(const ClaRun *run);

/* Whether a run with exactly its plan, SDKs and hosts was noted. */
gboolean cla_trust_is_own(const ClaRun *run);

/* Whether it is not the user's own, and has kernels, build options or an output folder. */
gboolean cla_trust_needs_consent(const ClaRun *run);

typedef enum {
    CLA_TRUST_WHOLE,
    CLA_TRUST_VARIABLES, /* they are not just those that were given */
    CLA_TRUST_SLURM,
    CLA_TRUST_HOST,
} ClaTrustGap;

/* The first thing that @run has, and the plan that the user has @given does not. The caller frees
 * *@what: its variables, its options for Slurm, or that host. */
ClaTrustGap cla_trust_find_gap(const ClaRun *run, const ClaPlan *given, char **what);
