/* What measuring, checking, diagnosing and tuning share: a runner for each context, the record of
 * attempts, the search for a profile that fits, and progress. */
#pragma once

#include "engine/events.h"
#include "engine/profiles/profile-fallback.h"
#include "engine/supervisor/runner.h"

typedef struct {
    const ClaSystem *system;
    const ClaPlan *plan;
    const GArray *matrix_fds;
    GCancellable *cancellable;
    /* These are called in the job loop's own thread. */
    void (*progress)(const ClaProgress *progress, gpointer data);
    void (*record)(gconstpointer record, gpointer data); /* a ClaAttempt or ClaPoints */
    gpointer data;
    ClaStallWatch *watch; /* optional */
} ClaJobLoopConfig;

typedef struct ClaJobLoop {
    const ClaJobLoopConfig *config;
    int pass;
    guint flags; /* for the attempts of the job in hand */
    gboolean comparing;
    gboolean diagnosing;
    double cost_left; /* guessed seconds of work; the caller moves them on to cost_done */
    double cost_done;
    double budget; /* the seconds from the start, in place of those, if it takes a set time; or 0 */
    double patience_left; /* the seconds that all jobs together may still wait for a quiet moment */
    GPtrArray *attempts;  /* all that have been recorded, oldest first */
    GHashTable *choices;  /* what the trials of variants have found */
    GHashTable *untried;  /* the contexts that get no more of those trials */
    gint64 start;         /* by the monotonic clock */
    char *output_folder;  /* for the outputs of users' kernels; or NULL */
    GError *fault;        /* of Clarena or the machine, that belongs to no attempt; or NULL */

    /* private */
    GHashTable *runners;  /* by ClaContext */
    GHashTable *monitors; /* by hardware */
    GHashTable *traced;   /* the rows whose calls are on record */
    GPtrArray *held;      /* the attempts of the trial in hand; NULL if there is none */
    double patience;      /* the seconds that the next job may wait */
    double reported;      /* when progress last was, in seconds from the start */
    ClaProgress steady;   /* as it was reported then */
    int instance_lock;
} ClaJobLoop;

ClaJobLoop *cla_job_loop_new(const ClaJobLoopConfig *config);

/* Leaves no worker behind. */
void cla_job_loop_free(ClaJobLoop *loop);

/* Records the SDKs that failed before they had a context. */
void cla_job_loop_record_discovery(ClaJobLoop *loop);

void cla_job_loop_record(ClaJobLoop *loop, ClaAttempt *attempt);

/* For a runner on @context whose attempts are not recorded. */
ClaRunnerSetup cla_job_loop_runner_setup(const ClaJobLoop *loop, const ClaContext *context);

/* The job loop's own monitor of @context's hardware. */
ClaMonitor *cla_job_loop_monitor(ClaJobLoop *loop, const ClaContext *context);

/* The job loop's own runner on @context. */
ClaRunner *cla_job_loop_runner(ClaJobLoop *loop, const ClaContext *context);

void cla_job_loop_report_progress(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job);

/* A copy of @job with the plan's options and, unless it is NULL, @fallback's settings, whose
 * ClaFlags go to the attempts that are recorded next. The caller unrefs it. */
ClaJob *cla_job_loop_complete_job(ClaJobLoop *loop, const ClaJob *job,
                                  const ClaProfileFallback *fallback);

/* Runs @job with each of the settings of @fallback in turn, until one fits; or as it is, if
 * @fallback is NULL.
 * @predicted is as in cla_runner_measure(). The caller unrefs the result. */
ClaAttempt *cla_job_loop_run(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job,
                             ClaProfileFallback *fallback, double predicted);

/* Runs the job of @first, which gave a figure, again. @shares is as in ClaJob. The caller unrefs
 * the result. */
ClaAttempt *cla_job_loop_repeat(ClaJobLoop *loop, const ClaContext *context,
                                const ClaAttempt *first, gboolean shares);

/* Runs @job, with @cached binaries or from source, but adds its attempts to @held and does not
 * record them. The caller unrefs the result. */
ClaAttempt *cla_job_loop_try(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job,
                             gboolean cached, GPtrArray *held);

/* Whether waiting for other programs to pause has lately been of use. */
gboolean cla_job_loop_hopes_for_quiet(const ClaJobLoop *loop);

/* Records @job as not run, with the neutral @status, for @reason. */
void cla_job_loop_skip(ClaJobLoop *loop, const ClaContext *context, const ClaJob *job,
                       const ClaProfileFallback *fallback, ClaStatus status, const char *reason);

gboolean cla_job_loop_is_stopped(const ClaJobLoop *loop);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaJobLoop, cla_job_loop_free)
