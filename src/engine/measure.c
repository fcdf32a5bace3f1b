#include "engine/measure.h"

#include "core/statistics.h"
#include "core/text.h"
#include "engine/profile.h"
#include "engine/runner.h"
#include "engine/sweep.h"

#include <math.h>

/* The guessed costs count as this many seconds of experience when the pace is worked out. */
#define PRIOR_SECONDS 10

typedef struct {
    const ClaMeasurement *measurement;
    GHashTable *runners; /* by ClaContext */
    int round;
    guint flags; /* for the attempts of the job in hand */
    gint64 start;
    double cost_left;
    double cost_done;
} Campaign;

/* A sweep in progress. */
typedef struct {
    ClaSweep *sweep;
    ClaRunner *runner;
    char **profile; /* the first of the chain that has not proved unfit */
    /* The last two sizes that were measured, the later first; 0 where there is none yet. */
    double sizes[2];
    double seconds[2];
    ClaStatus neutral; /* the status of the remaining sizes, once there is a reason */
    char *reason;
} Climb;

static void record(ClaAttempt *attempt, gpointer data)
{
    const Campaign *campaign = data;

    attempt->round = campaign->round;
    if (attempt->status == CLA_STATUS_OK)
        attempt->flags |= campaign->flags;
    campaign->measurement->record(attempt, campaign->measurement->data);
}

static void record_discovery(Campaign *campaign, const ClaSdk *sdk)
{
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();

    cla_attempt_fail(attempt, sdk->status, sdk->stage, "%s", sdk->detail);
    attempt->ours = sdk->status == CLA_STATUS_SKIPPED;
    cla_text_set(&attempt->context, sdk->id);
    cla_text_set(&attempt->job->benchmark, CLA_BENCHMARK_DISCOVER);
    cla_text_set(&attempt->log, sdk->log);
    cla_text_take(&attempt->time, cla_run_timestamp());
    record(attempt, campaign);
}

static ClaRunner *find_runner(Campaign *campaign, const ClaContext *context)
{
    const ClaMeasurement *measurement = campaign->measurement;
    ClaRunner *runner = g_hash_table_lookup(campaign->runners, context);

    if (!runner) {
        runner = cla_runner_new(&(ClaRunnerSetup){
            .sdk = cla_system_sdk(measurement->system, context->sdk),
            .context = context,
            .matrix_fds = measurement->matrix_fds,
            .timeout = measurement->plan->timeout,
            .cancellable = measurement->cancellable,
            .record = record,
            .data = campaign,
        });
        g_hash_table_insert(campaign->runners, (gpointer) context, runner);
    }
    return runner;
}

static void report(const Campaign *campaign, const ClaContext *context, const ClaJob *job)
{
    double elapsed = (double) (g_get_monotonic_time() - campaign->start) / G_USEC_PER_SEC;
    double pace = (elapsed + PRIOR_SECONDS) / (campaign->cost_done + PRIOR_SECONDS);
    double left = MAX(campaign->cost_left, 0);
    ClaProgress progress = {context, job, campaign->cost_done / (campaign->cost_done + left),
                            left * pace};

    campaign->measurement->progress(&progress, campaign->measurement->data);
}

/* While fixed costs still dominate, the time grows more slowly than the work, so the exponent is
 * taken halfway between the work's and the one last seen. */
static double predict(const Climb *climb, gint64 size)
{
    double growth = climb->sweep->benchmark->growth;
    double seen = growth / 2;

    if (climb->sizes[0] == 0)
        return 0;
    if (climb->sizes[1] > 0)
        seen = log(climb->seconds[0] / climb->seconds[1]) / log(climb->sizes[0] / climb->sizes[1]);
    return climb->seconds[0] * pow(size / climb->sizes[0], (growth + CLAMP(seen, 0, growth)) / 2);
}

static ClaJob *make_job(const Climb *climb, gint64 size)
{
    ClaJob *job = cla_record_copy(climb->sweep->job);

    job->size = size;
    job->budget = cla_sweep_budget(climb->sweep, size);
    cla_profile_apply(*climb->profile, job);
    return job;
}

