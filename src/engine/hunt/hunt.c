#include "engine/hunt/hunt.h"

#include "base/text.h"
#include "engine/hunt/cause.h"
#include "generator/evaluate.h"
#include "generator/generate.h"
#include "generator/print-file.h"

#define USUAL_SECONDS 300

/* The usual deadline of a build is for far larger programs. */
#define USUAL_TIMEOUT 30

/* Short enough to type. */
#define MAX_DRAWN_SEED 1000000

/* For each stage of an experiment. A slower compiler is only suspected, and gets its full time
 * later. */
#define EXPERIMENT_SECONDS 10

/* For each worker in one batch. All wait for the slowest, so more keep the cores busier. */
#define BATCH_KERNELS 4

/* So many kernels in a row show that nothing is left to try. */
#define MAX_AVOIDED 5000
#define MAX_NOT_RUN 20

typedef struct {
    ClaJobLoop *loop;
    const ClaContext *context;
    ClaExperiments *experiments;
    ClaHuntCauses *causes;
    guint next; /* the number of the next kernel */
    guint passed;
    guint failed;
    guint unconfirmed;
    guint avoided;
    guint not_run; /* in a row */
    gboolean ended;
} Hunt;

/* The next kernels that no known cause covers. */
typedef struct {
    GPtrArray *trees;
    GPtrArray *files; /* with a NULL at the end */
    GArray *numbers;
} Batch;

static void clear_batch(Batch *batch)
{
    g_ptr_array_unref(batch->trees);
    g_ptr_array_unref(batch->files);
    g_array_unref(batch->numbers);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Batch, clear_batch)

static Batch make_batch(const Hunt *hunt)
{
    Batch batch = {g_ptr_array_new_with_free_func((GDestroyNotify) cla_tree_free),
                   g_ptr_array_new_null_terminated(1, g_free, TRUE),
                   g_array_new(FALSE, FALSE, sizeof(guint))};
    guint size = BATCH_KERNELS * cla_experiments_width(hunt->experiments);

    for (guint number = hunt->next; batch.trees->len < size && number < hunt->next + MAX_AVOIDED;
         number++) {
        g_autoptr(ClaTree) tree = cla_generate_kernel(hunt->loop->config->plan->seed, number);
        g_auto(ClaEvaluation) evaluation = cla_evaluate(tree);

        if (evaluation.fault || cla_hunt_causes_cover(hunt->causes, evaluation.features))
            continue;
        g_ptr_array_add(batch.files, cla_print_file(tree));
        g_ptr_array_add(batch.trees, g_steal_pointer(&tree));
        g_array_append_val(batch.numbers, number);
    }
    return batch;
}

/* The job loop's own runner records why the context takes no kernels. */
static void give_up(Hunt *hunt, const char *file)
{
    g_autoptr(ClaJob) job = cla_experiments_make_job(hunt->loop->config->plan, file);
    g_autoptr(ClaAttempt) attempt = cla_job_loop_run(hunt->loop, hunt->context, job, NULL, 0);

    hunt->not_run = 0;
    hunt->ended = attempt->status != CLA_STATUS_OK;
}

static gboolean is_kernels_failure(const ClaAttempt *attempt)
{
    return cla_status_is_misbehaviour(attempt->status) && attempt->stage > CLA_STAGE_CONTEXT;
}

/* Results are taken in order, and only up to a cause, which may change what is avoided. So a seed
 * gives the same hunt on any number of cores. */
