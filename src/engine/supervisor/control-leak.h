/* The control for a lack of memory late in a worker's life, which a leak in the SDK can cause. */
#pragma once

#include "engine/supervisor/executor.h"

/* Whether the job lacked memory after others had run, so that a fresh worker may do better. */
gboolean cla_leak_is_possible(const ClaExecution *failure);

/* For a @job that has since passed in a fresh worker: the misbehaviour to record, which the caller
 * unrefs, or NULL if no leak can be shown. */
ClaAttempt *cla_control_leak(const ClaRunnerSetup *setup, const ClaJob *job,
                             const ClaExecution *failure);
