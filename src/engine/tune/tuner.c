#include "engine/tune/tuner.h"

#include "base/text.h"
#include "engine/profiles/profile-match.h"
#include "engine/profiles/profile.h"
#include "engine/storage/tuning-file.h"
#include "engine/tune/search.h"
#include "engine/variant-trial.h"
#include "model/run.h"

#include <glib/gi18n.h>

#define DEFAULT_SECONDS 60
#define LEAST_GAIN 1.03

/* The size and the sampling are chosen to leave time for this many trials. */
#define WANTED_TRIALS 80
#define LEAST_SAMPLING 0.03
#define NEGLIGIBLE_SECONDS 0.3

/* With the first of @fallback's settings that fits. */
static ClaAttempt *time_incumbent(ClaCandidates *candidates, const ClaJob *job,
                                  ClaProfileFallback *fallback)
{
    for (;;) {
        g_autoptr(ClaJob) whole = cla_job_loop_complete_job(candidates->loop, job, fallback);
        g_autoptr(ClaAttempt) attempt = cla_candidates_run(candidates, whole);

        if (!attempt->unfit || !cla_profile_fallback_advance(fallback))
            return g_steal_pointer(&attempt);
    }
}

/* A matrix product behaves much the same at half the order; a smaller vector would fit a cache. */
static ClaAttempt *find_start(ClaCandidates *candidates, ClaProfileFallback *fallback)
{
    const ClaSweep *sweep = candidates->sweep;
    g_autoptr(ClaJob) job = cla_sweep_job(sweep, sweep->sizes->len - 1);
    double allowed = candidates->seconds / WANTED_TRIALS;
    gboolean shrinks = sweep->by_preset && sweep->benchmark->growth > 2;

    job->budget = CLAMP(allowed / 3, LEAST_SAMPLING, job->budget);
    /* The first trial's time is mostly the compiler's. */
    for (gboolean first = TRUE;; first = FALSE) {
        g_autoptr(ClaAttempt) attempt = time_incumbent(candidates, job, fallback);
        gboolean too_large =
            attempt->status == CLA_STATUS_SKIPPED && !attempt->ours && sweep->by_preset;
        gboolean too_slow = attempt->status == CLA_STATUS_OK && shrinks && !first &&
                            candidates->wall > MAX(allowed, NEGLIGIBLE_SECONDS) + job->budget;

        if ((too_large || too_slow) &&
            job->size > g_array_index(sweep->benchmark->sizes, gint64, 0))
            job->size /= 2;
        else if (!first || attempt->status != CLA_STATUS_OK)
            return g_steal_pointer(&attempt);
    }
}

static gboolean store(const ClaCandidates *candidates, const ClaJob *winner, double gain,
                      GError **error)
{
    const ClaContext *context = candidates->sweep->context;
    g_autoptr(ClaTuning) tuning = cla_tuning_new();

    cla_text_set(&tuning->context, context->id);
    cla_text_set(&tuning->sdk, context->sdk);
    cla_text_set(&tuning->hardware_name, *context->board ? context->board : context->hardware_name);
    cla_text_set(&tuning->device, context->device);
    cla_text_set(&tuning->driver, context->driver);
    cla_text_set(&tuning->forced, candidates->loop->config->plan->profile);
    cla_text_take(&tuning->time, cla_run_timestamp());
    cla_record_set(&tuning->job, winner);
    tuning->gain = gain;
    return cla_tuning_save(tuning, error);
}

static void add_changes(GString *text, const ClaJob *before, const ClaJob *after)
{
    for (char **parameter = after->parameters; *parameter; parameter++)
        if (!cla_text_listed(before->parameters, *parameter))
            g_string_append_printf(text, " %s", *parameter);
    g_string_append_c(text, '.');
}

/* A search that was made to start elsewhere may end below where the hardware's profile begins. */
static void add_own_profile(ClaCandidates *candidates, GString *text, const ClaJob *winner)
{
    g_autofree char *name = cla_profile_match(candidates->sweep->context, winner->precision);
    g_autoptr(ClaJob) own = cla_record_copy(winner);
    gboolean steady = FALSE;

    if (!*candidates->loop->config->plan->profile || g_str_equal(name, winner->profile))
        return;
    cla_text_clear(&own->parameters);
    cla_profile_apply(name, own);

    double gain = cla_candidates_compare(candidates, own, winner, &steady);
    g_autofree char *ratio = cla_text_figure(gain);
    if (gain > 0)
        cla_text_add_sentence(text, "That is %s× the speed of the hardware’s own profile, %s.",
                              ratio, name);
}

