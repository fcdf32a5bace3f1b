/* The backend as the window sees it: what has been found, what is running, and what each view
 * has to show. Pages read its state and observe its signals:
 *
 * - changed: the phase has, or the files of a view model
 * - sdks-found: `found` and `pending` have changed
 * - system-changed: discovery has begun or ended
 * - view-changed::NAME (view): the model of the view of that name has another analysis, or none
 * - progress: `status`, `fraction` or `stall` has changed
 * - job-began (ClaProgress): far more often than that, so a handler only takes note
 * - contended: another instance is at work; once in a run
 * - notice (text): something to tell the user at once
 * - run-began, run-ended: of a run or a diagnosis; the state says how it ended */
#pragma once

#include "analysis/analysis.h"
#include "app/views.h"
#include "engine/supervisor/stall-watch.h"
#include "present/document/document.h"

#include <glib-object.h>

G_DECLARE_FINAL_TYPE(ClaRunController, cla_run_controller, CLA, RUN_CONTROLLER, GObject)

typedef enum {
    CLA_PHASE_DISCOVERING,
    CLA_PHASE_IDLE,
    CLA_PHASE_RUNNING,
    CLA_PHASE_CLOSED,
} ClaPhase;

/* What one page shows. */
typedef struct {
    ClaAnalysis *analysis;
    ClaDocument *answers; /* its document, down to CLA_DEPTH_DEVICES */
    char **paths;         /* of its runs' files, once they have them */
    /* The rest is only for a run that this window has worked on. */
    ClaRun *run;         /* NULL until it has begun */
    GPtrArray *matrices; /* of ClaMatrix */
    char *ending;        /* a line on how it ended; or NULL */
} ClaViewModel;

typedef struct {
    ClaPhase phase;
    char **icd_paths;
    ClaPlan *discovery;      /* has the variables, the timeout and the hosts for that */
    ClaSystem *found;        /* so far; never NULL */
    char **pending;          /* the ids of the SDKs that have yet to answer, or NULL */
    ClaSystem *system;       /* NULL unless discovery has succeeded */
    GError *discovery_error; /* NULL unless it has failed */
    ClaViewModel models[CLA_VIEWS];
    guint generation; /* goes up whenever runs begin or are opened */
    char *status;     /* a line on what is going on, or NULL */
    double fraction;  /* negative if unknown */
    /* Of the run or diagnosis that is going, or was last. */
    ClaView view;
    const ClaContext *busy; /* on this machine */
    ClaStall stall;
    char *diagnosed; /* the key of the row, or NULL in a run */
    gboolean stopped;
    GError *run_error;
} ClaRunState;

/* @icd_paths, which may be NULL, add SDKs. It is idle until the first rescan. */
ClaRunController *cla_run_controller_new(char *const *icd_paths);

/* Stops what is going on. No signal follows. */
void cla_run_controller_close(ClaRunController *self);

/* It lasts as long as @self. */
const ClaRunState *cla_run_controller_get_state(ClaRunController *self);

/* Looks for SDKs: now, or as soon as it is idle. */
void cla_run_controller_rescan(ClaRunController *self);

/* Looks for SDKs, and copies Clarena to @destination if it lacks it. It must be idle. */
void cla_run_controller_copy_bundle(ClaRunController *self, const char *destination);

/* Looks for SDKs with @plan from now on, and again at once if its variables or hosts are other
 * ones. */
void cla_run_controller_set_discovery(ClaRunController *self, const ClaPlan *plan);

/* Replaces the view model of @plan's kind. These three need it to be idle. */
void cla_run_controller_start(ClaRunController *self, const ClaPlan *plan,
                              const GPtrArray *matrices);

/* Goes on with the measurement that is on show. */
void cla_run_controller_resume(ClaRunController *self, const GPtrArray *matrices);

/* Diagnoses @failure, which is in the view model of @view. */
void cla_run_controller_diagnose(ClaRunController *self, ClaView view, const ClaRow *failure,
                                 const GPtrArray *matrices);

/* Gives up on the job that has stalled. */
void cla_run_controller_skip(ClaRunController *self);

void cla_run_controller_stop(ClaRunController *self);

/* Says that runs are being read, and returns the generation that they are for. */
guint cla_run_controller_begin_opening(ClaRunController *self);

/* Shows @analysis of the files at @paths in the view model of @view, unless it is NULL. */
void cla_run_controller_end_opening(ClaRunController *self, ClaView view, ClaAnalysis *analysis,
                                    char *const *paths);

/* Replaces only the analysis in the view model of @view. */
void cla_run_controller_set_analysis(ClaRunController *self, ClaView view, ClaAnalysis *analysis);

/* A run that is on show stays so, without its file. */
void cla_run_controller_forget_file(ClaRunController *self, const char *path);
