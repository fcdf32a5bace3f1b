/* Result groups folded into an entry for each benchmark, for a list to choose from. */
#pragma once

#include "analysis/ranking.h"

typedef struct {
    GPtrArray *groups;           /* of ClaResultGroup: its formats, cases and precisions */
    const ClaResultGroup *usual; /* the one of them that stands for it */
    char *title;
    char *figure; /* the best of that one's headline figures; or empty */
    gboolean failed;
} ClaBenchmarkEntry;

/* The ClaBenchmarkEntry items of @groups, which they point into. The caller unrefs the array. */
GArray *cla_benchmark_entries_new(const GPtrArray *groups);

/* What tells @group from the others of its entry: "CSR, poisson2d, fp32". The caller frees it. */
char *cla_benchmark_entry_name_group(const ClaResultGroup *group);
