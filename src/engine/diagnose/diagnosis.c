#include "engine/diagnose/diagnosis.h"

#include "base/text.h"
#include "engine/diagnose/conclusion.h"
#include "engine/diagnose/threshold.h"
#include "model/program.h"

/* No experiment starts after this long. */
#define BUDGET_SECONDS 40

/* Every experiment of a hang costs its deadline, so there are fewer and shorter ones. */
#define HANG_SECONDS 8
#define HANG_TRIES 2

#define TRIES 3
#define CHANCE_TRIES 8

typedef struct {
    ClaJobLoop *loop;
    const ClaAttempt *failure;
    ClaVariation unchanged;
    GTimer *timer;
    GString *log;
    ClaAttempt *evidence; /* the last experiment that failed alike after other jobs, or NULL */
} Inquiry;

/* Jobs to run first, in the same worker. */
typedef struct {
    const ClaJob **jobs;
    guint count;
} Prelude;

static const Prelude alone;

gboolean cla_diagnosis_is_possible(const ClaRow *row)
{
    return cla_status_is_misbehaviour(row->status) && row->context && row->benchmark &&
           row->benchmark != cla_program_get_info() && row->attempt->job->duration == 0;
}

static gboolean has_time(const Inquiry *inquiry)
{
    return g_timer_elapsed(inquiry->timer, NULL) < BUDGET_SECONDS &&
           !cla_job_loop_is_stopped(inquiry->loop);
}

static gboolean is_hang(const Inquiry *inquiry)
{
    return inquiry->failure->status == CLA_STATUS_TIMEOUT;
}

static ClaAttempt *try_in_series(ClaRunner *runner, const ClaJob *job, gboolean follows)
{
    g_autoptr(ClaJob) copy = cla_record_copy(job);

    copy->follows = follows;
    return cla_runner_try(runner, copy);
}

/* Returns `skipped` if it is the prelude that fails. */
static ClaStatus run_experiment(Inquiry *inquiry, const ClaVariation *variation, Prelude prelude)
{
    ClaRunnerSetup setup = cla_job_loop_runner_setup(inquiry->loop, variation->context);

    setup.no_cache |= variation->no_cache;
    if (is_hang(inquiry))
        cla_runner_setup_hurry(&setup, HANG_SECONDS);

    g_autoptr(ClaRunner) runner = cla_runner_new(&setup);
    for (guint i = 0; i < prelude.count; i++) {
        g_autoptr(ClaAttempt) earlier = try_in_series(runner, prelude.jobs[i], i > 0);

        if (earlier->status != CLA_STATUS_OK || !has_time(inquiry))
            return CLA_STATUS_SKIPPED;
    }

    g_autoptr(ClaAttempt) attempt = try_in_series(runner, variation->job, prelude.count > 0);
    g_debug("An experiment of the diagnosis ended as %s", cla_status_names[attempt->status]);
    if (prelude.count > 0 && attempt->status == inquiry->failure->status)
        cla_record_set(&inquiry->evidence, attempt);
    return attempt->status;
}

static char *describe_prelude(Prelude prelude)
{
    g_autofree char *first = cla_job_describe(prelude.jobs[0]);

    return prelude.count == 1
               ? g_strconcat("after ", first, NULL)
               : g_strdup_printf("after the %u kernels from %s on", prelude.count, first);
}

/* Adds experiments to @experiment_count until it has @tries, or one of them shows nothing. */
static void count(Inquiry *inquiry, const ClaVariation *variation, Prelude prelude, guint tries,
                  ClaExperimentCount *experiment_count)
{
    g_autofree char *after = prelude.count ? describe_prelude(prelude) : g_strdup("");

    while (experiment_count->tries < tries && has_time(inquiry)) {
        ClaStatus status = run_experiment(inquiry, variation, prelude);

        g_string_append_printf(inquiry->log, "%s%s%s: %s\n", *after ? "" : variation->lead,
                               variation->value, after, cla_status_names[status]);
        if (!cla_experiment_count_add(experiment_count, inquiry->failure->status, status,
                                      variation->trust))
            break;
    }
}

static guint usual_tries(const Inquiry *inquiry)
{
    return is_hang(inquiry) ? HANG_TRIES : TRIES;
}

