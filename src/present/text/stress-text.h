/* A stress test in sentences. The caller frees each result. */
#pragma once

#include "analysis/stress-result.h"

/* Whether it held, and its speed and readings. */
char *cla_stress_result_describe(const ClaStressResult *result);

/* Which of the system's counters stayed quiet, if it is the last test of its context; or empty. */
char *cla_stress_result_describe_counters(const ClaStressResult *result);

/* A large figure, and what it is of. */
typedef struct {
    char *title;
    char *value;
    gboolean alarms;
} ClaReadOut;

/* The ClaReadOut items of @context, whose results are among @all: while it is @going the latest
 * readings, and afterwards those of its whole load. The caller unrefs the array. */
GArray *cla_stress_list_read_outs(const GPtrArray *all, const ClaContext *context, gboolean going);

/* Where the stress test @run stands, on one line. */
char *cla_stress_describe_now(const ClaRun *run);
