#include "analysis/sparse-ranking.h"

#include "analysis/ratio.h"

#include <string.h>

static void ranking_free(gpointer data)
{
    ClaSparseRanking *ranking = data;

    g_ptr_array_unref(ranking->rows);
    g_free(ranking);
}

static int compare_contests(const ClaRow *a, const ClaRow *b)
{
    int order = strcmp(a->attempt->job->case_name, b->attempt->job->case_name);

    order = order ? order : (int) a->attempt->job->precision - (int) b->attempt->job->precision;
    return order ? order : cla_context_compare(&a->context, &b->context);
}

/* Within a contest: the largest size first, and at each size the fastest. */
static int compare_entries(gconstpointer pa, gconstpointer pb)
{
    const ClaRow *a = *(ClaRow *const *) pa;
    const ClaRow *b = *(ClaRow *const *) pb;
    int order = compare_contests(a, b);

    order = order ? order
                  : (a->attempt->size < b->attempt->size) - (a->attempt->size > b->attempt->size);
    return order ? order : cla_row_beats(b, a) - cla_row_beats(a, b);
}

GPtrArray *cla_sparse_rankings_new(const GPtrArray *rows)
{
    GPtrArray *rankings = g_ptr_array_new_with_free_func(ranking_free);
    g_autoptr(GPtrArray) entries = g_ptr_array_new();
    const ClaRow *decided = NULL;

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (cla_row_is_credible(row) && row->context && *row->benchmark->format)
            g_ptr_array_add(entries, row);
    }
    g_ptr_array_sort(entries, compare_entries);

    for (guint i = 0; i < entries->len;) {
        const ClaRow *first = entries->pdata[i];
        g_autoptr(GPtrArray) rivals = g_ptr_array_new();

        for (; i < entries->len; i++) {
            ClaRow *row = entries->pdata[i];

            if (compare_contests(first, row) != 0 || row->attempt->size != first->attempt->size)
                break;
            g_ptr_array_add(rivals, row);
        }
        if (rivals->len > 1 && (!decided || compare_contests(decided, first) != 0)) {
            ClaSparseRanking *ranking = g_new(ClaSparseRanking, 1);

            ranking->rows = g_steal_pointer(&rivals);
            g_ptr_array_add(rankings, ranking);
            decided = first;
        }
    }
    return rankings;
}

gboolean cla_sparse_ranking_is_close(const ClaSparseRanking *ranking)
{
    return cla_ratio_of(ranking->rows->pdata[0], ranking->rows->pdata[1]).change == CLA_SPEED_CLOSE;
}