/* The jobs that passed in the failure's worker before it. The caller unrefs the array. */
static GPtrArray *list_earlier_jobs(const Inquiry *inquiry)
{
    const ClaAttempt *failure = inquiry->failure;
    GPtrArray *attempts = inquiry->loop->attempts;
    GPtrArray *jobs = g_ptr_array_new();
    guint index = 0;

    for (g_ptr_array_find(attempts, failure, &index); index-- > 0;) {
        const ClaAttempt *attempt = attempts->pdata[index];

        if (!g_str_equal(attempt->context, failure->context) ||
            cla_status_is_misbehaviour(attempt->status) ||
            attempt->job->kernel_file != failure->job->kernel_file ||
            (failure->job->budget == 0 && attempt->pass != failure->pass))
            break;
        if (attempt->status == CLA_STATUS_OK)
            g_ptr_array_insert(jobs, 0, attempt->job);
    }
    return jobs;
}

static gboolean fails_after(Inquiry *inquiry, Prelude prelude)
{
    ClaExperimentCount experiment_count = {0};

    count(inquiry, &inquiry->unchanged, prelude, 1, &experiment_count);
    return experiment_count.alike > 0;
}

/* The shortest stretch of @all that it was seen to fail after; or none. */
static Prelude find_prelude(Inquiry *inquiry, Prelude all)
{
    if (all.count == 0)
        return alone;
    if (fails_after(inquiry, (Prelude){all.jobs + all.count - 1, 1}))
        return (Prelude){all.jobs + all.count - 1, 1};
    if (all.count == 1 || !fails_after(inquiry, all))
        return alone;
    while (all.count > 1) {
        Prelude early = {all.jobs, all.count / 2};
        Prelude late = {all.jobs + early.count, all.count - early.count};

        if (fails_after(inquiry, late))
            all = late;
        else if (fails_after(inquiry, early))
            all = early;
        else
            break;
    }
    return all;
}

/* NULL unless it fails every time after certain jobs. */
static char *blame_series(Inquiry *inquiry, const ClaExperimentCount *unchanged)
{
    g_autoptr(GPtrArray) earlier = list_earlier_jobs(inquiry);
    Prelude prelude =
        find_prelude(inquiry, (Prelude){(const ClaJob **) earlier->pdata, earlier->len});
    ClaExperimentCount experiment_count = {.tries = 1, .alike = 1};

    if (prelude.count == 0)
        return NULL;
    count(inquiry, &inquiry->unchanged, prelude, usual_tries(inquiry), &experiment_count);
    if (experiment_count.alike < experiment_count.tries) {
        g_clear_pointer(&inquiry->evidence, cla_record_unref);
        return NULL;
    }

    g_autofree char *after = describe_prelude(prelude);
    return cla_conclusion_of_series(inquiry->failure->status, unchanged, &experiment_count, after);
}

static ClaSizeOutcome try_size(gint64 size, gpointer data)
{
    Inquiry *inquiry = data;
    g_autoptr(ClaJob) job = cla_record_copy(inquiry->unchanged.job);
    g_autofree char *value = g_strdup_printf("%" G_GINT64_FORMAT, size);
    ClaVariation variation = {"at size ", value, .job = job, .context = inquiry->unchanged.context};
    ClaExperimentCount experiment_count = {0};

    job->size = size;
    count(inquiry, &variation, alone, 1, &experiment_count);
    if (experiment_count.passed > 0)
        return CLA_SIZE_PASSES;
    return experiment_count.alike > 0 ? CLA_SIZE_FAILS : CLA_SIZE_UNKNOWN;
}

/* 0 unless a smaller size has passed. A hang's experiments would take too long. */
static gint64 find_threshold(Inquiry *inquiry, const GPtrArray *variations,
                             const ClaExperimentCount *experiment_counts)
{
    gint64 failing = inquiry->unchanged.job->size;
    gint64 passing = 0;

    for (guint i = 0; i < variations->len; i++) {
        gint64 size = ((const ClaVariation *) variations->pdata[i])->job->size;

        if (size < failing && experiment_counts[i].passed > 0)
            passing = MAX(passing, size);
    }
    return passing > 0 && !is_hang(inquiry)
               ? cla_threshold_find(passing, failing, try_size, inquiry)
               : 0;
}

