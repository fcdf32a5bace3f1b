#include "analysis/ranking.h"

#include <string.h>

static void standing_free(gpointer data)
{
    ClaStanding *standing = data;

    g_ptr_array_unref(standing->rows);
    g_free(standing);
}

static ClaStanding *add_standing(GPtrArray *standings, gint64 size)
{
    ClaStanding *standing = g_new0(ClaStanding, 1);

    standing->size = size;
    standing->rows = g_ptr_array_new();
    g_ptr_array_add(standings, standing);
    return standing;
}

static const char *hardware_of(const ClaStanding *standing)
{
    return ((const ClaRow *) standing->rows->pdata[0])->context->hardware;
}

static void rank(ClaStanding *standing)
{
    const ClaRow *first = NULL;
    const ClaRow *second = NULL;

    for (guint i = 0; i < standing->rows->len; i++) {
        const ClaRow *row = standing->rows->pdata[i];

        if (!cla_row_is_credible(row) || row->attempt->size != standing->size)
            continue;
        if (!first || cla_row_beats(row, first)) {
            second = first;
            first = row;
        } else if (!second || cla_row_beats(row, second)) {
            second = row;
        }
    }
    if (second) {
        standing->best = first;
        standing->runner_up = second;
        standing->close = cla_ratio_of(first, second).pace == CLA_PACE_CLOSE;
    }
}

/* 2 with a figure from beyond the caches, 1 with any figure. Among equals the larger size wins. */
static int merit(const ClaStanding *standing)
{
    int best = 0;

    for (guint i = 0; i < standing->rows->len; i++) {
        const ClaRow *row = standing->rows->pdata[i];

        if (row->status == CLA_STATUS_OK)
            best = MAX(best, row->flags & CLA_FLAG_CACHED ? 1 : 2);
    }
    return best;
}

/* The row that speaks for @context at @size: a failure at any size, or else its figure at the
 * nearest size below, or else the row that says why it has none. */
static const ClaRow *representative(const ClaTopic *topic, const ClaContext *context, gint64 size)
{
    const ClaRow *chosen = NULL;

    for (guint i = 0; i < topic->rows->len; i++) {
        const ClaRow *row = topic->rows->pdata[i];

        if (row->context != context)
            continue;
        if (cla_status_is_misbehaviour(row->status))
            return row;
        if (!chosen || (row->status == CLA_STATUS_OK && row->attempt->size <= size))
            chosen = row;
    }
    return chosen;
}

/* If only one context reached the headline's size, the contest is held at the runner-up's. */
static void rank_headline(const ClaTopic *topic, ClaStanding *headline)
{
    g_autoptr(GPtrArray) rivals = g_ptr_array_new();
    ClaStanding contest = {.rows = rivals};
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

        g_ptr_array_add(rivals, (gpointer) representative(topic, row->context, contest.size));
    }
    rank(&contest);
    headline->best = contest.best;
    headline->runner_up = contest.runner_up;
    headline->close = contest.close;
}

static gint64 headline_size(const ClaTopic *topic, const char *hardware)
{
    const ClaStanding *chosen = NULL;

    for (guint i = 0; i < topic->standings->len; i++) {
        const ClaStanding *standing = topic->standings->pdata[i];

        if (g_str_equal(hardware_of(standing), hardware) &&
            (!chosen || merit(standing) >= merit(chosen)))
            chosen = standing;
    }
    return chosen ? chosen->size : 0;
}

const ClaRow *cla_standing_find_row(const ClaStanding *standing, const ClaContext *context)
{
    for (guint i = 0; i < standing->rows->len; i++)
        if (((const ClaRow *) standing->rows->pdata[i])->context == context)
            return standing->rows->pdata[i];
    return NULL;
}

static void add_headlines(ClaTopic *topic)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(topic->rows);
    ClaStanding *headline = NULL;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        if (!headline || !g_str_equal(hardware_of(headline), context->hardware))
            headline = add_standing(topic->headlines, headline_size(topic, context->hardware));
        g_ptr_array_add(headline->rows, (gpointer) representative(topic, context, headline->size));
    }
    for (guint i = 0; i < topic->headlines->len; i++)
        rank_headline(topic, topic->headlines->pdata[i]);
}

static void add_standings(ClaTopic *topic)
{
    ClaStanding *standing = NULL;

    for (guint i = 0; i < topic->rows->len; i++) {
        ClaRow *row = topic->rows->pdata[i];

        if (!standing || standing->size != row->attempt->size ||
            !g_str_equal(hardware_of(standing), row->context->hardware))
            standing = add_standing(topic->standings, row->attempt->size);
        g_ptr_array_add(standing->rows, row);
    }
    for (guint i = 0; i < topic->standings->len; i++)
        rank(topic->standings->pdata[i]);
}

static void topic_free(gpointer data)
{
    ClaTopic *topic = data;

    g_ptr_array_unref(topic->rows);
    g_ptr_array_unref(topic->standings);
    g_ptr_array_unref(topic->headlines);
    g_free(topic);
}

GPtrArray *cla_topics_new(const GPtrArray *rows)
{
    GPtrArray *topics = g_ptr_array_new_with_free_func(topic_free);
    ClaTopic *topic = NULL;

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (!row->benchmark || !row->context)
            continue;
        if (!topic || !cla_row_same_topic(topic->rows->pdata[0], row)) {
            topic = g_new0(ClaTopic, 1);
            topic->benchmark = row->benchmark;
            topic->case_name = row->attempt->job->case_name;
            topic->precision = row->attempt->job->precision;
            topic->rows = g_ptr_array_new();
            topic->standings = g_ptr_array_new_with_free_func(standing_free);
            topic->headlines = g_ptr_array_new_with_free_func(standing_free);
            g_ptr_array_add(topics, topic);
        }
        g_ptr_array_add(topic->rows, row);
    }
    for (guint i = 0; i < topics->len; i++) {
        add_standings(topics->pdata[i]);
        add_headlines(topics->pdata[i]);
    }
    return topics;
}

GPtrArray *cla_topic_headline_rows(const ClaTopic *topic)
{
    GPtrArray *rows = g_ptr_array_new();

    for (guint i = 0; i < topic->headlines->len; i++)
        g_ptr_array_extend(rows, ((ClaStanding *) topic->headlines->pdata[i])->rows, NULL, NULL);
    return rows;
}

gboolean cla_topic_has_sweep(const ClaTopic *topic)
{
    return topic->standings->len > topic->headlines->len;
}
