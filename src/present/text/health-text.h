/* Health in sentences. The caller frees each result. */
#pragma once

#include "analysis/health.h"

/* @share in percent, without the sign, and never 0: "87", "0.2", "<0.1". */
char *cla_health_percentage(double share);

/* What share of its expectation the check reached, and why it fell short. */
char *cla_health_check_summarise(const ClaHealthCheck *check);

/* What it should reach, and why; empty if it has no figure. */
char *cla_health_check_describe_basis(const ClaHealthCheck *check);

/* A line for each of the first few of @rows that falls short in one of the ClaHealth items in
 * @all, with its cause and its yardstick; empty if none does. */
char *cla_health_explain_shortfalls(const GPtrArray *all, const GPtrArray *rows);

/* The errors that the system counted, in the run and before it; empty if there are none. */
char *cla_health_summarise_counters(const ClaHealth *health);

/* The same, and which counters could be read. */
char *cla_health_describe_counters(const ClaHealth *health);
