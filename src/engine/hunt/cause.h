/* From a generated kernel that fails to its cause: shrinking, confirming and recording it. */
#pragma once

#include "engine/hunt/experiments.h"
#include "generator/tree.h"

/* The causes that have been found on one context. */
typedef struct ClaHuntCauses ClaHuntCauses;

/* @experiments must outlive the result. */
ClaHuntCauses *cla_hunt_causes_new(ClaJobLoop *loop, const ClaContext *context,
                                   ClaExperiments *experiments);

/* Whether a kernel with these ClaFeatures has all that one of the causes takes. */
gboolean cla_hunt_causes_cover(const ClaHuntCauses *causes, guint features);

/* Follows up the @failure of @tree. Returns how it ends in a fresh worker; unless that is a
 * misbehaviour, nothing is recorded. */
ClaStatus cla_hunt_causes_add(ClaHuntCauses *causes, const ClaTree *tree,
                              const ClaAttempt *failure);

/* Whether a kernel has hung a card. That may reset it, with the desktop on it. */
gboolean cla_hunt_causes_end_hunt(const ClaHuntCauses *causes);

void cla_hunt_causes_free(ClaHuntCauses *causes);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaHuntCauses, cla_hunt_causes_free)
