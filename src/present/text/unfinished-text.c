#include "present/text/unfinished-text.h"

#include "base/text.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

#define MAX_RUNS 3
#define MAX_READINGS 8
#define MAX_SECONDS 1e9

/* What a run got to. */
typedef struct {
    GHashTable *benchmarks; /* the names of those that began, */
    GHashTable *contexts;   /* and the ids */
    GHashTable *readings;   /* the last of each context that has any, in words */
    double seconds;         /* from its start to its last record */
} Reach;

static void note_readings(Reach *reach, char *context, double temperature, double clock,
                          double power)
{
    g_autoptr(GString) text = g_string_new(NULL);

    if (temperature > 0)
        g_string_append_printf(text, " · %.0f °C", temperature);
    if (clock > 0)
        g_string_append_printf(text, " · %.0f MHz", clock);
    if (power > 0)
        g_string_append_printf(text, " · %.0f W", power);
    if (text->len > 0)
        g_hash_table_insert(reach->readings, context, g_strdup(text->str + strlen(" · ")));
}

static void note_attempts(Reach *reach, const GPtrArray *attempts, GDateTime *start)
{
    const char *last = "";

    for (guint i = 0; i < attempts->len; i++) {
        const ClaAttempt *attempt = attempts->pdata[i];
        const ClaReadings *readings = attempt->readings;

        if (attempt->purpose == CLA_PURPOSE_DIAGNOSE)
            continue;
        last = attempt->time;
        if (attempt->status == CLA_STATUS_CANCELLED)
            continue;
        g_hash_table_add(reach->benchmarks, attempt->job->benchmark);
        g_hash_table_add(reach->contexts, attempt->context);
        note_readings(reach, attempt->context, readings->temperature, readings->clock,
                      readings->power);
    }

    g_autoptr(GDateTime) end = g_date_time_new_from_iso8601(last, NULL);
    if (start && end)
        reach->seconds = (double) g_date_time_difference(end, start) / G_TIME_SPAN_SECOND;
}

static void note_series(Reach *reach, const ClaSeries *series)
{
    const ClaPoint *last = cla_series_point(series, series->points->len - 1);
    const GPtrArray *recent = series->recent;
    /* A joined point has the highest temperature of its seconds, and not the last. */
    const ClaPoint *read =
        series->span > 1 && recent->len > 0 ? recent->pdata[recent->len - 1] : last;

    reach->seconds = MAX(reach->seconds, last->time);
    note_readings(reach, last->context, read->temperature, read->clock, read->power);
    if (recent->len == 0)
        return;
    g_hash_table_add(reach->benchmarks, last->benchmark);
    g_hash_table_add(reach->contexts, last->context);
}

static void add_end(GString *text, const ClaRun *run, GDateTime *start, double seconds)
{
    g_autoptr(GDateTime) end = start ? g_date_time_add_seconds(start, seconds) : NULL;
    g_autoptr(GDateTime) local = end ? g_date_time_to_local(end) : NULL;
    g_autofree char *date = local ? g_date_time_format(local, _("%-d %b %Y, %H:%M")) : NULL;
    g_autofree char *after = cla_text_duration(seconds);
    g_autofree char *planned = cla_text_duration(run->plan->duration);

    cla_text_add_sentence(text,
                          run->ending == CLA_ENDING_STOPPED ? _("It was stopped after %s (%s).")
                                                            : _("It broke off after %s (%s)."),
                          after, date ? date : run->time);
    if (run->plan->duration > 0)
        cla_text_add_sentence(
            text,
            cla_plan_kind(run->plan)->timed
                ? _("The load alone was to last %s, without the time to prepare it.")
                : _("It was to last %s."),
            planned);
}

static void add_benchmarks_left(GString *text, const ClaRun *run, const Reach *reach)
{
    g_autoptr(GPtrArray) offer = cla_plan_list_offer(run->plan, run->system);
    g_auto(GStrv) names = g_new0(char *, 1);

    for (guint i = 0; i < offer->len; i++) {
        const ClaBenchmarkInfo *benchmark = offer->pdata[i];

        if (cla_plan_has_benchmark(run->plan, benchmark) &&
            !g_hash_table_contains(reach->benchmarks, benchmark->name))
            cla_text_append(&names, benchmark->name);
    }

    g_autofree char *list = cla_hosts_abridge(names);
    if (*list)
        cla_text_add_sentence(text, _("Never run: %s."), list);
}

static void add_contexts(GString *text, const ClaRun *run, const Reach *reach)
{
    g_autoptr(GPtrArray) contexts = cla_plan_list_contexts(run->plan, run->system);
    g_autoptr(GPtrArray) idle = g_ptr_array_new();

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];

        if (!g_hash_table_contains(reach->contexts, context->id))
            g_ptr_array_add(idle, context->id);
    }
    g_ptr_array_add(idle, NULL);

    g_autofree char *list = cla_hosts_abridge((char **) idle->pdata);
    if (*list)
        cla_text_add_sentence(text, _("Nothing ran on %s."), list);
    for (guint i = 0, named = 0; i < contexts->len && named < MAX_READINGS; i++) {
        const char *id = ((const ClaContext *) contexts->pdata[i])->id;
        const char *readings = g_hash_table_lookup(reach->readings, id);

        if (readings)
            cla_text_add_sentence(text, _("The last readings of %s: %s."), id, readings);
        named += readings != NULL;
    }
}

static void add_details(GString *text, const ClaRun *run)
{
    g_autoptr(GHashTable) benchmarks = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) contexts = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GHashTable) readings = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    g_autoptr(GDateTime) start = g_date_time_new_from_iso8601(run->time, NULL);
    Reach reach = {benchmarks, contexts, readings, 0};

    note_attempts(&reach, run->attempts, start);
    for (guint i = 0; i < run->series->len; i++)
        note_series(&reach, run->series->pdata[i]);
    add_end(text, run, start, CLAMP(reach.seconds, 0, MAX_SECONDS));
    add_benchmarks_left(text, run, &reach);
    add_contexts(text, run, &reach);
}

/* @number is 0 for the only run. */
static void add_run(GString *text, const ClaRun *run, guint number)
{
    gboolean going = run->ending == CLA_ENDING_NONE;

    if (number > 0)
        cla_text_add_sentence(
            text, going ? _("Run (%u) is still going.") : _("Run (%u) is unfinished."), number);
    else
        cla_text_add_sentence(text, "%s",
                              going ? _("This run is still going.") : _("This run is unfinished."));
    if (!going)
        add_details(text, run);
}

char *cla_unfinished_notice(const GPtrArray *runs)
{
    GString *text = g_string_new(NULL);
    guint count = 0;

    for (guint i = 0; i < runs->len; i++) {
        const ClaRun *run = runs->pdata[i];

        if (run->ending != CLA_ENDING_FINISHED && count++ < MAX_RUNS)
            add_run(text, run, runs->len > 1 ? i + 1 : 0);
    }
    if (count > MAX_RUNS)
        cla_text_add_sentence(text, _("Further unfinished runs: %u."), count - MAX_RUNS);
    return g_string_free(text, FALSE);
}
