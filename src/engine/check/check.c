#include "engine/check/check.h"

#include "analysis/fold.h"
#include "analysis/known-failures.h"
#include "base/text.h"
#include "engine/check/program-queue.h"
#include "engine/diagnose/diagnosis.h"
#include "engine/kernels/vote.h"
#include "engine/sweep.h"

#include <glib/gi18n.h>

#define SWEEP_SECONDS 0.15

/* No diagnosis starts on a context that has had this long: for a failure of a new kind, and for one
 * like an earlier one. */
#define NEW_KIND_SECONDS 90
#define SAME_KIND_SECONDS 10

/* Likewise for a function's wrong value, whose kernel of one line leaves little to find. */
#define CONTAINED_SECONDS 2

/* Whether @attempt failed on its program, before it came to a kernel. */
static gboolean failed_to_build(const ClaAttempt *attempt)
{
    return cla_status_is_misbehaviour(attempt->status) && attempt->stage == CLA_STAGE_BUILD &&
           !cla_calls_find_last(attempt->calls, CLA_CALL_KERNEL);
}

/* A file's other tests would only build the same program again. */
static void share_fate(ClaJobLoop *loop, const ClaAttempt *failure, const ClaJob *job)
{
    g_autoptr(ClaAttempt) attempt = cla_record_copy(failure);

    cla_text_set(&attempt->job->case_name, job->case_name);
    cla_text_set(&attempt->job->label, job->label);
    attempt->job->test = job->test;
    cla_job_loop_record(loop, attempt);
}

/* Returns the last attempt that ran, or NULL. */
static ClaAttempt *run_sweep(ClaJobLoop *loop, const ClaSweep *sweep)
{
    g_autoptr(ClaProfileFallback) fallback = cla_profile_fallback_new(loop->config->plan, sweep);
    ClaRunner *runner = cla_job_loop_runner(loop, sweep->context);
    g_autofree char *obstacle = cla_sweep_obstacle(sweep);
    ClaAttempt *attempt = NULL;

    for (guint i = 0; i < sweep->sizes->len && !cla_job_loop_is_stopped(loop); i++) {
        g_autoptr(ClaJob) job = cla_sweep_job(sweep, i);
        const char *reason = attempt && attempt->status == CLA_STATUS_TIMEOUT
                                 ? N_("It hung at a smaller size.")
                                 : cla_runner_gave_up(runner);

        cla_sweep_stand_in_for_large(sweep, job);
        if (obstacle || reason) {
            cla_job_loop_skip(loop, sweep->context, job, fallback,
                              obstacle ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED,
                              obstacle ? obstacle : reason);
        } else {
            g_clear_pointer(&attempt, cla_record_unref);
            attempt = cla_job_loop_run(loop, sweep->context, job, fallback, 0);
        }
    }
    return attempt;
}

/* Each file gets a worker of its own, so that it answers only for its own damage. */
static gboolean share_worker(const ClaSweep *a, const ClaSweep *b)
{
    return a->context == b->context && a->job->kernel_file == b->job->kernel_file;
}

static void run_round(ClaJobLoop *loop, const GPtrArray *sweeps)
{
    g_autoptr(ClaAttempt) unbuilt = NULL;

    for (guint i = 0; i < sweeps->len && !cla_job_loop_is_stopped(loop); i++) {
        const ClaSweep *sweep = sweeps->pdata[i];
        /* A setting of a sweep may be another program. */
        gboolean plain = sweep->job->kernel_file && !*sweep->job->sweep;
        g_autoptr(ClaAttempt) attempt = unbuilt && plain ? NULL : run_sweep(loop, sweep);

        if (unbuilt && plain)
            share_fate(loop, unbuilt, sweep->job);
        else if (attempt && plain && failed_to_build(attempt))
            unbuilt = g_steal_pointer(&attempt);
        loop->cost_left -= SWEEP_SECONDS;
        loop->cost_done += SWEEP_SECONDS;
        if (i + 1 == sweeps->len || !share_worker(sweep, sweeps->pdata[i + 1])) {
            cla_runner_close_worker(cla_job_loop_runner(loop, sweep->context));
            g_clear_pointer(&unbuilt, cla_record_unref);
        }
    }
}

/* The first failure of each kind comes first; returns how many those are. */
static guint queue_failures(const GPtrArray *rows, const ClaContext *context, GPtrArray *queue)
{
    g_autoptr(GHashTable) kinds = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];
        const ClaAttempt *attempt = row->attempt;

        /* Rounds that differ have shown already that it is chance. */
        if (row->context != context || row->known || !cla_diagnosis_is_possible(row) ||
            (row->failures > 0 && row->failures < row->tries))
            continue;

        gboolean first =
            !attempt->contained &&
            g_hash_table_add(
                kinds, g_strdup_printf("%s %" G_GINT64_FORMAT " %d %d", attempt->job->benchmark,
                                       attempt->job->kernel_file, attempt->status, attempt->stage));
        g_ptr_array_insert(queue, first ? (int) g_hash_table_size(kinds) - 1 : -1, row);
    }
    return g_hash_table_size(kinds);
}

static void diagnose_failures(ClaJobLoop *loop)
{
    const ClaSystem *system = loop->config->system;
    g_autoptr(GPtrArray) rows = cla_rows_fold_attempts(system, loop->attempts);

    g_array_unref(cla_known_failures_match(loop->config->plan->known_failures, rows));
    for (guint i = 0; i < system->contexts->len; i++) {
        g_autoptr(GPtrArray) queue = g_ptr_array_new();
        guint kinds = queue_failures(rows, system->contexts->pdata[i], queue);
        g_autoptr(GTimer) timer = g_timer_new();

        for (guint j = 0; j < queue->len && !cla_job_loop_is_stopped(loop); j++) {
            const ClaAttempt *failure = ((const ClaRow *) queue->pdata[j])->attempt;
            double limit = j < kinds ? NEW_KIND_SECONDS : SAME_KIND_SECONDS;

            if (g_timer_elapsed(timer, NULL) <= (failure->contained ? CONTAINED_SECONDS : limit))
                cla_diagnose(loop, failure);
        }
    }
}

void cla_check(ClaJobLoop *loop)
{
    const ClaPlan *plan = loop->config->plan;
    g_autoptr(GPtrArray) sweeps = cla_sweeps_new(plan, loop->config->system);
    g_autoptr(GPtrArray) unshared = g_ptr_array_new();
    int rounds = cla_sweep_rounds(plan);

    for (guint i = 0; i < sweeps->len; i++)
        if (((const ClaSweep *) sweeps->pdata[i])->benchmark->cases_per_program == 0)
            g_ptr_array_add(unshared, sweeps->pdata[i]);
    loop->cost_left = SWEEP_SECONDS * sweeps->len * rounds;
    for (int round = 1; round <= rounds; round++) {
        loop->pass = round;
        run_round(loop, unshared);
        cla_program_queue_run(loop, sweeps, SWEEP_SECONDS);
    }
    cla_vote_on_outputs(loop);
    if (!plan->undiagnosed)
        diagnose_failures(loop);
}
