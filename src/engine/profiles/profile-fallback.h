/* The settings to try for one sweep until one fits the SDK: the user's tuning, then each profile.
 */
#pragma once

#include "engine/sweep.h"

typedef struct ClaChain ClaChain;

/* NULL for a probe, which has no profile. It points into @plan and the sweep's system. */
ClaChain *cla_chain_new(const ClaPlan *plan, const ClaSweep *sweep);

void cla_chain_free(ClaChain *chain);

/* Gives @job the settings in hand, and returns the ClaFlags that they earn its row. */
guint cla_chain_apply(const ClaChain *chain, ClaJob *job);

/* Moves on to the next settings, if there are any. */
gboolean cla_chain_advance(ClaChain *chain);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaChain, cla_chain_free)
