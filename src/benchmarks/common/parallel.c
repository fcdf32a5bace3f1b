#include "benchmarks/common/parallel.h"

#include "base/host-cores.h"
#include "worker/clock.h"

#include <math.h>
#include <sys/mman.h>

#define MAX_THREADS 16
#define STEPS_IN_SHARE 8192

/* Starting a thread takes about as long as a few shares. */
#define SHARES_FOR_A_THREAD 8

#define HUGE_PAGE ((gsize) 2 << 20)

typedef struct {
    ClaParallelWork work;
    gpointer data;
    gsize count;
    gsize share;
    gsize taken;       /* atomic */
    gsize nanoseconds; /* atomic */
} Loop;

static gpointer take_shares(gpointer data)
{
    Loop *loop = data;
    double start = cla_clock_now();

    for (gsize first; (first = g_atomic_pointer_add(&loop->taken, loop->share)) < loop->count;)
        if (!loop->work(loop->data, first, MIN(loop->share, loop->count - first)))
            g_atomic_pointer_add(&loop->taken, loop->count);
    g_atomic_pointer_add(&loop->nanoseconds, (gssize) ((cla_clock_now() - start) * 1e9));
    return NULL;
}

double cla_parallel_run(ClaParallelWork work, gpointer data, gsize count, gsize share)
{
    Loop loop = {work, data, count, .share = share};
    gsize wanted = MIN(count / share / SHARES_FOR_A_THREAD, cla_host_cores_count());
    GThread *threads[MAX_THREADS] = {NULL};

    for (gsize i = 1; i < MIN(wanted, MAX_THREADS); i++)
        threads[i] = g_thread_try_new("host", take_shares, &loop, NULL);
    take_shares(&loop);
    for (gsize i = 1; i < MAX_THREADS; i++)
        g_clear_pointer(&threads[i], g_thread_join);
    return (double) loop.nanoseconds / 1e9;
}

gsize cla_parallel_share(gsize steps)
{
    return MAX(STEPS_IN_SHARE / MAX(steps, 1), 1);
}

typedef struct {
    const double *values;
    double *largest; /* of each share */
} Search;

static gboolean search_share(gpointer data, gsize first, gsize count)
{
    const Search *search = data;
    double largest = 0;

    for (gsize i = first; i < first + count; i++)
        if (G_UNLIKELY(!(fabs(search->values[i]) <= largest)))
            largest = isnan(search->values[i]) ? INFINITY : fabs(search->values[i]);
    search->largest[first / STEPS_IN_SHARE] = largest;
    return TRUE;
}

double cla_parallel_find_largest(const double *values, gsize count)
{
    gsize shares = count / STEPS_IN_SHARE + 1;
    g_autofree double *largest = g_new0(double, shares);

    cla_parallel_run(search_share, &(Search){values, largest}, count, STEPS_IN_SHARE);
    for (gsize i = 1; i < shares; i++)
        *largest = MAX(*largest, largest[i]);
    return *largest;
}

gpointer cla_parallel_allocate(gsize count, gsize size)
{
    char *memory = g_malloc0_n(MAX(count, 1), size);
    gsize skipped = -GPOINTER_TO_SIZE(memory) % HUGE_PAGE;

    if (count * size >= skipped + HUGE_PAGE)
        madvise(memory + skipped, (count * size - skipped) / HUGE_PAGE * HUGE_PAGE, MADV_HUGEPAGE);
    return memory;
}
