/* A stress test in sentences. The caller frees each result. */
#pragma once

#include "analysis/stress-result.h"

/* Whether it held, and its speed and readings. */
char *cla_stress_result_describe(const ClaStressResult *result);

/* For all of the ClaStressResult items in @all, of contexts of @system. */
char *cla_verdict_of_stress(const ClaSystem *system, const GPtrArray *all);

/* Where the stress test @run stands, on one line. */
char *cla_stress_describe_now(const ClaRun *run);

/* Appends @run's verdict, if it is a stress test that met a fault or a stall. */
void cla_stress_add_faults(GString *text, const ClaRun *run);
