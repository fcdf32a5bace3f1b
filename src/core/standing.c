#include "core/standing.h"

#include <math.h>
#include <string.h>

/* Samples taken back to back understate the noise, so a smaller lead is never trusted. */
#define SMALLEST_LEAD 0.03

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

        if (row->status != CLA_STATUS_OK || row->attempt->size != standing->size)
            continue;
        if (!first || cla_row_beats(row, first)) {
            second = first;
            first = row;
        } else if (!second || cla_row_beats(row, second)) {
            second = row;
        }
    }
    if (second) {
        double noise = MAX(SMALLEST_LEAD, hypot(first->spread, second->spread));

        standing->best = first;
        standing->close = fabs(log(first->value / second->value)) <= noise;
    }
}

/* Orders the candidates for a headline; among equals, the larger size wins. */
static guint merit(const ClaStanding *standing)
{
    guint figures = 0;
    gboolean uncached = FALSE;

    for (guint i = 0; i < standing->rows->len; i++) {
        const ClaRow *row = standing->rows->pdata[i];

        figures += row->status == CLA_STATUS_OK;
        uncached |= row->status == CLA_STATUS_OK && !(row->flags & CLA_FLAG_CACHED);
    }
    /* One slow SDK must not hold all the others to a size at which none is at its best. */
    return (guint) uncached << 2 | MIN(figures, 2);
}

/* A failure outranks a figure, and a figure outranks the skips that follow it. */
static int weight(const ClaRow *row)
{
    return cla_status_is_misbehaviour(row->status) ? 2 : row->status == CLA_STATUS_OK;
}

/* The row that speaks for @context at @size. */
static const ClaRow *representative(const ClaTopic *topic, const ClaContext *context, gint64 size)
{
    const ClaRow *chosen = NULL;

    for (guint i = 0; i < topic->rows->len; i++) {
        const ClaRow *row = topic->rows->pdata[i];

        if (row->context != context)
            continue;
        if (row->attempt->size == size && weight(row) > 0)
            return row;
        if (!chosen || (weight(row) >= weight(chosen) && row->attempt->size <= size))
            chosen = row;
    }
    return chosen;
}

static int compare_contexts(gconstpointer pa, gconstpointer pb)
{
    const ClaContext *a = *(ClaContext *const *) pa;
    const ClaContext *b = *(ClaContext *const *) pb;
    int order = strcmp(a->hardware, b->hardware);

    order = order ? order : strcmp(a->sdk, b->sdk);
    return order ? order : strcmp(a->id, b->id);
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

GPtrArray *cla_topic_contexts(const ClaTopic *topic)
{
    GPtrArray *contexts = g_ptr_array_new();

    for (guint i = 0; i < topic->rows->len; i++) {
        const ClaRow *row = topic->rows->pdata[i];

        if (!g_ptr_array_find(contexts, row->context, NULL))
            g_ptr_array_add(contexts, (gpointer) row->context);
    }
    g_ptr_array_sort(contexts, compare_contexts);
    return contexts;
}

static void add_headlines(ClaTopic *topic)
{
    g_autoptr(GPtrArray) contexts = cla_topic_contexts(topic);
    ClaStanding *headline = NULL;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        if (!headline || !g_str_equal(hardware_of(headline), context->hardware))
            headline = add_standing(topic->headlines, headline_size(topic, context->hardware));
        g_ptr_array_add(headline->rows, (gpointer) representative(topic, context, headline->size));
    }
    for (guint i = 0; i < topic->headlines->len; i++)
        rank(topic->headlines->pdata[i]);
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

char *cla_topic_title(const ClaTopic *topic)
{
    const char *precision = cla_precision_names[topic->precision];

    return g_strconcat(topic->benchmark->title, *topic->case_name ? ", " : "", topic->case_name,
                       *precision ? ", " : "", precision, NULL);
}
