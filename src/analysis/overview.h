/* How contexts stand to each other over a whole run. docs/comparing.md gives the method. */
#pragma once

#include "analysis/ranking.h"

typedef struct {
    const ClaContext *context;
    gboolean failed;  /* it misbehaved somewhere, and so is not scored */
    gboolean scored;  /* it did not, and has a verified figure */
    ClaRatio overall; /* against the leader; 0 unless it is scored and there is one */
} ClaScore;

/* The contexts of one piece of hardware; or the best of each piece. */
typedef struct {
    const char *hardware; /* NULL for the latter */
    gboolean by_sdk;      /* the latter, but with every context of several runs, and no ranking */
    GArray *scores;       /* of ClaScore, in the system's order; never empty */
    /* These are NULL unless two scored contexts have a benchmark in common. */
    const ClaScore *leader;
    const ClaScore *runner_up;
    ClaRatio lead;
    guint benchmarks;      /* that the overall figures rest on */
    GPtrArray *highlights; /* of ClaResultGroup: the one that stands for each family */
} ClaOverview;

/* A ClaOverview for each piece of hardware in @groups, which are of @rows; and a last one across
 * them if two can be compared. They point into both. The caller unrefs the array. */
GPtrArray *cla_overviews_new(const GPtrArray *groups, const GPtrArray *rows);

/* One across the pieces of hardware of several runs, whatever came of them; or @by_sdk. Its scores
 * may be empty. The caller frees it. */
ClaOverview *cla_overview_line_up(const GPtrArray *groups, const GPtrArray *rows, gboolean by_sdk);
void cla_overview_free(ClaOverview *overview);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaOverview, cla_overview_free)

static inline ClaScore *cla_overview_score(const ClaOverview *overview, guint index)
{
    return &g_array_index(overview->scores, ClaScore, index);
}
