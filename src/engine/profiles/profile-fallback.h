/* The settings to try for one sweep until one fits the SDK: the user's tuning, then each profile.
 */
#pragma once

#include "engine/sweep.h"

typedef struct ClaProfileFallback ClaProfileFallback;

/* NULL for a probe, which has no profile. It points into @plan and the sweep's system. */
ClaProfileFallback *cla_profile_fallback_new(const ClaPlan *plan, const ClaSweep *sweep);

void cla_profile_fallback_free(ClaProfileFallback *fallback);

/* Gives @job the settings in hand, and returns the ClaFlags that they earn its row. */
guint cla_profile_fallback_apply(const ClaProfileFallback *fallback, ClaJob *job);

/* Moves on to the next settings, if there are any. */
gboolean cla_profile_fallback_advance(ClaProfileFallback *fallback);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaProfileFallback, cla_profile_fallback_free)
