#include "engine/hunt/experiments.h"

#include "base/host-cores.h"
#include "base/host-memory.h"
#include "base/text.h"
#include "engine/supervisor/executor.h"

#include <string.h>

/* What a worker with a compiler in it may come to. */
#define WORKER_BYTES (768 << 20)

/* Each has a context, which takes some of a card's memory. */
#define MAX_WORKERS_ON_CARD 16

/* A worker keeps its programs, and the driver's cache its files. */
#define EXPERIMENTS_FOR_WORKER 200

#define MAX_REMEMBERED 4096

typedef struct {
    ClaJob *job; /* NULL tells a thread to end */
    ClaAttempt *attempt;
} Experiment;

struct ClaExperiments {
    ClaRunnerSetup setup;
    const ClaPlan *plan;
    GPtrArray *threads;
    GAsyncQueue *waiting; /* both of Experiment */
    GAsyncQueue *done;
    GHashTable *remembered; /* a ClaAttempt for each file */
};

/* A worker dies with the thread that started it, so each thread keeps to its own. */
static gpointer serve(gpointer data)
{
    const ClaExperiments *experiments = data;
    g_autoptr(ClaExecutor) executor = NULL;

    for (guint count = 0;; count++) {
        Experiment *experiment = g_async_queue_pop(experiments->waiting);

        if (!experiment->job)
            return NULL;
        if (count % EXPERIMENTS_FOR_WORKER == 0) {
            g_clear_pointer(&executor, cla_executor_free);
            executor = cla_executor_new(&experiments->setup);
        }

        g_auto(ClaExecution) execution = cla_executor_run(executor, experiment->job, 0);
        experiment->attempt = g_steal_pointer(&execution.attempt);
        g_ptr_array_set_size(experiment->attempt->calls, 0);
        g_async_queue_push(experiments->done, experiment);
    }
}

static guint count_workers(const ClaContext *context)
{
    gsize count = MIN(cla_host_cores_count(), cla_host_memory_available() / WORKER_BYTES);

    return CLAMP(count, 1, cla_context_is_card(context) ? MAX_WORKERS_ON_CARD : G_MAXUINT);
}

ClaExperiments *cla_experiments_new(const ClaJobLoop *loop, const ClaContext *context,
                                    double seconds)
{
    ClaExperiments *experiments = g_new(ClaExperiments, 1);

    *experiments =
        (ClaExperiments){cla_job_loop_runner_setup(loop, context),
                         loop->config->plan,
                         g_ptr_array_new(),
                         g_async_queue_new(),
                         g_async_queue_new(),
                         g_hash_table_new_full(g_str_hash, g_str_equal, g_free, cla_record_unref)};
    experiments->setup.no_cache = TRUE;
    experiments->setup.watch = NULL;
    cla_runner_setup_hurry(&experiments->setup, seconds);
    for (guint left = count_workers(context); left > 0; left--)
        g_ptr_array_add(experiments->threads, g_thread_new("experiments", serve, experiments));
    return experiments;
}

guint cla_experiments_width(const ClaExperiments *experiments)
{
    return experiments->threads->len;
}

ClaJob *cla_experiments_make_job(const ClaPlan *plan, const char *file)
{
    ClaJob *job = cla_job_new();

    cla_text_set(&job->benchmark, CLA_BENCHMARK_GENERATED);
    cla_text_set(&job->options, plan->build_options);
    cla_record_take_bytes(&job->source, g_bytes_new(file, strlen(file)));
    return job;
}

GPtrArray *cla_experiments_run(ClaExperiments *experiments, char *const *files)
{
    guint count = g_strv_length((char **) files);
    g_autofree Experiment *all = g_new0(Experiment, count);
    GPtrArray *attempts = g_ptr_array_new_with_free_func(cla_record_unref);

    for (guint i = 0; i < count; i++) {
        const ClaAttempt *known = g_hash_table_lookup(experiments->remembered, files[i]);

        all[i].attempt = known ? cla_record_ref(known) : NULL;
        if (known)
            continue;
        all[i].job = cla_experiments_make_job(experiments->plan, files[i]);
        all[i].job->is_experiment = TRUE;
        g_async_queue_push(experiments->waiting, &all[i]);
    }
    for (guint i = 0; i < count; i++)
        if (all[i].job)
            g_async_queue_pop(experiments->done);
    if (g_hash_table_size(experiments->remembered) > MAX_REMEMBERED)
        g_hash_table_remove_all(experiments->remembered);
    for (guint i = 0; i < count; i++) {
        g_hash_table_insert(experiments->remembered, g_strdup(files[i]),
                            cla_record_ref(all[i].attempt));
        g_ptr_array_add(attempts, all[i].attempt);
        g_clear_pointer(&all[i].job, cla_record_unref);
    }
    return attempts;
}

void cla_experiments_free(ClaExperiments *experiments)
{
    Experiment last = {0};

    for (guint i = 0; i < experiments->threads->len; i++)
        g_async_queue_push(experiments->waiting, &last);
    for (guint i = 0; i < experiments->threads->len; i++)
        g_thread_join(experiments->threads->pdata[i]);
    g_ptr_array_unref(experiments->threads);
    g_async_queue_unref(experiments->waiting);
    g_async_queue_unref(experiments->done);
    g_hash_table_unref(experiments->remembered);
    g_free(experiments);
}
