/* The settings to try for one sweep until one fits the SDK: the rival profiles that have proved
 * faster, the user's tuning, and then each profile. */
#pragma once

#include "engine/sweep.h"

typedef struct ClaProfileFallback ClaProfileFallback;

/* NULL for a probe, which has no profile. It points into @plan and the sweep's system. */
ClaProfileFallback *cla_profile_fallback_new(const ClaPlan *plan, const ClaSweep *sweep);

void cla_profile_fallback_free(ClaProfileFallback *fallback);

/* Moves to the rival of the settings in hand, if they have one: a profile whose kernels an SDK may
 * get in their place. cla_profile_fallback_advance() goes back. */
gboolean cla_profile_fallback_take_rival(ClaProfileFallback *fallback);

/* Gives @job the settings in hand, and returns the ClaFlags that they earn its row. */
guint cla_profile_fallback_apply(const ClaProfileFallback *fallback, ClaJob *job);

/* Moves on to the next settings, if there are any. */
gboolean cla_profile_fallback_advance(ClaProfileFallback *fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaProfileFallback, cla_profile_fallback_free)
