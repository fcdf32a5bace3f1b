/* What the backend tells a front end. */
#pragma once

#include "model/run.h"

typedef struct {
    const ClaContext *context; /* being measured */
    const ClaJob *job;         /* or NULL, if the run's kind describes where it stands */
    double fraction;           /* of the whole run, from 0 to 1 */
    double seconds_left;       /* an estimate, which leaves out diagnoses */
    int pass;
    gboolean comparing; /* the outputs of users' kernels, which takes no known time */
    gboolean diagnosing;
    gboolean contended; /* another instance is at work on this machine */
} ClaProgress;

/* Arguments are borrowed for the call; records may be kept with cla_record_ref(). Any member may
 * be NULL. */
typedef struct {
    /* Discovery has learnt more. @system is new each time and lists only the SDKs that have
     * answered; @pending holds the ids of the others. */
    void (*discovering)(const ClaSystem *system, char *const *pending, gpointer data);
    /* Discovery is over. Either @system or @error is NULL. */
    void (*discovered)(const ClaSystem *system, const GError *error, gpointer data);
    /* A job is about to start, or a second of a stress test has passed. */
    void (*progress)(const ClaProgress *progress, gpointer data);
    /* @run has begun, or has gained @record: a ClaAttempt, ClaPoints, or a ClaRemote that has
     * finished. It changes only in the listener's thread. */
    void (*run_changed)(const ClaRun *run, gconstpointer record, gpointer data);
    /* The run is over and no worker is left. @run is NULL if it never began. @path is its file, if
     * it has one. @error is a fault of Clarena or the machine; @run holds what was measured anyway.
     */
    void (*run_ended)(const ClaRun *run, const char *path, gboolean stopped, const GError *error,
                      gpointer data);
    /* Something to tell the user at once: a host is lost, or a job waits in Slurm's queue. */
    void (*notice)(const char *text, gpointer data);
} ClaBackendListener;
