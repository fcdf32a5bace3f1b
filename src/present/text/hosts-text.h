/* Many hosts in words. The caller frees each result. */
#pragma once

#include "analysis/analysis.h"

/* Of more hosts, devices or the like than this, the rest are only counted. */
#define CLA_MOST_NAMED 6

/* Why @score stands out; empty if it does not. */
char *cla_host_score_explain(const ClaHostScore *score);

/* That not every device is shown; or empty. */
char *cla_hosts_describe_selection(const ClaAnalysis *analysis);

/* The first few of @names, and how many more there are. */
char *cla_hosts_abridge(char *const *names);
