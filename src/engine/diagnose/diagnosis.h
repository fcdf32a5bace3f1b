/* Finding what a failure depends on, by running its job again in fresh workers. */
#pragma once

#include "model/row.h"
#include "engine/job-loop.h"

/* Whether @row is the misbehaviour of a job that can be run again. */
gboolean cla_diagnosis_is_possible(const ClaRow *row);

/* Records a diagnosis of @failure, which is among the campaign's attempts, unless it is stopped. */
void cla_diagnose(ClaCampaign *campaign, const ClaAttempt *failure);
