#include "engine/tune/tuner.h"

#include "model/run.h"
#include "base/text.h"
#include "engine/tune/search.h"
#include "engine/profiles/profile-match.h"
#include "engine/profiles/profile.h"
#include "engine/storage/tuning-file.h"

#include <glib/gi18n.h>

#define DEFAULT_SECONDS 60
#define LEAST_GAIN 1.03

/* The size and the sampling are chosen to leave time for this many trials. */
#define WANTED_TRIALS 80
#define LEAST_SAMPLING 0.03
#define NEGLIGIBLE_SECONDS 0.3

/* With the first of @chain's settings that fits. */
static ClaAttempt *time_incumbent(ClaTrials *trials, const ClaJob *job, ClaChain *chain)
{
    for (;;) {
        g_autoptr(ClaJob) whole = cla_campaign_complete(trials->campaign, job, chain);
        g_autoptr(ClaAttempt) attempt = cla_trials_run(trials, whole);

        if (!attempt->unfit || !cla_chain_advance(chain))
            return g_steal_pointer(&attempt);
    }
}

/* A matrix product behaves much the same at half the order; a smaller vector would fit a cache. */
static ClaAttempt *find_start(ClaTrials *trials, ClaChain *chain)
{
    const ClaSweep *sweep = trials->sweep;
    g_autoptr(ClaJob) job = cla_sweep_job(sweep, sweep->sizes->len - 1);
    double allowed = trials->seconds / WANTED_TRIALS;
    gboolean shrinks = sweep->by_preset && sweep->benchmark->growth > 2;

    job->budget = CLAMP(allowed / 3, LEAST_SAMPLING, job->budget);
    /* The first trial's time is mostly the compiler's. */
    for (gboolean first = TRUE;; first = FALSE) {
        g_autoptr(ClaAttempt) attempt = time_incumbent(trials, job, chain);
        gboolean too_large =
            attempt->status == CLA_STATUS_SKIPPED && !attempt->ours && sweep->by_preset;
        gboolean too_slow = attempt->status == CLA_STATUS_OK && shrinks && !first &&
                            trials->wall > MAX(allowed, NEGLIGIBLE_SECONDS) + job->budget;

        if ((too_large || too_slow) &&
            job->size > g_array_index(sweep->benchmark->sizes, gint64, 0))
            job->size /= 2;
        else if (!first || attempt->status != CLA_STATUS_OK)
            return g_steal_pointer(&attempt);
    }
}

static gboolean store(const ClaTrials *trials, const ClaJob *winner, double gain, GError **error)
{
    const ClaContext *context = trials->sweep->context;
    g_autoptr(ClaTuning) tuning = cla_tuning_new();

    cla_text_set(&tuning->context, context->id);
    cla_text_set(&tuning->sdk, context->sdk);
    cla_text_set(&tuning->hardware_name, context->hardware_name);
    cla_text_set(&tuning->device, context->device);
    cla_text_set(&tuning->driver, context->driver);
    cla_text_set(&tuning->forced, trials->campaign->commission->plan->profile);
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
static void add_own_profile(ClaTrials *trials, GString *text, const ClaJob *winner)
{
    g_autofree char *name = cla_match_profile(trials->sweep->context, winner->precision);
    g_autoptr(ClaJob) own = cla_record_copy(winner);
    gboolean steady = FALSE;

    if (!*trials->campaign->commission->plan->profile || g_str_equal(name, winner->profile))
        return;
    g_clear_pointer(&own->parameters, g_strfreev);
    own->parameters = g_new0(char *, 1);
    cla_profile_apply(name, own);

    double gain = cla_trials_compare(trials, own, winner, &steady);
    g_autofree char *ratio = cla_text_figure(gain);
    if (gain > 0)
        cla_text_add_sentence(text, "That is %s× the speed of the hardware’s own profile, %s.",
                              ratio, name);
}

/* Returns the attempt to record. */
static ClaAttempt *search(ClaTrials *trials, const ClaAttempt *start)
{
    guint comparisons = *trials->campaign->commission->plan->profile ? 2 : 1;
    ClaSummit summit =
        cla_climb(trials, start, (comparisons * CLA_TRIALS_TO_COMPARE + 6) * trials->wall + 1);
    g_autoptr(ClaJob) best = summit.best;
    gboolean steady = FALSE;
    double gain = best == start->job ? 0 : cla_trials_compare(trials, start->job, best, &steady);
    gboolean kept = steady && gain >= LEAST_GAIN;
    g_autoptr(GString) text = g_string_new(NULL);
    g_autoptr(GError) error = NULL;

    g_string_printf(text, "Tried %u candidates", summit.tried);
    if (summit.dropped)
        g_string_append_printf(text, ", and dropped %u that misbehaved", summit.dropped);
    g_string_append_c(text, '.');
    if (kept && store(trials, best, gain, &error)) {
        g_autofree char *figure = cla_text_figure(gain);

        cla_text_add_sentence(text, "Kept one that is %s× as fast:", figure);
        add_changes(text, start->job, best);
        add_own_profile(trials, text, best);
        trials->campaign->flags = CLA_FLAG_TUNED;
    } else if (cla_campaign_is_stopped(trials->campaign)) {
        cla_text_add_sentence(text, "It was stopped before any was sure.");
    } else {
        cla_text_add_sentence(text,
                              summit.tried ? "None is surely faster." : "The budget allows none.");
    }

    ClaAttempt *attempt = kept ? cla_trials_run(trials, best) : cla_record_copy(start);
    if (error) {
        attempt->ours = TRUE;
        cla_attempt_fail(attempt, CLA_STATUS_SKIPPED, CLA_STAGE_NONE, "%s", error->message);
    } else if (attempt->status == CLA_STATUS_OK) {
        cla_text_set(&attempt->detail, text->str);
    }
    return attempt;
}

static void tune(ClaCampaign *campaign, const ClaSweep *sweep, double seconds)
{
    g_auto(ClaTrials) trials = cla_trials_begin(campaign, sweep, seconds);
    g_autoptr(ClaChain) chain = cla_chain_new(campaign->commission->plan, sweep);
    g_autoptr(ClaAttempt) start = find_start(&trials, chain);
    g_autoptr(ClaAttempt) outcome =
        start->status == CLA_STATUS_OK ? search(&trials, start) : cla_record_ref(start);

    cla_campaign_record(campaign, outcome);
}

void cla_tune(ClaCampaign *campaign)
{
    const ClaPlan *plan = campaign->commission->plan;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, campaign->commission->system);
    g_autoptr(GPtrArray) possible = g_ptr_array_new();
    g_autoptr(GTimer) timer = g_timer_new();

    for (guint i = 0; i < sweeps->len; i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        g_autofree char *obstacle = cla_sweep_obstacle(sweep);

        if (obstacle)
            cla_campaign_pass(campaign, sweep->context, sweep->job, NULL, CLA_STATUS_UNSUPPORTED,
                              obstacle);
        else
            g_ptr_array_add(possible, sweep);
    }

    double budget = plan->budget > 0 ? plan->budget : DEFAULT_SECONDS * possible->len;
    for (guint i = 0; i < possible->len && !cla_campaign_is_stopped(campaign); i++) {
        const ClaSweep *sweep = possible->pdata[i];

        campaign->cost_left = budget - g_timer_elapsed(timer, NULL);
        if (campaign->cost_left > 0)
            tune(campaign, sweep, campaign->cost_left / (possible->len - i));
        else
            cla_campaign_pass(campaign, sweep->context, sweep->job, NULL, CLA_STATUS_SKIPPED,
                              N_("The budget was spent."));
    }
}