static void run_batch(Hunt *hunt)
{
    g_auto(Batch) batch = make_batch(hunt);
    g_autoptr(GPtrArray) attempts =
        cla_experiments_run(hunt->experiments, (char **) batch.files->pdata);

    hunt->ended = attempts->len == 0;
    for (guint i = 0; i < attempts->len && !hunt->ended && !cla_job_loop_is_stopped(hunt->loop);
         i++) {
        const ClaAttempt *attempt = attempts->pdata[i];
        guint number = g_array_index(batch.numbers, guint, i);

        hunt->avoided += number - hunt->next;
        hunt->next = number + 1;
        hunt->passed += attempt->status == CLA_STATUS_OK;
        hunt->not_run = attempt->status == CLA_STATUS_OK ? 0 : hunt->not_run + 1;
        if (is_kernels_failure(attempt)) {
            ClaStatus again = cla_hunt_causes_add(hunt->causes, batch.trees->pdata[i], attempt);
            gboolean confirmed = cla_status_is_misbehaviour(again);
            /* It has had more time now. */
            gboolean was_slow = attempt->status == CLA_STATUS_TIMEOUT;

            hunt->failed += confirmed;
            hunt->passed += again == CLA_STATUS_OK && was_slow;
            hunt->unconfirmed += again == CLA_STATUS_OK && !was_slow;
            hunt->ended = cla_hunt_causes_end_hunt(hunt->causes);
            hunt->not_run = 0;
            if (confirmed)
                return;
        }
        if (hunt->not_run >= MAX_NOT_RUN)
            give_up(hunt, batch.files->pdata[i]);
    }
}

static void record_count(const Hunt *hunt, const char *name, guint count, ClaStatus status,
                         const char *detail)
{
    g_autoptr(ClaAttempt) attempt = cla_attempt_new();

    if (count == 0)
        return;
    cla_attempt_fail(attempt, status, CLA_STAGE_NONE, "%s", detail);
    cla_text_set(&attempt->context, hunt->context->id);
    cla_text_set(&attempt->job->benchmark, CLA_BENCHMARK_GENERATED);
    cla_text_set(&attempt->job->case_name, name);
    cla_text_take(&attempt->time, cla_run_timestamp());
    attempt->size = count;
    cla_job_loop_record(hunt->loop, attempt);
}

static void record_counts(const Hunt *hunt)
{
    g_autofree char *others =
        g_strdup_printf("Beside them, %u failed, and %u were left out for a known cause.",
                        hunt->failed, hunt->avoided);

    record_count(hunt, CLA_HUNT_PASSED, hunt->passed, CLA_STATUS_OK, others);
    record_count(hunt, CLA_HUNT_UNCONFIRMED, hunt->unconfirmed, CLA_STATUS_SKIPPED,
                 "They failed, but not again in a fresh worker.");
}

static void report_progress(const Hunt *hunt)
{
    g_autoptr(ClaJob) job = cla_experiments_make_job(hunt->loop->config->plan, "");

    cla_text_set(&job->case_name, CLA_HUNT_PASSED);
    job->size = hunt->passed;
    cla_job_loop_report_progress(hunt->loop, hunt->context, job);
}

/* A failure that is found within the @seconds is still followed up. */
static void hunt_on(ClaJobLoop *loop, const ClaContext *context, double seconds)
{
    g_autoptr(ClaExperiments) experiments = cla_experiments_new(loop, context, EXPERIMENT_SECONDS);
    g_autoptr(ClaHuntCauses) causes = cla_hunt_causes_new(loop, context, experiments);
    g_autoptr(GTimer) timer = g_timer_new();
    Hunt hunt = {loop, context, experiments, causes, .next = 1};

    while (g_timer_elapsed(timer, NULL) < seconds && !hunt.ended &&
           !cla_job_loop_is_stopped(loop)) {
        report_progress(&hunt);
        run_batch(&hunt);
    }
    record_counts(&hunt);
    cla_runner_close_worker(cla_job_loop_runner(loop, context));
}

void cla_hunt_prepare_plan(ClaPlan *plan)
{
    cla_plan_set_kind(plan, &cla_kind_hunt);
    plan->duration = USUAL_SECONDS;
    plan->timeout = USUAL_TIMEOUT;
    plan->seed = g_random_int_range(1, MAX_DRAWN_SEED);
}

void cla_hunt(ClaJobLoop *loop)
{
    const ClaPlan *plan = loop->config->plan;
    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(plan, loop->config->system);

    for (guint i = 0; i < contexts->len && !cla_job_loop_is_stopped(loop); i++) {
        double share = plan->duration / contexts->len;
        double elapsed = (double) (g_get_monotonic_time() - loop->start) / G_USEC_PER_SEC;

        loop->budget = elapsed + share * (contexts->len - i);
        hunt_on(loop, contexts->pdata[i], share);
    }
}
