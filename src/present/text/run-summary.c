#include "present/text/run-summary.h"

#include "analysis/overview.h"
#include "base/text.h"
#include "model/remote.h"
#include "present/document/outline.h"
#include "present/text/caption.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

static const ClaField cla_figure_fields[] = {
    CLA_FIELD(ClaFigure, title, LINE, NULL),
    CLA_FIELD(ClaFigure, unit, LINE, NULL),
    CLA_FIELD(ClaFigure, context, RECORD, &cla_context_type),
    CLA_FIELD(ClaFigure, value, NUMBER, NULL),
    CLA_FIELD(ClaFigure, margin, NUMBER, NULL),
};
CLA_DEFINE_RECORD(ClaFigure, cla_figure);

static const ClaField cla_run_summary_fields[] = {
    CLA_FIELD(ClaRunSummary, host, LINE, NULL),
    CLA_FIELD(ClaRunSummary, date, LINE, NULL),
    CLA_FIELD(ClaRunSummary, day, LINE, NULL),
    CLA_FIELD(ClaRunSummary, devices, LINE, NULL),
    CLA_FIELD(ClaRunSummary, overall, LINE, NULL),
    CLA_FIELD(ClaRunSummary, failures, INTEGER, NULL),
    CLA_FIELD(ClaRunSummary, troubled, BOOLEAN, NULL),
    CLA_FIELD(ClaRunSummary, figures, RECORDS, &cla_figure_type),
};
CLA_DEFINE_RECORD(ClaRunSummary, cla_run_summary);

/* @made maps the run's contexts to theirs, and owns the result. */
static const ClaContext *abridge(GHashTable *made, const ClaContext *whole)
{
    ClaContext *context = g_hash_table_lookup(made, whole);

    if (context)
        return context;
    context = cla_context_new();
    context->device_type = whole->device_type;
    cla_text_set(&context->id, whole->id);
    cla_text_set(&context->sdk, whole->sdk);
    cla_text_set(&context->label, whole->label);
    cla_text_set(&context->hardware, whole->hardware);
    cla_text_set(&context->hardware_name, whole->hardware_name);
    cla_text_set(&context->driver, whole->driver);
    g_hash_table_insert(made, (gpointer) whole, context);
    return context;
}

static void add_figures(ClaRunSummary *summary, const ClaResultGroup *group, GHashTable *contexts)
{
    g_autoptr(GPtrArray) rows = cla_result_group_headline_rows(group);
    g_autofree char *title = cla_caption_title(group);

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (!cla_row_is_credible(row))
            continue;

        ClaFigure *figure = cla_figure_new();
        g_autofree char *size = cla_text_size(row->attempt->job->size);

        cla_text_take(&figure->title,
                      g_strjoin(", ", title, row->attempt->job->size ? size : NULL, NULL));
        cla_text_set(&figure->unit, group->benchmark->unit);
        cla_record_set(&figure->context, abridge(contexts, row->context));
        figure->value = row->value;
        figure->margin = cla_ratio_margin(row);
        g_ptr_array_add(summary->figures, figure);
    }
}

static char *name_devices(const ClaAnalysis *analysis)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(cla_analysis_get_all_rows(analysis));
    g_auto(GStrv) names = g_new0(char *, 1);

    for (guint i = 0; i < contexts->len; i++) {
        g_autoptr(ClaContext) own = cla_remote_own_context(contexts->pdata[i]);

        cla_text_append_once(&names, own->hardware_name);
    }
    return cla_hosts_abridge(names);
}

/* One SDK that reaches the yardstick shows that its hardware can. */
static ClaHealthVerdict judge_hardware(const GPtrArray *all, const char *hardware)
{
    ClaHealthVerdict verdict = CLA_HEALTH_UNKNOWN;

    for (guint i = 0; i < all->len && verdict != CLA_HEALTH_GOOD; i++) {
        const ClaHealth *health = all->pdata[i];

        if (g_str_equal(health->context->hardware, hardware) &&
            health->verdict != CLA_HEALTH_UNKNOWN)
            verdict = health->verdict;
    }
    return verdict;
}

static const char *describe_speed(const ClaAnalysis *analysis)
{
    const GPtrArray *overviews = analysis->overviews;
    gboolean judged = TRUE;

    for (guint i = 0; i < overviews->len; i++) {
        const char *hardware = ((const ClaOverview *) overviews->pdata[i])->hardware;
        ClaHealthVerdict verdict =
            hardware ? judge_hardware(analysis->health, hardware) : CLA_HEALTH_GOOD;

        if (verdict == CLA_HEALTH_LOW)
            return overviews->len > 1 ? _("Not all as fast as they should be")
                                      : _("Slower than it should be");
        judged &= verdict == CLA_HEALTH_GOOD;
    }
    return judged ? _("As fast as it should be") : _("No verdict on its speed");
}

static char *describe_overall(const ClaAnalysis *analysis)
{
    const ClaOverview *overview = analysis->overviews->pdata[0];

    if (!overview->leader || overview->lead.change == CLA_SPEED_CLOSE)
        return g_strdup(describe_speed(analysis));

    g_autofree char *name = cla_caption_in_overview(overview, overview->leader->context);
    g_autofree char *lead = cla_text_figure(overview->lead.value);
    g_autofree char *leader = g_strdup_printf(_("%s leads by %s×"), name, lead);

    return g_strjoin(" · ", leader, describe_speed(analysis), NULL);
}

ClaRunSummary *cla_run_summary_of(const ClaRun *run)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);
    g_autoptr(GHashTable) contexts = g_hash_table_new_full(NULL, NULL, NULL, cla_record_unref);
    g_autoptr(GDateTime) time = g_date_time_new_from_iso8601(run->time, NULL);
    g_autoptr(GDateTime) local = time ? g_date_time_to_local(time) : NULL;
    ClaRunSummary *summary = cla_run_summary_new();

    cla_text_set(&summary->host, run->system->host->name);
    cla_text_take(&summary->date, cla_run_date(run));
    if (local)
        cla_text_take(&summary->day, g_date_time_format(local, _("%-e %b %Y")));
    cla_text_take(&summary->devices, name_devices(analysis));
    summary->failures = analysis->failures->len;

    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_ANSWERS, NULL);
    summary->troubled = cla_document_has_problem(document);
    if (analysis->overviews->len == 0) {
        cla_text_take(&summary->overall,
                      cla_document_summarise(document, CLA_DEPTH_ANSWERS, CLA_DEPTH_ANSWERS));
        return summary;
    }
    cla_text_take(&summary->overall, describe_overall(analysis));
    for (guint i = 0; i < analysis->groups->len; i++)
        add_figures(summary, analysis->groups->pdata[i], contexts);
    return summary;
}
