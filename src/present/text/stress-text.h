/* A stress test in sentences. The caller frees each result. */
#pragma once

#include "analysis/stress-result.h"

/* Whether it held, and its speed and readings. */
char *cla_stress_result_describe(const ClaStressResult *result);

/* Which of the system's counters stayed quiet, if it is the last test of its context; or empty. */
char *cla_stress_result_describe_counters(const ClaStressResult *result);

/* Where the stress test @run stands, on one line. */
char *cla_stress_describe_now(const ClaRun *run);
