#include "engine/variant-trial.h"

#include "analysis/statistics.h"
#include "base/binary-cache.h"
#include "base/text.h"

#include <math.h>
#include <string.h>

#define SAMPLING_SECONDS 0.04

/* Trials are short, and a wrong choice would stay. Where a rival helps, it gains far more. */
#define LEAST_GAIN 1.3

/* On a busy machine, only so clear an answer is remembered. */
#define GAIN_IN_DISTURBANCE 4

/* Both are shares of the work at the benchmark's trial size. A benchmark that stays below the first
 * is not worth a trial. Up to the second, one of a sweep's own sizes is taken, so that a failure
 * has a row.
 */
#define LEAST_WORK 0.125
#define MOST_WORK 16

typedef enum {
    OWN,
    RIVAL,
    SIDES,
} Side;

static const char *const side_names[] = {"own", "rival", NULL};

typedef struct {
    ClaJobLoop *loop;
    const ClaSweep *sweep;
    gint64 size;
    ClaJob *jobs[SIDES];
    GPtrArray *failures;
    gboolean disturbed;
    gboolean sure;
} Trial;

static double share_of_work(const ClaSweep *sweep, gint64 size)
{
    return pow((double) size / sweep->benchmark->trial_size, sweep->benchmark->growth);
}

static gint64 choose_size(const ClaSweep *sweep)
{
    for (guint i = 0; i < sweep->sizes->len && !sweep->job->matrix && !*sweep->job->shape; i++) {
        gint64 size = g_array_index(sweep->sizes, gint64, i);

        if (share_of_work(sweep, size) >= 1 && share_of_work(sweep, size) <= MOST_WORK)
            return size;
    }
    return sweep->benchmark->trial_size;
}

static ClaJob *make_job(const Trial *trial, const ClaProfileFallback *fallback)
{
    const ClaSweep *sweep = trial->sweep;
    ClaJob *job = cla_job_loop_complete_job(trial->loop, sweep->job, fallback);

    if (job->matrix)
        cla_text_set(&job->case_name, *sweep->benchmark->cases);
    cla_text_set(&job->shape, "");
    job->matrix = 0;
    job->size = trial->size;
    job->budget = SAMPLING_SECONDS;
    job->patience = 0;
    return job;
}

/* All that the answer is taken to depend on, apart from the driver. */
static char *describe(const Trial *trial)
{
    const ClaJob *own = trial->jobs[OWN];
    const ClaJob *rival = trial->jobs[RIVAL];
    g_autofree char *own_parameters = g_strjoinv(" ", own->parameters);
    g_autofree char *rival_parameters = g_strjoinv(" ", rival->parameters);

    return g_strjoin("\n", trial->sweep->context->id, own->benchmark,
                     cla_precision_names[own->precision], own->options, own->variant,
                     own_parameters, rival->variant, rival_parameters, NULL);
}

/* Seconds for an operation, or 0 if it gave no figure. */
static double time_side(Trial *trial, Side side)
{
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(cla_record_unref);
    /* The rival mostly loses, and PoCL takes as long to give a binary as to compile twice. */
    g_autoptr(ClaAttempt) attempt =
        cla_job_loop_try(trial->loop, trial->sweep->context, trial->jobs[side], side == OWN, held);

    if (cla_status_is_misbehaviour(attempt->status))
        g_ptr_array_extend_and_steal(trial->failures, g_steal_pointer(&held));
    trial->disturbed |= (attempt->flags & CLA_FLAG_DISTURBED) != 0;
    return attempt->status == CLA_STATUS_OK ? cla_statistics_median(attempt->samples) : 0;
}

static Side compete(Trial *trial)
{
    double own = time_side(trial, OWN);
    double rival = own > 0 ? time_side(trial, RIVAL) : 0;

    /* A pause of the machine's can make the first seem slow. */
    if (rival > 0 && own > LEAST_GAIN * rival)
        own = fmin(own, time_side(trial, OWN));
    g_debug("%s takes %g s with its own kernels, and %g s with the rival’s",
            trial->sweep->benchmark->name, own, rival);
    trial->sure = own > 0 && rival > 0 &&
                  (!trial->disturbed || fmax(own / rival, rival / own) > GAIN_IN_DISTURBANCE);
    return rival > 0 && own > LEAST_GAIN * rival ? RIVAL : OWN;
}

static gboolean is_worthwhile(const Trial *trial)
{
    const ClaSweep *sweep = trial->sweep;
    double least_values =
        pow((double) g_array_index(sweep->sizes, gint64, 0), MIN(sweep->benchmark->growth, 2));

    if (least_values * sizeof(float) > sweep->context->memory_bytes)
        return FALSE;
    return share_of_work(sweep, sweep->greatest) >= LEAST_WORK &&
           !g_hash_table_contains(trial->loop->untried, sweep->context);
}

static Side recall_or_compete(Trial *trial, const char *question)
{
    ClaRunnerSetup setup = cla_job_loop_runner_setup(trial->loop, trial->sweep->context);
    g_autofree char *owner = cla_runner_setup_digest(&setup);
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
    if (trial->failures->len > 0)
        g_hash_table_add(trial->loop->untried, (gpointer) trial->sweep->context);
    return winner;
}

static Side choose(Trial *trial)
{
    g_autofree char *question = describe(trial);
    const char *known = g_hash_table_lookup(trial->loop->choices, question);

    return known ? (Side) cla_name_lookup(side_names, known) : recall_or_compete(trial, question);
}

static gboolean have_other_kernels(const ClaJob *own, const ClaJob *rival)
{
    return !g_str_equal(own->variant, rival->variant) ||
           cla_job_parameter(own, "IMAGES") != cla_job_parameter(rival, "IMAGES");
}

/* Whether @fallback has moved to a rival. */
static gboolean challenge(Trial *trial, ClaProfileFallback *fallback)
{
    g_autoptr(ClaJob) own = trial->jobs[OWN] = make_job(trial, fallback);

    if (!cla_profile_fallback_take_rival(fallback))
        return FALSE;

    g_autoptr(ClaJob) rival = trial->jobs[RIVAL] = make_job(trial, fallback);
    if (have_other_kernels(own, rival) && choose(trial) == RIVAL)
        return TRUE;
    cla_profile_fallback_advance(fallback);
    return FALSE;
}

GPtrArray *cla_variant_trial_run(ClaJobLoop *loop, const ClaSweep *sweep,
                                 ClaProfileFallback *fallback)
{
    g_return_val_if_fail(loop != NULL && sweep != NULL && fallback != NULL, NULL);

    GPtrArray *failures = g_ptr_array_new_with_free_func(cla_record_unref);
    gint64 size = choose_size(sweep);

    /* Between faster kernels, the cost of a launch would hide the difference at the same size. */
    while (challenge(&(Trial){loop, sweep, size, .failures = failures}, fallback))
        size = 2 * sweep->benchmark->trial_size;
    return failures;
}

void cla_variant_trial_conclude(ClaJobLoop *loop, const GPtrArray *failures,
                                const ClaAttempt *first)
{
    g_return_if_fail(loop != NULL && failures != NULL && first != NULL);

    for (guint i = 0; i < failures->len && !cla_status_is_misbehaviour(first->status); i++)
        cla_job_loop_record(loop, failures->pdata[i]);
}
