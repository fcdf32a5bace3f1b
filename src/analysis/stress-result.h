/* How a context stood up to one stress test. */
#pragma once

#include "model/row.h"

/* The gravest first. */
typedef enum {
    CLA_OUTCOME_WRONG,
    CLA_OUTCOME_OVERHEATED,
    CLA_OUTCOME_FAILED,
    CLA_OUTCOME_COUNTED, /* the system's counters show a fault */
    CLA_OUTCOME_BRAKED,  /* the hardware cut its own clock */
    CLA_OUTCOME_STALLED,
    CLA_OUTCOME_UNTESTED, /* not for as long as was planned, or not in a run that finished */
    CLA_OUTCOME_STARVED,
    CLA_OUTCOME_SLOWED,
    CLA_OUTCOME_GOING,
    CLA_OUTCOME_HELD,
} ClaOutcome;

/* What a test lacked, so that it was no full load. */
typedef enum {
    CLA_LACK_PROCESSOR = 1 << 0, /* other programs took it */
    CLA_LACK_WORK = 1 << 1,      /* it was mostly far below its own best speed */
    CLA_LACK_MEMORY = 1 << 2,
    CLA_LACK_DEVICE = 1 << 3, /* other programs were at work on it */
} ClaLacks;

typedef struct {
    ClaSeries *series; /* has no point if the test never began */
    const ClaContext *context;
    const ClaBenchmarkInfo *benchmark;
    ClaPrecision precision; /* of its products; none while that is not known */
    double planned;         /* seconds */
    double start;    /* of the first load on its context, as a point's time; NAN if none began */
    ClaPoint *whole; /* the sum of all points, */
    ClaPoint *load;  /* and of those with work, if there are any */
    gboolean cut_short;
    gboolean interrupted; /* a job of its context ended through no fault of the SDK, as by a kill */
    guint lacks;          /* ClaLacks */
    double stall;         /* the seconds that its worst stall cost; or 0 */
    double stall_onset;   /* from the start */
    gboolean faulty;      /* by the system's counters */
    ClaCounters
        *counters;      /* in all tests of its context, if it is the last and any began; or NULL */
    ClaOutcome outcome; /* the worst in all tests of its context */

    /* These are NULL unless it slowed down. */
    ClaPoint *early;   /* a typical point at full speed, */
    ClaPoint *slowest; /* and one of its slowest stretch, with all of that stretch's limits */
    double onset;      /* the seconds from the start until it began to */
} ClaStressResult;

/* One for each test that @run has, or was to have, by context. They point into @run. The caller
 * unrefs the array. */
GPtrArray *cla_stress_result_assess(const ClaRun *run);

/* The gravest outcome among @all; CLA_OUTCOME_HELD if there is none. */
ClaOutcome cla_stress_result_worst(const GPtrArray *all);

/* The bytes that a memory test went over. */
double cla_stress_result_bytes(const ClaStressResult *result);
