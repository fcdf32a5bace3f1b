/* How several hosts stand, in words. */
#pragma once

#include "analysis/outlier-hosts.h"

/* What is amiss with @score; empty if nothing is. The caller frees each result. */
char *cla_host_score_explain(const ClaHostScore *score);

/* Which hosts are odd, and which SDKs fail on most. */
char *cla_verdict_of_hosts(const GArray *scores);
