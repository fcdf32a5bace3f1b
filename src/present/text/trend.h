/* One figure through many runs. */
#pragma once

#include "present/text/run-summary.h"

typedef struct {
    const ClaRunSummary *summary;
    const ClaFigure *figure;
    const ClaContext *context; /* its line: one of the trend's system's */
    const ClaContext *before;  /* that of the line's previous point, if the driver has changed */
    guint place;               /* of its run among those that have the figure */
    char *text;                /* all of this in words */
} ClaTrendPoint;

typedef struct {
    GPtrArray *summaries; /* those that have the figure, the oldest first */
    ClaSystem *system;    /* with a context for each line */
    GArray *points;       /* of ClaTrendPoint, likewise */
} ClaTrend;

/* The titles of the figures that two of the ClaRunSummary items in @summaries have, the commonest
 * first. The caller frees the result. */
GStrv cla_trend_list_titles(const GPtrArray *summaries);

/* @summaries come with the oldest first. It keeps those that it needs. */
ClaTrend *cla_trend_new(const GPtrArray *summaries, const char *title);
void cla_trend_free(ClaTrend *trend);

static inline const ClaTrendPoint *cla_trend_point(const ClaTrend *trend, guint index)
{
    return &g_array_index(trend->points, ClaTrendPoint, index);
}

/* "3.1 → 7.1", or empty if the driver is the same. The caller frees the result. */
char *cla_trend_describe_change(const ClaTrendPoint *point);
