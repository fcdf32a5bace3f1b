/* The backend thread, which does everything that may wait on a driver. Front ends send it commands
 * and never block; it answers through a listener, in the thread that created it. */
#pragma once

#include "formats/matrix/matrix.h"
#include "model/run.h"

typedef struct ClaBackend ClaBackend;

typedef struct {
    const ClaContext *context; /* being measured */
    const ClaJob *job;
    double fraction;     /* of the whole run, from 0 to 1 */
    double seconds_left; /* an estimate, which leaves out diagnoses */
    ClaRunKind kind;
    int pass;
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
    /* A job is about to start. */
    void (*progress)(const ClaProgress *progress, gpointer data);
    /* @run has begun, or has gained an attempt. It changes only in the listener's thread. */
    void (*run_changed)(const ClaRun *run, gpointer data);
    /* The run is over and no worker is left. @run is NULL if it never began. @path is its file, if
     * it has one. @error is a fault of Clarena or the machine; @run holds what was measured anyway.
     */
    void (*run_ended)(const ClaRun *run, const char *path, gboolean stopped, const GError *error,
                      gpointer data);
} ClaBackendListener;

ClaBackend *cla_backend_new(const ClaBackendListener *listener, gpointer data);

/* Stops what is going on and ends the thread. The listener is not called again. */
void cla_backend_free(ClaBackend *backend);

/* Looks for SDKs, those at @icd_paths too, which may be NULL, and asks each for its devices, with
 * @plan's timeout and environment. If @plan names contexts, other SDKs are not started. */
void cla_backend_discover(ClaBackend *backend, char *const *icd_paths, const ClaPlan *plan);

/* Runs @plan on what the last discovery found, with the ClaMatrix items of @matrices as
 * the matrices it lists. The run file goes to @output, or to the user's data folder if that is
 * NULL. */
void cla_backend_run(ClaBackend *backend, const ClaPlan *plan, const GPtrArray *matrices,
                     const char *output);

/* Goes on with the stopped or killed run at @path, if the last discovery found its contexts as they
 * were. @matrices are the ones that its plan lists. */
void cla_backend_resume(ClaBackend *backend, const char *path, const GPtrArray *matrices);

/* Diagnoses @failure, an attempt of @run, which has ended and is stored at @path. @matrices are the
 * ones that it ran with. The listener hears of it as if the run went on. */
void cla_backend_diagnose(ClaBackend *backend, ClaRun *run, const GPtrArray *matrices,
                          const char *path, const ClaAttempt *failure);

/* Ends the commands given so far, promptly. A discovery then reports the SDKs that have answered,
 * with the others as `cancelled`, and a run keeps what it measured. */
void cla_backend_stop(ClaBackend *backend);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaBackend, cla_backend_free)
