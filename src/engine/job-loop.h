/* What measuring, checking, diagnosing and tuning share: a runner for each context, the record of
 * attempts, the search for a profile that fits, and progress. */
#pragma once

#include "engine/backend.h"
#include "engine/profiles/profile-fallback.h"
#include "engine/supervisor/runner.h"

typedef struct {
    const ClaSystem *system;
    const ClaPlan *plan;
    const GArray *matrix_fds;
    GCancellable *cancellable;
    /* Both are called in the campaign's own thread. */
    void (*progress)(const ClaProgress *progress, gpointer data);
    void (*record)(const ClaAttempt *attempt, gpointer data);
    gpointer data;
} ClaCommission;

typedef struct {
    const ClaCommission *commission;
    int round;
    guint flags; /* for the attempts of the job in hand */
    gboolean diagnosing;
    double cost_left; /* guessed seconds of work; the caller moves them on to cost_done */
    double cost_done;
    double patience_left; /* the seconds that all jobs together may still wait for a quiet moment */
    GPtrArray *attempts;  /* all that have been recorded, oldest first */

    /* private */
    GHashTable *runners; /* by ClaContext */
    GHashTable *traced;  /* the rows whose calls are on record */
    gint64 start;
    double patience;    /* the seconds that the next job may wait */
    double reported;    /* when progress last was, in seconds from the start */
    ClaProgress steady; /* as it was reported then */
    int membership;
} ClaCampaign;

ClaCampaign *cla_campaign_new(const ClaCommission *commission);

/* Leaves no worker behind. */
void cla_campaign_free(ClaCampaign *campaign);

/* Records the SDKs that failed before they had a context. */
void cla_campaign_record_discovery(ClaCampaign *campaign);

void cla_campaign_record(ClaCampaign *campaign, ClaAttempt *attempt);

/* For a runner on @context whose attempts are not recorded. */
ClaRunnerSetup cla_campaign_setup(const ClaCampaign *campaign, const ClaContext *context);

/* The campaign's own runner on @context. */
ClaRunner *cla_campaign_runner(ClaCampaign *campaign, const ClaContext *context);

void cla_campaign_report(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job);

/* A copy of @job with the plan's options and, unless it is NULL, @chain's settings, whose ClaFlags
 * go to the attempts that are recorded next. The caller unrefs it. */
ClaJob *cla_campaign_complete(ClaCampaign *campaign, const ClaJob *job, const ClaChain *chain);

/* Runs @job with each of the settings of @chain in turn, until one fits; or as it is, if @chain is
 * NULL.
 * @predicted is as in cla_runner_measure(). The caller unrefs the result. */
ClaAttempt *cla_campaign_run(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job,
                             ClaChain *chain, double predicted);

/* Runs the job of @first, which gave a figure, again. @shares is as in ClaJob. The caller unrefs
 * the result. */
ClaAttempt *cla_campaign_repeat(ClaCampaign *campaign, const ClaContext *context,
                                const ClaAttempt *first, gboolean shares);

/* Whether waiting for other programs to pause has lately been of use. */
gboolean cla_campaign_hopes_for_quiet(const ClaCampaign *campaign);

/* Records @job as not run, with the neutral @status, for @reason. */
void cla_campaign_pass(ClaCampaign *campaign, const ClaContext *context, const ClaJob *job,
                       const ClaChain *chain, ClaStatus status, const char *reason);

gboolean cla_campaign_is_stopped(const ClaCampaign *campaign);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaCampaign, cla_campaign_free)
