/* A run: what was planned, on what, and every attempt so far. */
#pragma once

#include "model/attempt.h"
#include "model/plan-scope.h"

/* The version of the run file's format that this program writes. */
#define CLA_RUN_FORMAT 1

typedef enum {
    CLA_ENDING_NONE, /* it is still going */
    CLA_ENDING_STOPPED,
    CLA_ENDING_FINISHED,
    CLA_ENDING_INTERRUPTED, /* it has no closing line, and no program is writing it */
    CLA_ENDING_UNREADABLE,  /* only in the history's list of files */
} ClaEnding;

extern const char *const cla_ending_names[];

typedef struct ClaRun {
    ClaRecord record;
    gint64 format;
    char *version; /* of Clarena */
    char *id;
    char *time;
    char *name; /* the user's; empty if it has none */
    ClaSystem *system;
    ClaPlan *plan;
    GPtrArray *attempts;   /* of ClaAttempt, oldest first; only ever appended to */
    GPtrArray *series;     /* of ClaSeries, if it is a stress test */
    char **finished_hosts; /* the names of the system's remotes that have done their part */
    ClaEnding ending;      /* told by a file's closing line, not by its header */
} ClaRun;

CLA_DECLARE_RECORD(ClaRun, cla_run)

/* A run of @plan on @system that starts now, under an id that no other has. */
ClaRun *cla_run_begin(const ClaSystem *system, const ClaPlan *plan);

/* The present moment as runs and attempts record it. The caller frees the result. */
char *cla_run_timestamp(void);

/* Adds those of @points to @run's series whose context and test it knows. */
void cla_run_add_points(ClaRun *run, const ClaPoints *points);

/* Whether @remote, one of @run's, takes part in it and has yet to finish. */
gboolean cla_run_awaits(const ClaRun *run, const ClaRemote *remote);

/* @run as it is now, for another thread to read while it goes on. The caller unrefs the result. */
ClaRun *cla_run_snapshot(const ClaRun *run);

/* When it began, in the user's time zone and language. The caller frees each result. */
char *cla_run_date(const ClaRun *run);

/* Its name, or else its date. */
char *cla_run_title(const ClaRun *run);
