#include "engine/check/program-queue.h"

#include "base/host-cores.h"
#include "base/rounding.h"
#include "engine/check/shared-program.h"

/* With all widths, a case has about this many times the code. */
#define ALL_WIDTHS_FACTOR 4

/* Each compiler may take some hundreds of megabytes. */
#define MAX_WORKERS 4

typedef struct {
    ClaRunnerSetup setup;
    const ClaPlan *plan;
    GArray *programs; /* of ClaSharers */
    int next;         /* the first of those that no thread has taken */
    GAsyncQueue *messages;
} Queue;

/* From a worker's thread: what came of its last program, and the one that it goes on to. */
typedef struct {
    GPtrArray *attempts;
    guint done;             /* the sweeps that those are of */
    const ClaSweep *leader; /* NULL if it has ended */
} Message;

static void collect(ClaAttempt *attempt, gpointer data)
{
    g_ptr_array_add(((ClaSharedRun *) data)->attempts, cla_record_ref(attempt));
}

static void send_message(Queue *queue, ClaSharedRun *run, guint done, const ClaSweep *leader)
{
    Message message = {g_steal_pointer(&run->attempts), done, leader};

    run->attempts = g_ptr_array_new_with_free_func(cla_record_unref);
    g_async_queue_push(queue->messages, g_memdup2(&message, sizeof message));
}

static gpointer work(gpointer data)
{
    Queue *queue = data;
    ClaRunnerSetup setup = queue->setup;
    ClaSharedRun run = {NULL, g_ptr_array_new_with_free_func(cla_record_unref), queue->plan,
                        setup.cancellable};
    guint done = 0;

    setup.record = collect;
    setup.data = &run;
    run.runner = cla_runner_new(&setup);
    for (guint i; (i = g_atomic_int_add(&queue->next, 1)) < queue->programs->len &&
                  !g_cancellable_is_cancelled(setup.cancellable);) {
        ClaSharers sharers = g_array_index(queue->programs, ClaSharers, i);

        send_message(queue, &run, done, *sharers.sweeps);
        cla_shared_program_check(&run, sharers);
        done = sharers.count;
    }
    cla_runner_close_worker(run.runner);
    cla_runner_free(run.runner);
    send_message(queue, &run, done, NULL);
    g_ptr_array_unref(run.attempts);
    return NULL;
}

static GArray *list_programs(const GPtrArray *sweeps, const ClaContext *context)
{
    GArray *programs = g_array_new(FALSE, FALSE, sizeof(ClaSharers));

    for (guint i = 0; i < sweeps->len;) {
        ClaSharers sharers = {(ClaSweep *const *) sweeps->pdata + i, 1};
        const ClaSweep *leader = *sharers.sweeps;
        gsize most = cla_divide_up(leader->benchmark->cases_per_program,
                                   leader->job->all_widths ? ALL_WIDTHS_FACTOR : 1);

        while (sharers.count < MIN(most, sweeps->len - i) &&
               sharers.sweeps[sharers.count]->context == leader->context &&
               sharers.sweeps[sharers.count]->benchmark == leader->benchmark)
            sharers.count++;
        if (most > 0 && leader->context == context)
            g_array_append_val(programs, sharers);
        i += sharers.count;
    }
    return programs;
}

/* Returns whether the thread that sent it goes on. */
static gboolean take_message(ClaJobLoop *loop, Queue *queue, double cost)
{
    g_autofree Message *message = g_async_queue_pop(queue->messages);
    g_autoptr(GPtrArray) attempts = message->attempts;

    for (guint i = 0; i < attempts->len; i++)
        cla_job_loop_record(loop, attempts->pdata[i]);
    loop->cost_left -= cost * message->done;
    loop->cost_done += cost * message->done;
    if (message->leader)
        cla_job_loop_report_progress(loop, message->leader->context, message->leader->job);
    return message->leader != NULL;
}

static void skip_all(ClaJobLoop *loop, const GArray *programs, const char *reason)
{
    for (guint i = 0; i < programs->len; i++) {
        ClaSharers sharers = g_array_index(programs, ClaSharers, i);

        for (guint j = 0; j < sharers.count; j++)
            cla_job_loop_skip(loop, sharers.sweeps[j]->context, sharers.sweeps[j]->job, NULL,
                              CLA_STATUS_SKIPPED, reason);
    }
}

/* On a card, one worker's fault could reset the device under another. */
static void run_programs(ClaJobLoop *loop, const ClaContext *context, GArray *programs, double cost)
{
    guint count = cla_context_is_card(context) ? 1 : MIN(cla_host_cores_count(), MAX_WORKERS);
    g_autoptr(GAsyncQueue) messages = g_async_queue_new();
    Queue queue = {cla_job_loop_runner_setup(loop, context), loop->config->plan, programs,
                   .messages = messages};
    GThread *threads[MAX_WORKERS];

    count = MIN(count, programs->len);
    queue.setup.skippable = count == 1;
    queue.setup.watch = count == 1 ? queue.setup.watch : NULL;
    for (guint i = 0; i < count; i++)
        threads[i] = g_thread_new("check", work, &queue);
    for (guint working = count; working > 0;)
        working -= !take_message(loop, &queue, cost);
    for (guint i = 0; i < count; i++)
        g_thread_join(threads[i]);
}

void cla_program_queue_run(ClaJobLoop *loop, const GPtrArray *sweeps, double cost)
{
    g_return_if_fail(loop != NULL && sweeps != NULL);

    const GPtrArray *contexts = loop->config->system->contexts;

    loop->flags = 0;
    for (guint i = 0; i < contexts->len && !cla_job_loop_is_stopped(loop); i++) {
        const ClaContext *context = contexts->pdata[i];
        g_autoptr(GArray) programs = list_programs(sweeps, context);
        const char *reason =
            programs->len > 0 ? cla_runner_gave_up(cla_job_loop_runner(loop, context)) : NULL;

        if (reason)
            skip_all(loop, programs, reason);
        else
            run_programs(loop, context, programs, cost);
    }
}
