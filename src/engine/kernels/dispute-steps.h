/* The steps of a dispute. Nothing is run here: each step asks for reruns and is given their
 * results, so that many disputes can share workers. */
#pragma once

#include "engine/kernels/dispute.h"
#include "engine/kernels/reruns.h"

guint cla_dispute_count_steps(void);

/* Adds what @step needs to @reruns, which is nothing once all sides agree. */
void cla_dispute_ask(ClaDispute *dispute, guint step, GPtrArray *reruns);

/* Takes in the @count @reruns that it has asked for. */
void cla_dispute_weigh(ClaDispute *dispute, guint step, ClaRerun *const *reruns, guint count);
