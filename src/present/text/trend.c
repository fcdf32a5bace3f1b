#include "present/text/trend.h"

#include "base/text.h"

#include <glib/gi18n.h>

typedef struct {
    const char *title;
    const ClaRunSummary *last;
    guint runs;
} Tally;

static int compare_tallies(gconstpointer a, gconstpointer b)
{
    return (int) (*(Tally *const *) b)->runs - (int) (*(Tally *const *) a)->runs;
}

GStrv cla_trend_list_titles(const GPtrArray *summaries)
{
    g_autoptr(GHashTable) by_title = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) tallies = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GStrvBuilder) titles = g_strv_builder_new();

    for (guint i = 0; i < summaries->len; i++) {
        const ClaRunSummary *summary = summaries->pdata[i];

        for (guint j = 0; j < summary->figures->len; j++) {
            const ClaFigure *figure = summary->figures->pdata[j];
            Tally *tally = g_hash_table_lookup(by_title, figure->title);

            if (!tally) {
                tally = g_memdup2(&(Tally){.title = figure->title}, sizeof *tally);
                g_ptr_array_add(tallies, tally);
                g_hash_table_insert(by_title, figure->title, tally);
            }
            tally->runs += tally->last != summary;
            tally->last = summary;
        }
    }
    g_ptr_array_sort(tallies, compare_tallies);
    for (guint i = 0; i < tallies->len && ((Tally *) tallies->pdata[i])->runs > 1; i++)
        g_strv_builder_add(titles, ((Tally *) tallies->pdata[i])->title);
    return g_strv_builder_end(titles);
}

typedef struct {
    ClaContext *context;
    const ClaContext *latest;
    const char *host;
} Line;

/* A context goes on through updates of its driver, but not through a change of hardware. */
static Line *find_line(ClaTrend *trend, GHashTable *lines, const ClaRunSummary *summary,
                       const ClaContext *context)
{
    g_autofree char *key =
        g_strjoin("\n", summary->host, context->id, context->hardware_name, NULL);
    Line *line = g_hash_table_lookup(lines, key);

    if (line)
        return line;
    line = g_memdup2(&(Line){cla_record_copy(context), context, summary->host}, sizeof *line);
    if (cla_system_context(trend->system, context->id))
        cla_text_set(&line->context->id, key);
    g_ptr_array_add(trend->system->contexts, line->context);
    g_hash_table_insert(lines, g_steal_pointer(&key), line);
    return line;
}

static void add_point(ClaTrend *trend, GHashTable *lines, const ClaRunSummary *summary,
                      const ClaFigure *figure)
{
    Line *line = find_line(trend, lines, summary, figure->context);
    gboolean same = g_str_equal(line->latest->driver, figure->context->driver);

    if (trend->summaries->len == 0 || trend->summaries->pdata[trend->summaries->len - 1] != summary)
        g_ptr_array_add(trend->summaries, cla_record_ref(summary));

    ClaTrendPoint point = {summary, figure, line->context, same ? NULL : line->latest,
                           .place = trend->summaries->len - 1};
    g_autofree char *value = cla_text_figure(figure->value);
    g_autofree char *change = cla_trend_describe_change(&point);

    point.text = g_strdup_printf(_("%s · %s on %s\n%s %s ± %.0f%%\nDriver: %s"), summary->date,
                                 figure->context->label, summary->host, value, figure->unit,
                                 100 * figure->margin, same ? figure->context->driver : change);
    line->latest = figure->context;
    g_array_append_val(trend->points, point);
}

static void name_lines(const ClaTrend *trend, GHashTable *lines)
{
    g_autoptr(GList) all = g_hash_table_get_values(lines);
    gboolean several_hosts = FALSE;

    for (const GList *each = all; each; each = each->next)
        several_hosts |= !g_str_equal(((Line *) each->data)->host,
                                      ((ClaRunSummary *) trend->summaries->pdata[0])->host);
    for (const GList *each = all; each; each = each->next) {
        const Line *line = each->data;

        cla_text_take(&line->context->label, g_strjoin(" · ", line->latest->label,
                                                       several_hosts ? line->host : NULL, NULL));
    }
}

static void clear_point(gpointer point)
{
    g_free(((ClaTrendPoint *) point)->text);
}

ClaTrend *cla_trend_new(const GPtrArray *summaries, const char *title)
{
    g_autoptr(GHashTable) lines = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    ClaTrend *trend = g_new(ClaTrend, 1);

    trend->summaries = g_ptr_array_new_with_free_func(cla_record_unref);
    trend->system = cla_system_new();
    trend->points = g_array_new(FALSE, FALSE, sizeof(ClaTrendPoint));
    g_array_set_clear_func(trend->points, clear_point);
    for (guint i = 0; i < summaries->len; i++) {
        const ClaRunSummary *summary = summaries->pdata[i];

        for (guint j = 0; j < summary->figures->len; j++)
            if (g_str_equal(((ClaFigure *) summary->figures->pdata[j])->title, title))
                add_point(trend, lines, summary, summary->figures->pdata[j]);
    }
    name_lines(trend, lines);
    return trend;
}

void cla_trend_free(ClaTrend *trend)
{
    g_array_unref(trend->points);
    cla_record_unref(trend->system);
    g_ptr_array_unref(trend->summaries);
    g_free(trend);
}

char *cla_trend_describe_change(const ClaTrendPoint *point)
{
    const ClaContext *now = point->figure->context;

    if (!point->before)
        return g_strdup("");
    return g_strjoin(" → ", point->before->driver, now->driver, NULL);
}