/* One experiment shows that a variation fails too, but a pass has to be repeated: it may be luck.
 * Returns NULL if it was. */
static char *blame_variations(Inquiry *inquiry, const ClaExperimentCount *unchanged)
{
    g_autoptr(GPtrArray) variations = cla_variations_new(inquiry->loop->config, inquiry->failure);
    g_autofree ClaExperimentCount *experiment_counts = g_new0(ClaExperimentCount, variations->len);

    for (guint i = 0; i < variations->len; i++) {
        const ClaVariation *variation = variations->pdata[i];
        ClaExperimentCount *experiment_count = &experiment_counts[i];

        count(inquiry, variation, alone, 1, experiment_count);
        if (experiment_count->passed > 0 && variation->context == inquiry->unchanged.context)
            count(inquiry, variation, alone, usual_tries(inquiry), experiment_count);
        if (experiment_count->passed > 0 && experiment_count->alike > 0)
            return NULL;
    }

    gint64 threshold = find_threshold(inquiry, variations, experiment_counts);
    return cla_conclusion_of_variations(inquiry->failure->status, unchanged, variations,
                                        experiment_counts, threshold, !has_time(inquiry));
}

/* Adds the run's own tries of the job to @unchanged, if any of them passed. */
static void count_run(const Inquiry *inquiry, ClaExperimentCount *unchanged)
{
    const GPtrArray *attempts = inquiry->loop->attempts;
    g_autofree char *key = cla_row_key(inquiry->failure);
    ClaExperimentCount all = *unchanged;

    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];

        if (attempt->purpose != CLA_PURPOSE_MEASURE ||
            !g_str_equal(attempt->job->benchmark, inquiry->failure->job->benchmark))
            continue;

        g_autofree char *own = cla_row_key(attempt);
        if (g_str_equal(own, key))
            cla_experiment_count_add(&all, inquiry->failure->status, attempt->status,
                                     CLA_TRUST_ALL);
    }
    if (all.passed > unchanged->passed)
        *unchanged = all;
}

static char *inquire(Inquiry *inquiry)
{
    ClaExperimentCount unchanged = {0};
    char *conclusion = NULL;

    count(inquiry, &inquiry->unchanged, alone, usual_tries(inquiry), &unchanged);
    if (unchanged.tries == 0)
        return g_strdup("It could not be run again.");
    if (unchanged.passed < unchanged.tries)
        count_run(inquiry, &unchanged);
    if (unchanged.alike == unchanged.tries)
        conclusion = blame_variations(inquiry, &unchanged);
    else if (unchanged.passed == unchanged.tries)
        conclusion = blame_series(inquiry, &unchanged);
    if (conclusion)
        return conclusion;
    count(inquiry, &inquiry->unchanged, alone, CHANCE_TRIES, &unchanged);
    return cla_conclusion_of_chance(inquiry->failure->status, &unchanged);
}

void cla_diagnose(ClaJobLoop *loop, const ClaAttempt *failure)
{
    const ClaContext *context = cla_system_context(loop->config->system, failure->context);
    g_autoptr(GTimer) timer = g_timer_new();
    g_autoptr(GString) log = g_string_new(NULL);
    Inquiry inquiry = {loop,
                       failure,
                       {"unchanged, alone", "", .job = failure->job, .context = context},
                       timer,
                       .log = log};

    loop->diagnosing = TRUE;
    cla_job_loop_report_progress(loop, context, failure->job);

    g_autofree char *conclusion = inquire(&inquiry);
    g_autoptr(ClaAttempt) diagnosis = inquiry.evidence ? inquiry.evidence : cla_attempt_new();

    cla_attempt_fail(diagnosis, failure->status, failure->stage, "%s", conclusion);
    cla_text_set(&diagnosis->context, failure->context);
    cla_text_set(&diagnosis->log, log->str);
    cla_text_take(&diagnosis->time, cla_run_timestamp());
    cla_record_set(&diagnosis->job, failure->job);
    diagnosis->size = failure->size;
    diagnosis->purpose = CLA_PURPOSE_DIAGNOSE;
    if (!cla_job_loop_is_stopped(loop))
        cla_job_loop_record(loop, diagnosis);
}
