/* A control is an experiment that shows whose fault a failure is. It runs from source in a fresh
 * worker, and nothing of it is recorded. No other worker may be alive meanwhile. */
#pragma once

#include "engine/supervisor/executor.h"

/* Runs the ClaJob items of @earlier, which may be NULL, and then @job. Gives the execution of the
 * first that fails, or else @job's. The caller clears the result. */
ClaExecution cla_control_run(const ClaRunnerSetup *setup, const GPtrArray *earlier,
                             const ClaJob *job);

/* Whether the job gave the right answer, and released what it had taken. */
gboolean cla_control_passed(const ClaExecution *execution);
