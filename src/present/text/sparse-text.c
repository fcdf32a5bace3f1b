#include "present/text/sparse-text.h"

#include "base/text.h"
#include "present/text/sparse-advice.h"

#include <glib/gi18n.h>

static const ClaRow *find_winner(const ClaSparseRanking *ranking)
{
    return ranking->rows->pdata[0];
}

static char *name_winner(const ClaSparseRanking *ranking)
{
    GString *text = g_string_new(NULL);
    const ClaRow *row = find_winner(ranking);
    const ClaRow *second = ranking->rows->pdata[1];
    const ClaJob *job = row->attempt->job;
    const char *precision = cla_precision_names[job->precision];
    g_autofree char *advice = cla_sparse_advice(ranking);

    if (cla_sparse_ranking_is_close(ranking))
        cla_text_add_sentence(
            text,
            /* Translators: a matrix, a precision, two formats and an SDK. */
            _("For %s in %s, the format %s leads %s under %s, too narrowly to call."),
            job->case_name, precision, row->benchmark->format, second->benchmark->format,
            row->context->label);
    else
        /* Translators: a matrix, a precision, a format and an SDK. */
        cla_text_add_sentence(text, _("For %s in %s, the fastest format is %s under %s."),
                              job->case_name, precision, row->benchmark->format,
                              row->context->label);
    if (*advice)
        cla_text_add_sentence(text, "%s", advice);
    return g_string_free(text, FALSE);
}

static gboolean are_of_one_product(const ClaRow *a, const ClaRow *b)
{
    return g_str_equal(a->attempt->job->case_name, b->attempt->job->case_name) &&
           a->attempt->job->precision == b->attempt->job->precision;
}

static int compare_precisions(gconstpointer a, gconstpointer b)
{
    return (int) find_winner(*(ClaSparseRanking *const *) a)->attempt->job->precision -
           (int) find_winner(*(ClaSparseRanking *const *) b)->attempt->job->precision;
}

GPtrArray *cla_verdicts_of_sparse_formats(const GPtrArray *rankings)
{
    GPtrArray *verdicts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GPtrArray) fastest = g_ptr_array_new();

    for (guint i = 0; i < rankings->len; i++) {
        const ClaRow *row = find_winner(rankings->pdata[i]);
        const ClaRow *best = i > 0 ? find_winner(fastest->pdata[fastest->len - 1]) : NULL;

        if (!best || !are_of_one_product(row, best))
            g_ptr_array_add(fastest, rankings->pdata[i]);
        else if (cla_row_beats(row, best))
            fastest->pdata[fastest->len - 1] = rankings->pdata[i];
    }
    g_ptr_array_sort(fastest, compare_precisions);
    for (guint i = 0; i < fastest->len; i++)
        g_ptr_array_add(verdicts, name_winner(fastest->pdata[i]));
    return verdicts;
}
