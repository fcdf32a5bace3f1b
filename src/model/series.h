/* How a stress test went over time. */
#pragma once

#include "model/counters.h"
#include "model/number-format.h"
#include "model/readings.h"

#define CLA_BENCHMARK_STRESS_COMPUTE "stress.compute"
#define CLA_BENCHMARK_STRESS_PULSE "stress.pulse"
#define CLA_BENCHMARK_STRESS_MEMORY "stress.memory"

/* A series that would have more points joins them in pairs. */
#define CLA_SERIES_MAX_POINTS 2048

/* The speed of a shorter point, such as the last of a test, shows little. */
#define CLA_POINT_LEAST_SECONDS 0.25

/* A stretch of one test on one context: a second, at first. */
typedef struct {
    ClaRecord record;
    char *context;
    char *benchmark;
    double time;      /* of its end, in seconds from the start of the run */
    double seconds;   /* that its work took; 0 if none was finished */
    double work;      /* as in ClaAttempt, in all */
    double rest;      /* the seconds between pulses, which are not among those */
    double taken;     /* the seconds of a CPU device that went to other programs */
    double unwatched; /* the longest gap in the watch over its device; or 0 */
    double unread; /* the longest for which its sensors or counters had stopped answering; or 0 */
    double standstill;  /* the longest for which its worker did not run, under load or not; or 0 */
    double fastest;     /* the speed of the test's best batch so far; or 0 */
    double slowest;     /* that of the worst of the points that were joined in it; or 0 */
    gint64 checks;      /* the operations, each of which was checked whole */
    gint64 errors;      /* wrong words of 32 bits */
    gint64 offset;      /* of the first of them, in bytes */
    gint64 bits;        /* all that were wrong in any; 0 if only the SDK's own state was */
    gint64 failures;    /* crashes, hangs and errors that the SDK returned */
    double temperature; /* these four are as in ClaReadings */
    double clock;
    double power;
    guint limits;
    ClaPrecision precision; /* of its products; none if it has no work, or is of memory */
    ClaCounters *counters;
} ClaPoint;

/* A line of a run file: the newest point of each context. */
typedef struct {
    ClaRecord record;
    GPtrArray *points;
} ClaPoints;

typedef struct {
    ClaRecord record;
    GPtrArray *points;       /* of ClaPoint, oldest first; one at least */
    gint64 span;             /* how many have been joined in each, */
    gint64 filled;           /* and so far in the last */
    ClaPoint *first_wrong;   /* as it came; empty if no result was wrong */
    ClaPoint *first_counted; /* likewise, in which a counter of the system's rose */
    /* Points with work, as they came; model/stretches.h keeps these. */
    GPtrArray *opening;
    GPtrArray *recent;
    GPtrArray *worst_second;
    GPtrArray *worst_short;
    GPtrArray *worst_long;
} ClaSeries;

CLA_DECLARE_RECORD(ClaPoint, cla_point)
CLA_DECLARE_RECORD(ClaPoints, cla_points)
CLA_DECLARE_RECORD(ClaSeries, cla_series)

/* Adds @later to @point, which stands for @weight times as long. */
void cla_point_add(ClaPoint *point, const ClaPoint *later, double weight);

/* In the unit of its benchmark; 0 if no work was finished. */
static inline double cla_point_rate(const ClaPoint *point)
{
    return point->seconds > 0 ? point->work / point->seconds / 1e9 : 0;
}

/* The speed of its slowest part; 0 if it is too short to show one. */
double cla_point_slowest_rate(const ClaPoint *point);

/* Adds @point to its own of the ClaSeries items in @all, or to a new one, and returns that. */
ClaSeries *cla_series_add(GPtrArray *all, const ClaPoint *point);

static inline const ClaPoint *cla_series_point(const ClaSeries *series, guint index)
{
    return series->points->pdata[index];
}

/* One point for those from @first up to @end. The caller unrefs the result. */
ClaPoint *cla_series_sum(const ClaSeries *series, guint first, guint end);
