#include "engine/supervisor/control-leak.h"

#include "base/text.h"
#include "engine/supervisor/control.h"

/* The first runs load the compiler and fill the allocator's pools. */
#define SETTLING_RUNS 2
#define MEASURED_RUNS 4
#define LEAST_GROWTH (1 << 20)

/* A job that is this much smaller fits often enough to show the growth. */
#define SHRINKAGE 4

gboolean cla_leak_is_possible(const ClaExecution *failure)
{
    return failure->earlier->len > 0 &&
           (failure->hints & (CLA_HINT_HOST_MEMORY | CLA_HINT_REFUSED_MEMORY));
}

/* The least that a worker grows by each time it runs @job. Different jobs would not do, since each
 * has programs and inputs that are rightly kept. */
static guint64 measure_growth(const ClaRunnerSetup *setup, const ClaJob *job)
{
    g_autoptr(ClaSdk) sdk = cla_record_copy(setup->sdk);
    ClaRunnerSetup exact = *setup;
    guint64 least = G_MAXUINT64;

    /* Otherwise glibc keeps freed buffers in its heap, which can grow for several runs. */
    cla_text_append(&sdk->environment, "MALLOC_MMAP_THRESHOLD_=65536");
    exact.sdk = sdk;

    g_autoptr(ClaExecutor) executor = cla_executor_new(&exact);
    for (guint run = 0; run < SETTLING_RUNS + MEASURED_RUNS && least >= LEAST_GROWTH; run++) {
        guint64 before = cla_executor_size(executor);
        g_auto(ClaExecution) execution = cla_executor_run(executor, job, 0);
        guint64 after = cla_executor_size(executor);

        if (!cla_control_passed(&execution))
            return 0;
        if (run >= SETTLING_RUNS)
            least = MIN(least, after - MIN(before, after));
    }
    return least;
}

static ClaAttempt *show_by_growth(const ClaRunnerSetup *setup, const ClaJob *job)
{
    g_autoptr(ClaJob) small = cla_record_copy(job);

    if (!job->matrix && job->size >= SHRINKAGE)
        small->size /= SHRINKAGE;

    guint64 growth = measure_growth(setup, small);
    if (growth < LEAST_GROWTH)
        return NULL;

    g_autofree char *name = cla_job_describe(small);
    ClaAttempt *leak = cla_attempt_new();
    cla_attempt_fail(leak, CLA_STATUS_ERROR, CLA_STAGE_RELEASE,
                     "Its process grows by %" G_GUINT64_FORMAT " MiB with each run of %s.",
                     growth >> 20, name);
    return leak;
}

/* Another program may have held the device's memory for a while, but would hardly take it again at
 * the same point. */
static ClaAttempt *show_by_repeating(const ClaRunnerSetup *setup, const ClaJob *job,
                                     const GPtrArray *earlier)
{
    g_auto(ClaExecution) again = cla_control_run(setup, earlier, job);

    if (again.hints != CLA_HINT_REFUSED_MEMORY || again.earlier->len == 0)
        return NULL;

    g_auto(ClaExecution) alone = cla_control_run(setup, NULL, job);
    if (!cla_control_passed(&alone))
        return NULL;
    cla_attempt_fail(again.attempt, CLA_STATUS_ERROR, CLA_STAGE_RELEASE,
                     "The same jobs in the same order ran out of memory again.");
    return g_steal_pointer(&again.attempt);
}

ClaAttempt *cla_control_leak(const ClaRunnerSetup *setup, const ClaJob *job,
                             const ClaExecution *failure)
{
    ClaAttempt *leak = NULL;

    /* On the host, what is rightly kept takes room too, so a repeat would prove nothing. */
    if (failure->hints == CLA_HINT_REFUSED_MEMORY)
        leak = show_by_repeating(setup, job, failure->earlier);
    if (!leak)
        leak = show_by_growth(setup, job);
    if (!leak)
        return NULL;

    g_autofree char *name = cla_job_describe(job);
    cla_attempt_fail(leak, leak->status, leak->stage,
                     "The SDK leaks memory: it does not give back what was released. %s lacked "
                     "memory after other jobs, and passed in a fresh worker. %s",
                     name, leak->detail);
    return leak;
}
