#include "analysis/ranking.h"

static void ranking_free(gpointer data)
{
    ClaRanking *ranking = data;

    g_ptr_array_unref(ranking->rows);
    g_free(ranking);
}

static ClaRanking *add_ranking(GPtrArray *rankings, gint64 size)
{
    ClaRanking *ranking = g_new0(ClaRanking, 1);

    ranking->size = size;
    ranking->rows = g_ptr_array_new();
    g_ptr_array_add(rankings, ranking);
    return ranking;
}

static const char *hardware_of(const ClaRanking *ranking)
{
    return ((const ClaRow *) ranking->rows->pdata[0])->context->hardware;
}

static void rank(ClaRanking *ranking)
{
    const ClaRow *first = NULL;
    const ClaRow *second = NULL;

    for (guint i = 0; i < ranking->rows->len; i++) {
        const ClaRow *row = ranking->rows->pdata[i];

        if (!cla_row_is_credible(row) || row->attempt->size != ranking->size)
            continue;
        if (!first || cla_row_beats(row, first)) {
            second = first;
            first = row;
        } else if (!second || cla_row_beats(row, second)) {
            second = row;
        }
    }
    if (second) {
        ranking->best = first;
        ranking->runner_up = second;
        ranking->close = cla_ratio_of(first, second).change == CLA_SPEED_CLOSE;
    }
}

/* 2 with a figure from beyond the caches, 1 with any figure. Among equals the larger size wins. */
static int merit(const ClaRanking *ranking)
{
    int best = 0;

    for (guint i = 0; i < ranking->rows->len; i++) {
        const ClaRow *row = ranking->rows->pdata[i];

        if (row->status == CLA_STATUS_OK)
            best = MAX(best, row->flags & CLA_FLAG_CACHED ? 1 : 2);
    }
    return best;
}

/* The row that speaks for @context at @size: a failure at any size, or else its figure at the
 * nearest size below, or else the row that says why it has none. */
static const ClaRow *representative(GHashTable *by_context, const ClaContext *context, gint64 size)
{
    const GPtrArray *rows = g_hash_table_lookup(by_context, context->id);
    const ClaRow *chosen = NULL;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (cla_status_is_misbehaviour(row->status))
            return row;
        if (!chosen || (row->status == CLA_STATUS_OK && row->attempt->size <= size))
            chosen = row;
    }
    return chosen;
}

/* If only one context reached the headline's size, the contest is held at the runner-up's. */
static void rank_headline(GHashTable *by_context, ClaRanking *headline)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    ClaRanking contest = {.rows = rivals};
    gint64 reach = 0;

    for (guint i = 0; i < headline->rows->len; i++) {
        const ClaRow *row = headline->rows->pdata[i];

        if (row->status == CLA_STATUS_OK) {
            contest.size = MAX(contest.size, MIN(reach, row->attempt->size));
            reach = MAX(reach, row->attempt->size);
        }
    }
    for (guint i = 0; i < headline->rows->len; i++) {
        const ClaRow *row = headline->rows->pdata[i];

        g_ptr_array_add(rivals, (gpointer) representative(by_context, row->context, contest.size));
    }
    rank(&contest);
    headline->best = contest.best;
    headline->runner_up = contest.runner_up;
    headline->close = contest.close;
}

/* For each piece of hardware, the ranking at the size of its headline. */
static GHashTable *choose_sizes(const ClaResultGroup *group)
{
    GHashTable *chosen = g_hash_table_new(g_str_hash, g_str_equal);

    for (guint i = 0; i < group->rankings->len; i++) {
        ClaRanking *ranking = group->rankings->pdata[i];
        const ClaRanking *rival = g_hash_table_lookup(chosen, hardware_of(ranking));

        if (!rival || merit(ranking) >= merit(rival))
            g_hash_table_insert(chosen, (gpointer) hardware_of(ranking), ranking);
    }
    return chosen;
}

const ClaRow *cla_ranking_find_row(const ClaRanking *ranking, const ClaContext *context)
{
    for (guint i = 0; i < ranking->rows->len; i++)
        if (((const ClaRow *) ranking->rows->pdata[i])->context == context)
            return ranking->rows->pdata[i];
    return NULL;
}

static void add_headlines(ClaResultGroup *group)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(group->rows);
    g_autoptr(GHashTable) by_context = cla_rows_group(group->rows, FALSE);
    g_autoptr(GHashTable) sizes = choose_sizes(group);
    ClaRanking *headline = NULL;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];
        const ClaRanking *chosen = g_hash_table_lookup(sizes, context->hardware);

        if (!headline || !g_str_equal(hardware_of(headline), context->hardware))
            headline = add_ranking(group->headlines, chosen->size);
        g_ptr_array_add(headline->rows,
                        (gpointer) representative(by_context, context, headline->size));
    }
    for (guint i = 0; i < group->headlines->len; i++)
        rank_headline(by_context, group->headlines->pdata[i]);
}

static void add_rankings(ClaResultGroup *group)
{
    ClaRanking *ranking = NULL;

    for (guint i = 0; i < group->rows->len; i++) {
        ClaRow *row = group->rows->pdata[i];

        if (!ranking || ranking->size != row->attempt->size ||
            !g_str_equal(hardware_of(ranking), row->context->hardware))
            ranking = add_ranking(group->rankings, row->attempt->size);
        g_ptr_array_add(ranking->rows, row);
    }
    for (guint i = 0; i < group->rankings->len; i++)
        rank(group->rankings->pdata[i]);
}

static void group_free(gpointer data)
{
    ClaResultGroup *group = data;

    g_free(group->case_name);
    g_ptr_array_unref(group->rows);
    g_ptr_array_unref(group->rankings);
    g_ptr_array_unref(group->headlines);
    g_free(group);
}

GPtrArray *cla_result_groups_new(const GPtrArray *rows)
{
    GPtrArray *groups = g_ptr_array_new_with_free_func(group_free);
    ClaResultGroup *group = NULL;

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (!row->benchmark || !row->context)
            continue;
        if (!group || !cla_row_same_group(group->rows->pdata[0], row)) {
            group = g_new0(ClaResultGroup, 1);
            group->benchmark = row->benchmark;
            group->case_name = cla_job_describe_case(row->attempt->job);
            group->precision = row->attempt->job->precision;
            group->rows = g_ptr_array_new();
            group->rankings = g_ptr_array_new_with_free_func(ranking_free);
            group->headlines = g_ptr_array_new_with_free_func(ranking_free);
            g_ptr_array_add(groups, group);
        }
        g_ptr_array_add(group->rows, row);
    }
    for (guint i = 0; i < groups->len; i++) {
        add_rankings(groups->pdata[i]);
        add_headlines(groups->pdata[i]);
    }
    return groups;
}

const ClaRanking *cla_result_group_find_headline(const ClaResultGroup *group,
                                                 const ClaContext *context)
{
    for (guint i = 0; i < group->headlines->len; i++)
        if (cla_ranking_find_row(group->headlines->pdata[i], context))
            return group->headlines->pdata[i];
    return NULL;
}

GPtrArray *cla_result_group_headline_rows(const ClaResultGroup *group)
{
    GPtrArray *rows = g_ptr_array_new();

    for (guint i = 0; i < group->headlines->len; i++)
        g_ptr_array_extend(rows, ((ClaRanking *) group->headlines->pdata[i])->rows, NULL, NULL);
    return rows;
}

gboolean cla_result_group_has_sweep(const ClaResultGroup *group)
{
    return group->rankings->len > group->headlines->len;
}
