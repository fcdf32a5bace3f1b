#include "engine/check/shared-program.h"

#include "base/text.h"

static gboolean check_sharers(const ClaSharedRun *run, ClaSharers sharers);

/* With no @sharers, each overload gets a program. */
static ClaAttempt *try_sweep(const ClaSharedRun *run, const ClaSweep *sweep, ClaSharers sharers)
{
    g_autoptr(ClaJob) job = cla_sweep_job(sweep, 0);

    cla_text_set(&job->options, run->plan->build_options);
    for (guint i = 0; i < sharers.count; i++)
        cla_text_append_once(&job->companions, sharers.sweeps[i]->job->case_name);

    ClaAttempt *attempt = cla_runner_try(run->runner, job);
    /* The worker has narrowed it to one overload, so a diagnosis needs no more than that. */
    if (*attempt->variant) {
        cla_text_set(&attempt->job->variant, attempt->variant);
        g_strfreev(attempt->job->companions);
        attempt->job->companions = g_new0(char *, 1);
    }
    return attempt;
}

static gboolean skip_if_hopeless(const ClaSharedRun *run, const ClaSweep *sweep)
{
    g_autofree char *obstacle = cla_sweep_obstacle(sweep);
    const char *reason = obstacle ? obstacle : cla_runner_gave_up(run->runner);

    if (reason)
        cla_runner_skip(run->runner, sweep->job,
                        obstacle ? CLA_STATUS_UNSUPPORTED : CLA_STATUS_SKIPPED, reason);
    return reason != NULL;
}

/* Whether a smaller program might fare better than that of @sweep's @attempt. */
static gboolean needs_smaller(const ClaSweep *sweep, const ClaAttempt *attempt)
{
    if (sweep->benchmark->cases_per_program == 1 ||
        (attempt->stage != CLA_STAGE_NONE && attempt->stage < CLA_STAGE_BUILD))
        return FALSE;
    return attempt->unfit || cla_attempt_spoils_worker(attempt);
}

/* Returns whether one of its overloads failed as a program does. */
static gboolean check_alone(const ClaSharedRun *run, const ClaSweep *sweep)
{
    g_autoptr(ClaAttempt) attempt = try_sweep(run, sweep, (ClaSharers){0});

    return attempt->status != CLA_STATUS_OK && !attempt->contained;
}

/* Likewise, for programs of @size cases. */
static gboolean check_parts(const ClaSharedRun *run, ClaSharers all, guint size)
{
    gboolean found = FALSE;

    for (guint first = 0; first < all.count; first += size)
        found |= check_sharers(run, (ClaSharers){all.sweeps + first, MIN(size, all.count - first)});
    return found;
}

/* Goes on after @failure of the case at @index. */
static void narrow(const ClaSharedRun *run, ClaSharers sharers, guint index, ClaAttempt *failure)
{
    ClaSharers rest = {sharers.sweeps + index, sharers.count - index};

    g_ptr_array_remove(run->attempts, failure);
    /* Every hang costs a deadline, so there is no halving. If no part hangs, the compiler was only
     * slow. */
    if (failure->status == CLA_STATUS_TIMEOUT) {
        check_alone(run, *rest.sweeps);
        check_parts(run, (ClaSharers){rest.sweeps + 1, rest.count - 1}, 1);
        return;
    }

    guint place = run->attempts->len;
    gboolean found = sharers.count == 1 ? check_alone(run, *rest.sweeps)
                                        : check_parts(run, rest, (rest.count + 1) / 2);
    if (found || failure->unfit || g_cancellable_is_cancelled(run->cancellable))
        return;
    cla_attempt_fail(failure, failure->status, failure->stage,
                     "%s That was in a program of many calls, and no part of it fails so.",
                     failure->detail);
    /* It takes the place of its own case's pass. */
    if (place < run->attempts->len)
        cla_record_set(&run->attempts->pdata[place], failure);
}

/* Returns whether their program failed. */
static gboolean check_sharers(const ClaSharedRun *run, ClaSharers sharers)
{
    gboolean failed = FALSE;

    for (guint i = 0; i < sharers.count && !g_cancellable_is_cancelled(run->cancellable); i++) {
        if (skip_if_hopeless(run, sharers.sweeps[i]))
            continue;

        g_autoptr(ClaAttempt) attempt = try_sweep(run, sharers.sweeps[i], sharers);
        if (needs_smaller(sharers.sweeps[i], attempt)) {
            narrow(run, sharers, i, attempt);
            return TRUE;
        }
        failed |= attempt->ours || cla_attempt_spoils_worker(attempt);
    }
    return failed;
}

void cla_shared_program_check(const ClaSharedRun *run, ClaSharers sharers)
{
    g_return_if_fail(run != NULL);

    check_sharers(run, sharers);
}
