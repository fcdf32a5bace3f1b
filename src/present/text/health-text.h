/* Health in sentences. The caller frees each result. */
#pragma once

#include "analysis/health.h"

/* What share of its expectation the check reached, and why it fell short. */
char *cla_health_check_summarise(const ClaHealthCheck *check);

/* What it should reach, and why; empty if it has no figure. */
char *cla_health_check_describe_basis(const ClaHealthCheck *check);

/* The errors that the system counted, in the run and before it; empty if there are none. */
char *cla_health_summarise_counters(const ClaHealth *health);

/* The same, and which counters could be read. */
char *cla_health_describe_counters(const ClaHealth *health);
