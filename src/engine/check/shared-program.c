#include "engine/check/shared-program.h"

#include "base/text.h"
#include "engine/sweep.h"

/* With all widths, a case has about this many times the code. */
#define ALL_WIDTHS_FACTOR 4

typedef struct {
    ClaSweep *const *sweeps;
    guint count;
} Sharers;

static gboolean run_sharers(ClaJobLoop *loop, Sharers sharers);

static ClaJob *make_job(ClaJobLoop *loop, const ClaSweep *sweep, Sharers sharers)
{
    g_autoptr(ClaJob) job = cla_sweep_job(sweep, 0);

    for (guint i = 0; i < sharers.count; i++)
        cla_text_append_once(&job->companions, sharers.sweeps[i]->job->case_name);
    return cla_job_loop_complete_job(loop, job, NULL);
}

static gboolean skip_if_hopeless(ClaJobLoop *loop, const ClaSweep *sweep)
{
    g_autofree char *obstacle = cla_sweep_obstacle(sweep);
    const char *reason =
        obstacle ? obstacle : cla_runner_gave_up(cla_job_loop_runner(loop, sweep->context));

    if (reason)
        cla_job_loop_skip(loop, sweep->context, sweep->job, NULL,
                          obstacle ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED, reason);
    return reason != NULL;
}

static void record_all(ClaJobLoop *loop, const GPtrArray *attempts)
{
    for (guint i = 0; i < attempts->len; i++) {
        ClaAttempt *attempt = attempts->pdata[i];

        /* The worker has narrowed it to one overload, so a diagnosis needs no more than that. */
        if (*attempt->variant) {
            cla_text_set(&attempt->job->variant, attempt->variant);
            g_strfreev(attempt->job->companions);
            attempt->job->companions = g_new0(char *, 1);
        }
        cla_job_loop_record(loop, attempt);
    }
}

/* Whether a smaller program might fare better than @attempt's, of @count cases. */
static gboolean needs_smaller(const ClaAttempt *attempt, guint count)
{
    if (attempt->stage != CLA_STAGE_NONE && attempt->stage < CLA_STAGE_BUILD)
        return FALSE;
    if (attempt->status == CLA_STATUS_TIMEOUT)
        return count > 1;
    return attempt->unfit || cla_attempt_spoils_worker(attempt);
}

/* Each overload gets a program. Returns whether one failed as a program does. */
static gboolean run_alone(ClaJobLoop *loop, const ClaSweep *sweep)
{
    g_autoptr(ClaJob) job = make_job(loop, sweep, (Sharers){0});
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(cla_record_unref);
    g_autoptr(ClaAttempt) attempt = cla_job_loop_try(loop, sweep->context, job, FALSE, held);

    record_all(loop, held);
    return attempt->status != CLA_STATUS_OK && !attempt->contained;
}

/* Likewise, for programs of @size cases. */
static gboolean run_parts(ClaJobLoop *loop, Sharers all, guint size)
{
    gboolean found = FALSE;

    for (guint first = 0; first < all.count; first += size)
        found |= run_sharers(loop, (Sharers){all.sweeps + first, MIN(size, all.count - first)});
    return found;
}

/* Goes on after @failure of the case at @index. Every hang costs a deadline, so one is not halved;
 * and if no part hangs, the compiler was only slow. */
static void narrow(ClaJobLoop *loop, Sharers sharers, guint index, ClaAttempt *failure)
{
    Sharers rest = {sharers.sweeps + index, sharers.count - index};
    gboolean hung = failure->status == CLA_STATUS_TIMEOUT;
    gboolean found = sharers.count == 1 ? run_alone(loop, *rest.sweeps)
                                        : run_parts(loop, rest, hung ? 1 : (rest.count + 1) / 2);

    if (found || hung || failure->unfit || cla_job_loop_is_stopped(loop))
        return;
    cla_attempt_fail(failure, failure->status, failure->stage,
                     "%s That was in a program of many calls, and no part of it fails so.",
                     failure->detail);
    cla_job_loop_record(loop, failure);
}

/* Returns whether their program failed. */
static gboolean run_sharers(ClaJobLoop *loop, Sharers sharers)
{
    gboolean failed = FALSE;

    for (guint i = 0; i < sharers.count && !cla_job_loop_is_stopped(loop); i++) {
        const ClaSweep *sweep = sharers.sweeps[i];

        if (skip_if_hopeless(loop, sweep))
            continue;

        g_autoptr(ClaJob) job = make_job(loop, sweep, sharers);
        g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func(cla_record_unref);
        g_autoptr(ClaAttempt) attempt = cla_job_loop_try(loop, sweep->context, job, FALSE, held);

        if (needs_smaller(attempt, sharers.count)) {
            narrow(loop, sharers, i, attempt);
            return TRUE;
        }
        failed |= attempt->ours || cla_attempt_spoils_worker(attempt);
        record_all(loop, held);
    }
    return failed;
}

guint cla_shared_program_run(ClaJobLoop *loop, const GPtrArray *sweeps, guint first)
{
    g_return_val_if_fail(loop != NULL && sweeps != NULL && first < sweeps->len, 0);

    Sharers sharers = {(ClaSweep *const *) sweeps->pdata + first, 0};
    const ClaSweep *leader = *sharers.sweeps;
    gint64 most = leader->benchmark->cases_per_program;

    if (leader->job->all_widths)
        most = (most + ALL_WIDTHS_FACTOR - 1) / ALL_WIDTHS_FACTOR;
    while (sharers.count < MIN(most, sweeps->len - first) &&
           sharers.sweeps[sharers.count]->context == leader->context &&
           sharers.sweeps[sharers.count]->benchmark == leader->benchmark)
        sharers.count++;
    run_sharers(loop, sharers);
    return sharers.count;
}
