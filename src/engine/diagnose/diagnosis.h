/* Finding what a failure depends on, by running its job again in fresh workers. */
#pragma once

#include "engine/job-loop.h"
#include "model/row.h"

/* Whether @row is the misbehaviour of a job that can be run again. */
gboolean cla_diagnosis_is_possible(const ClaRow *row);

/* Records a diagnosis of @failure, which is among the job loop's attempts, unless it is stopped. */
void cla_diagnose(ClaJobLoop *loop, const ClaAttempt *failure);
