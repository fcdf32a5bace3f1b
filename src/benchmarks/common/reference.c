#include "benchmarks/common/reference.h"

#include "benchmarks/common/parallel.h"

typedef struct {
    ClaReference reference;
    gconstpointer data;
    gsize first;
    ClaTerms *results;
} Work;

static gboolean compute(gpointer data, gsize first, gsize count)
{
    const Work *work = data;

    for (gsize i = first; i < first + count; i++)
        work->results[i] = work->reference(work->data, work->first + i);
    return TRUE;
}

ClaTerms *cla_reference_compute(ClaReference reference, gconstpointer data, gsize first,
                                gsize count, gsize length)
{
    Work work = {reference, data, first, g_new0(ClaTerms, count)};

    cla_parallel_run(compute, &work, count, cla_parallel_share(length));
    return work.results;
}

ClaTerms cla_reference_total(ClaReference reference, gconstpointer data, gsize count, gsize length)
{
    g_autofree ClaTerms *parts = cla_reference_compute(reference, data, 0, count, length);
    ClaTerms total = {0};

    for (gsize i = 0; i < count; i++)
        cla_terms_add_scaled(&total, 1, &parts[i]);
    return total;
}
