/* Carrying out a plan to measure: every sweep, one context at a time, and then in further rounds of
 * fresh workers whatever gave a figure. */
#pragma once

#include "engine/campaign.h"

/* Blocks until the plan is done or cancelled. */
void cla_measure(ClaCampaign *campaign);
