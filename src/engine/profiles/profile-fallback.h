/* The settings to try for one sweep until one fits the SDK: the rival profile if it has proved
 * faster, the user's tuning, and then each profile. */
#pragma once

#include "engine/sweep.h"

typedef struct ClaProfileFallback ClaProfileFallback;

/* NULL for a probe, which has no profile. It points into @plan and the sweep's system. */
ClaProfileFallback *cla_profile_fallback_new(const ClaPlan *plan, const ClaSweep *sweep);

void cla_profile_fallback_free(ClaProfileFallback *fallback);

/* Whether there is a profile whose kernels an SDK may get in place of the hardware's. */
gboolean cla_profile_fallback_has_rival(const ClaProfileFallback *fallback);

/* Puts that one first, or leaves it out again. */
void cla_profile_fallback_prefer_rival(ClaProfileFallback *fallback, gboolean preferred);

/* Gives @job the settings in hand, and returns the ClaFlags that they earn its row. */
guint cla_profile_fallback_apply(const ClaProfileFallback *fallback, ClaJob *job);

/* Moves on to the next settings, if there are any. */
gboolean cla_profile_fallback_advance(ClaProfileFallback *fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaProfileFallback, cla_profile_fallback_free)