static ClaAttempt *run_fitting(Campaign *campaign, Climb *climb, char **chain, gint64 size)
{
    for (;; climb->profile++) {
        g_autoptr(ClaJob) job = make_job(climb, size);
        gboolean fallen = climb->profile > chain || cla_profile_is_fallback(*climb->profile);

        campaign->flags = fallen ? CLA_FLAG_FALLBACK : 0;
        report(campaign, climb->sweep->context, job);

        g_autoptr(ClaAttempt) attempt = cla_runner_run(climb->runner, job, predict(climb, size));
        if (!attempt->unfit || !climb->profile[1])
            return g_steal_pointer(&attempt);
    }
}

static void learn(Climb *climb, const ClaAttempt *attempt)
{
    if (attempt->status == CLA_STATUS_OK) {
        climb->sizes[1] = climb->sizes[0];
        climb->seconds[1] = climb->seconds[0];
        climb->sizes[0] = attempt->job->size;
        climb->seconds[0] = cla_statistics_median(attempt->samples);
    } else if (cla_status_is_misbehaviour(attempt->status)) {
        climb->reason =
            g_strdup_printf("It failed at the smaller size %" G_GINT64_FORMAT ".", attempt->size);
    }
}

static char *find_reason_to_stop(const Climb *climb, gint64 size)
{
    double limit = climb->sweep->limit;

    if (cla_runner_gave_up(climb->runner))
        return g_strdup(cla_runner_gave_up(climb->runner));
    if (limit > 0 && predict(climb, size) > limit)
        return g_strdup("Too slow at this size for the preset’s time.");
    return NULL;
}

static gboolean is_stopped(const Campaign *campaign)
{
    return g_cancellable_is_cancelled(campaign->measurement->cancellable);
}

static void run_sweep(Campaign *campaign, ClaSweep *sweep, ClaRunner *runner)
{
    g_auto(GStrv) chain = cla_profile_chain(sweep->context, campaign->measurement->plan->profile);
    Climb climb = {sweep, runner, chain, .reason = cla_sweep_obstacle(sweep)};
    guint planned = sweep->sizes->len;

    climb.neutral = climb.reason ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED;
    for (guint i = 0; i < sweep->sizes->len && !is_stopped(campaign); i++) {
        gint64 size = g_array_index(sweep->sizes, gint64, i);
        double cost = cla_sweep_cost(sweep, i);

        campaign->cost_left += i < planned ? 0 : cost;
        climb.reason = climb.reason ? climb.reason : find_reason_to_stop(&climb, size);
        if (climb.reason) {
            g_autoptr(ClaJob) job = make_job(&climb, size);

            cla_runner_pass(runner, job, climb.neutral, climb.reason);
        } else {
            g_autoptr(ClaAttempt) attempt = run_fitting(campaign, &climb, chain, size);

            learn(&climb, attempt);
            campaign->cost_done += cost;
            if (sweep->by_preset && i + 1 == sweep->sizes->len &&
                (attempt->flags & CLA_FLAG_CACHED))
                cla_sweep_extend(sweep);
        }
        campaign->cost_left -= cost;
    }
    g_free(climb.reason);
}

void cla_measure(const ClaMeasurement *measurement)
{
    const ClaSystem *system = measurement->system;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(measurement->plan, system);
    g_autoptr(GHashTable) runners =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) cla_runner_free);
    Campaign campaign = {measurement, runners, .round = 1, .start = g_get_monotonic_time()};

    for (guint i = 0; i < system->sdks->len; i++)
        if (cla_sdk_has_failed(system->sdks->pdata[i]))
            record_discovery(&campaign, system->sdks->pdata[i]);
    for (guint i = 0; i < sweeps->len; i++)
        for (guint j = 0; j < ((ClaSweep *) sweeps->pdata[i])->sizes->len; j++)
            campaign.cost_left += cla_sweep_cost(sweeps->pdata[i], j);
    for (guint i = 0; i < sweeps->len && !is_stopped(&campaign); i++) {
        ClaSweep *sweep = sweeps->pdata[i];
        const ClaSweep *next = i + 1 < sweeps->len ? sweeps->pdata[i + 1] : NULL;
        ClaRunner *runner = find_runner(&campaign, sweep->context);

        campaign.round = sweep->round;
        run_sweep(&campaign, sweep, runner);
        if (!next || next->context != sweep->context)
            cla_runner_rest(runner);
    }
}
