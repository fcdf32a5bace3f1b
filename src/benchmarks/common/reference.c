#include "benchmarks/common/reference.h"

#include "core/cores.h"

#define MAX_THREADS 16
#define TERMS_PER_SHARE (1 << 18)

typedef struct {
    ClaReference reference;
    gconstpointer data;
    gsize first;
    gsize count;
    gsize share;
    gsize taken; /* atomic */
    ClaTerms *results;
} Work;

static gpointer take_shares(gpointer data)
{
    Work *work = data;

    for (gsize start; (start = g_atomic_pointer_add(&work->taken, work->share)) < work->count;)
        for (gsize i = start; i < MIN(start + work->share, work->count); i++)
            work->results[i] = work->reference(work->data, work->first + i);
    return NULL;
}

ClaTerms *cla_reference_compute(ClaReference reference, gconstpointer data, gsize first,
                                gsize count, gsize length)
{
    Work work = {reference,
                 data,
                 first,
                 count,
                 .share = cla_divide_up(TERMS_PER_SHARE, length),
                 .results = g_new0(ClaTerms, count)};
    gsize wanted = MIN(cla_divide_up(count, work.share), cla_cores_count());
    GThread *threads[MAX_THREADS] = {NULL};

    for (gsize i = 1; i < MIN(wanted, MAX_THREADS); i++)
        threads[i] = g_thread_try_new("reference", take_shares, &work, NULL);
    take_shares(&work);
    for (gsize i = 1; i < MAX_THREADS; i++)
        g_clear_pointer(&threads[i], g_thread_join);
    return work.results;
}
