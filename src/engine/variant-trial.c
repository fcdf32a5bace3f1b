#include "engine/variant-trial.h"

#include "analysis/statistics.h"
#include "base/binary-cache.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define SAMPLING_SECONDS 0.04
#define HANG_SECONDS 30

/* Trials are short, and a wrong choice would stay. Where a rival helps, it gains far more. */
#define LEAST_GAIN 1.3

/* A sweep that never has this share of a trial's work is not worth one. */
#define LEAST_WORK 0.125

typedef enum {
    OWN,
    RIVAL,
    SIDES,
} Side;

static const char *const side_names[] = {"own", "rival", NULL};

typedef struct {
    ClaJobLoop *loop;
    const ClaSweep *sweep;
    ClaRunnerSetup setup;
    ClaJob *jobs[SIDES];
    char *remark;
    gboolean sure;
} Trial;

static ClaJob *make_job(const Trial *trial, const ClaProfileFallback *fallback)
{
    const ClaBenchmarkInfo *benchmark = trial->sweep->benchmark;
    ClaJob *job = cla_job_loop_complete_job(trial->loop, trial->sweep->job, fallback);

    cla_text_set(&job->case_name, *benchmark->cases ? *benchmark->cases : "");
    cla_text_set(&job->shape, "");
    job->matrix = 0;
    job->size = benchmark->trial_size;
    job->budget = SAMPLING_SECONDS;
    job->patience = 0;
    return job;
}

/* All that the answer depends on, apart from the driver. */
static char *describe(const Trial *trial)
{
    g_autofree char *job = cla_job_describe(trial->jobs[OWN]);
    g_autofree char *own = g_strjoinv(" ", trial->jobs[OWN]->parameters);
    g_autofree char *rival = g_strjoinv(" ", trial->jobs[RIVAL]->parameters);

    return g_strjoin("\n", trial->sweep->context->id, job, trial->jobs[OWN]->options,
                     trial->jobs[OWN]->variant, own, trial->jobs[RIVAL]->variant, rival, NULL);
}

/* Seconds for an operation, or 0 if it gave no figure. */
static double time_side(Trial *trial, ClaRunner *runner, Side side)
{
    const ClaJob *job = trial->jobs[side];

    cla_job_loop_report_progress(trial->loop, trial->sweep->context, job);

    g_autoptr(ClaAttempt) attempt = cla_runner_measure(runner, job, 0);
    if (cla_status_is_misbehaviour(attempt->status))
        cla_text_take(&trial->remark,
                      g_strdup_printf("A trial of the “%s” kernels at size %" G_GINT64_FORMAT
                                      " came to “%s”: %s",
                                      job->variant, job->size, cla_status_names[attempt->status],
                                      attempt->detail));
    if (attempt->status != CLA_STATUS_OK || (attempt->flags & CLA_FLAG_DISTURBED))
        trial->sure = FALSE;
    return attempt->status == CLA_STATUS_OK ? cla_statistics_median(attempt->samples) : 0;
}

/* If the hardware's own kernels fail, the sweep is to show that. */
static Side compete(Trial *trial)
{
    g_autoptr(ClaRunner) runner = cla_runner_new(&trial->setup);

    cla_runner_close_worker(cla_job_loop_runner(trial->loop, trial->sweep->context));
    trial->sure = TRUE;

    double own = time_side(trial, runner, OWN);
    double rival = own > 0 ? time_side(trial, runner, RIVAL) : 0;

    /* A pause of the machine's can make the first seem slow. */
    if (rival > 0 && own > LEAST_GAIN * rival)
        own = fmin(own, time_side(trial, runner, OWN));
    g_debug("%s takes %g s with its own kernels, and %g s with the rival’s",
            trial->sweep->benchmark->name, own, rival);
    cla_runner_close_worker(runner);
    return rival > 0 && own > LEAST_GAIN * rival ? RIVAL : OWN;
}

static gboolean is_worthwhile(const Trial *trial)
{
    const ClaSweep *sweep = trial->sweep;
    double largest = g_array_index(sweep->sizes, gint64, sweep->sizes->len - 1);

    if (cla_runner_gave_up(cla_job_loop_runner(trial->loop, sweep->context)) ||
        g_hash_table_contains(trial->loop->choices, sweep->context->id))
        return FALSE;
    return pow(largest / sweep->benchmark->trial_size, sweep->benchmark->growth) >= LEAST_WORK;
}

static Side recall_or_compete(Trial *trial, const char *question)
{
    g_autofree char *owner = cla_runner_setup_digest(&trial->setup);
    g_autofree char *key = owner ? cla_binary_cache_key(owner, "variant", question) : NULL;
    g_autoptr(GBytes) kept = key ? cla_binary_cache_load(key) : NULL;

    if (kept)
        return *(const char *) g_bytes_get_data(kept, NULL) == *side_names[RIVAL] ? RIVAL : OWN;
    if (!is_worthwhile(trial))
        return OWN;

    Side winner = compete(trial);
    g_autoptr(GBytes) answer = g_bytes_new_static(side_names[winner], strlen(side_names[winner]));

    if (key && trial->sure)
        cla_binary_cache_save(key, answer);
    g_hash_table_insert(trial->loop->choices, g_strdup(question), (gpointer) side_names[winner]);
    /* An SDK that misbehaves gets no more trials in this run, since each may take a time-out. */
    if (trial->remark)
        g_hash_table_insert(trial->loop->choices, g_strdup(trial->sweep->context->id), NULL);
    return winner;
}

static Side choose(Trial *trial)
{
    g_autofree char *question = describe(trial);
    const char *known = g_hash_table_lookup(trial->loop->choices, question);

    return known ? (Side) cla_name_lookup(side_names, known) : recall_or_compete(trial, question);
}

void cla_variant_trial_run(ClaJobLoop *loop, const ClaSweep *sweep, ClaProfileFallback *fallback)
{
    g_return_if_fail(loop != NULL && sweep != NULL);

    Trial trial = {loop, sweep, .setup = cla_job_loop_runner_setup(loop, sweep->context)};

    if (!fallback || !cla_profile_fallback_has_rival(fallback))
        return;
    cla_runner_setup_hurry(&trial.setup, HANG_SECONDS);

    g_autoptr(ClaJob) own = trial.jobs[OWN] = make_job(&trial, fallback);
    cla_profile_fallback_prefer_rival(fallback, TRUE);

    g_autoptr(ClaJob) rival = trial.jobs[RIVAL] = make_job(&trial, fallback);
    cla_profile_fallback_prefer_rival(fallback, !g_str_equal(own->variant, rival->variant) &&
                                                    choose(&trial) == RIVAL);
    if (trial.remark)
        cla_profile_fallback_remark(fallback, trial.remark);
    g_free(trial.remark);
}