/* Returns the attempt to record. */
static ClaAttempt *search(ClaCandidates *candidates, const ClaAttempt *start)
{
    guint comparisons = *candidates->loop->config->plan->profile ? 2 : 1;
    ClaSearchResult result =
        cla_tune_search(candidates, start,
                        (comparisons * CLA_CANDIDATE_RUNS_TO_COMPARE + 6) * candidates->wall + 1);
    g_autoptr(ClaJob) best = result.best;
    gboolean steady = FALSE;
    double gain =
        best == start->job ? 0 : cla_candidates_compare(candidates, start->job, best, &steady);
    gboolean kept = steady && gain >= LEAST_GAIN;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    g_string_printf(text, "Tried %u candidate%s", result.tried, result.tried == 1 ? "" : "s");
    if (result.dropped)
        g_string_append_printf(text, ", and dropped %u that misbehaved", result.dropped);
    g_string_append_c(text, '.');
    if (result.exhausted)
        cla_text_add_sentence(text, "It found no other to try.");
    if (kept && store(candidates, best, gain, &error)) {
        g_autofree char *figure = cla_text_figure(gain);

        cla_text_add_sentence(text, "Kept one that is %s× as fast:", figure);
        add_changes(text, start->job, best);
        add_own_profile(candidates, text, best);
        candidates->loop->flags = CLA_FLAG_TUNED;
    } else if (cla_job_loop_is_stopped(candidates->loop)) {
        cla_text_add_sentence(text, "It was stopped before any was sure.");
    } else {
        cla_text_add_sentence(text, result.tried || result.exhausted ? "None is surely faster."
                                                                     : "The budget allows none.");
    }

    ClaAttempt *attempt = kept ? cla_candidates_run(candidates, best) : cla_record_copy(start);
    if (error) {
        attempt->ours = TRUE;
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", error->message);
    } else if (attempt->status == CLA_STATUS_OK) {
        cla_text_set(&attempt->detail, text->str);
    }
    return attempt;
}

static void tune(ClaJobLoop *loop, const ClaSweep *sweep, double seconds)
{
    g_auto(ClaCandidates) candidates = cla_candidates_begin(loop, sweep, seconds);
    g_autoptr(ClaProfileFallback) fallback = cla_profile_fallback_new(loop->config->plan, sweep);
    g_autoptr(GPtrArray) failures = cla_variant_trial_run(loop, sweep, fallback);

    cla_runner_close_worker(cla_job_loop_runner(loop, sweep->context));

    g_autoptr(ClaAttempt) start = find_start(&candidates, fallback);
    g_autoptr(ClaAttempt) outcome =
        start->status == CLA_STATUS_OK ? search(&candidates, start) : cla_record_ref(start);

    cla_job_loop_record(loop, outcome);
    cla_variant_trial_conclude(loop, failures, outcome);
}

void cla_tune(ClaJobLoop *loop)
{
    const ClaPlan *plan = loop->config->plan;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, loop->config->system);
    g_autoptr(GPtrArray) possible = g_ptr_array_new();

    for (guint i = 0; i < sweeps->len; i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        g_autofree char *obstacle = cla_sweep_obstacle(sweep);

        if (obstacle)
            cla_job_loop_skip(loop, sweep->context, sweep->job, NULL, CLA_STATUS_UNSUPPORTED,
                              obstacle);
        else
            g_ptr_array_add(possible, sweep);
    }

    loop->budget = plan->budget > 0 ? plan->budget : DEFAULT_SECONDS * possible->len;
    for (guint i = 0; i < possible->len && !cla_job_loop_is_stopped(loop); i++) {
        const ClaSweep *sweep = possible->pdata[i];
        double left =
            loop->budget - (double) (g_get_monotonic_time() - loop->start) / G_USEC_PER_SEC;

        if (left > 0)
            tune(loop, sweep, left / (possible->len - i));
        else
            cla_job_loop_skip(loop, sweep->context, sweep->job, NULL, CLA_STATUS_SKIPPED,
                              N_("The budget was spent."));
    }
}
