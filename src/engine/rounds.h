/* The later rounds of a measurement. In each, every context in turn gets a fresh worker and runs
 * again what gave a figure, so that the machine's drift shows and favours none of them. */
#pragma once

#include "engine/campaign.h"

typedef struct ClaRounds ClaRounds;

ClaRounds *cla_rounds_new(ClaCampaign *campaign);
void cla_rounds_free(ClaRounds *rounds);

/* Takes on the job of @first, which the campaign has just run, and adds what that will cost to the
 * campaign's. @cost is that of one round. */
void cla_rounds_add(ClaRounds *rounds, const ClaSweep *sweep, const ClaAttempt *first, double cost);

/* Blocks until they are done or cancelled. */
void cla_rounds_run(ClaRounds *rounds);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaRounds, cla_rounds_free)
