/* What one turn shows by itself. */
#pragma once

#include "kinds/try/turn.h"
#include "kinds/try/workload.h"
#include "model/attempt.h"

/* Gives @attempt the status of @turn: ok if it finished, skipped if it did so without OpenCL. A
 * failure or a skip has a stage only if OpenCL had a part in it. @workload may be NULL. */
void cla_outcome_judge(ClaAttempt *attempt, const ClaTurn *turn, const ClaTurnSetup *setup,
                       const ClaWorkload *workload);

/* Whether it ended as it should, and wrote all its results. */
gboolean cla_outcome_has_finished(const ClaTurn *turn, const ClaWorkload *workload);

/* The number of its builds, transfers and launches that failed. If there are any, *@sentence names
 * one, and the caller frees it. */
guint cla_outcome_count_refusals(const ClaTurn *turn, char **sentence);

/* Adds a ClaSpent to @attempt for the whole of @turn, and for each of its parts. */
void cla_outcome_add_parts(ClaAttempt *attempt, const ClaTurn *turn);
