/* Takes a benchmark through one job. */
#pragma once

#include "worker/timing.h"

/* Prepares @benchmark for @task. The task owns the operation's state. */
ClaOperation cla_harness_prepare(ClaTask *task, const ClaBenchmark *benchmark);

/* Checks the outputs, and the guards after all buffers. */
void cla_harness_verify(const ClaOperation *operation);

/* Prepares, times if the job has a budget, and verifies. The task's attempt has samples only if the
 * answer was right. */
void cla_harness_measure(ClaTask *task, const ClaBenchmark *benchmark);

/* Releases what @task holds, with failures going to @outcome, and frees it. */
void cla_harness_end(ClaTask *task, ClaAttempt *outcome);
