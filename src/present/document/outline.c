#include "present/document/outline.h"

#include "analysis/fold.h"
#include "analysis/overlay.h"
#include "base/text.h"
#include "present/document/figure-sections.h"
#include "present/document/host-findings.h"
#include "present/document/line-up.h"
#include "present/table/changes.h"
#include "present/table/figures.h"
#include "present/table/system.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"
#include "present/text/unfinished-text.h"

#include <glib/gi18n.h>

#define MOST_RUNS_TOLD 8

/* A run also stops when it loses a host, but only the user's stop cancels a job. */
static ClaEffect judge_ending(const ClaRun *run)
{
    if (run->ending != CLA_ENDING_STOPPED)
        return CLA_EFFECT_UNJUDGED;
    for (guint i = 0; i < run->attempts->len; i++)
        if (((const ClaAttempt *) run->attempts->pdata[i])->status == CLA_STATUS_CANCELLED)
            return CLA_EFFECT_STOPPED;
    return run->system->remotes->len > 0 ? CLA_EFFECT_BROKE : CLA_EFFECT_STOPPED;
}

static void add_notice(ClaDocument *document)
{
    const GPtrArray *runs = document->analysis->runs;
    g_autofree char *notice = cla_unfinished_notice(runs);

    cla_document_begin(document, CLA_DEPTH_NOTICE, "");
    if (*notice)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, "%s", notice)->effect =
            runs->len == 1 ? judge_ending(runs->pdata[0]) : CLA_EFFECT_NONE;
}

static void add_own_fault(ClaDocument *document)
{
    const ClaAttempt *attempt = cla_attempts_find_own_fault(document->analysis->run->attempts);

    if (!attempt)
        return;
    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");

    ClaFinding *finding = cla_document_add_finding(
        document, CLA_SEVERITY_PROBLEM,
        _("Something could not be run on %s, through no fault of the SDK: %s"), attempt->context,
        attempt->detail);
    finding->effect = CLA_EFFECT_BROKE;
    finding->context = attempt->context;
}

static void add_comparison(ClaDocument *document, guint index)
{
    const ClaAnalysis *analysis = document->analysis;
    const ClaComparison *comparison = analysis->comparisons->pdata[index];
    g_autofree char *verdict = cla_verdict_of_comparison(comparison);
    g_autofree char *title = cla_caption_comparison(analysis, index);
    gboolean worse = comparison->counts[CLA_CHANGE_BROKEN] + comparison->lost->len > 0;

    for (guint i = 0; i < comparison->overalls->len; i++)
        worse |= g_array_index(comparison->overalls, ClaOverall, i).kind == CLA_CHANGE_SLOWER;
    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    cla_document_add_finding(document, worse ? CLA_SEVERITY_WARNING : CLA_SEVERITY_NOTE,
                             _("(%u) against (1): %s"), index + 2, verdict);

    ClaSection *section = cla_document_begin(document, CLA_DEPTH_EVIDENCE, title);
    if (!section)
        return;
    section->pictured = TRUE;
    cla_document_add_table(
        document, cla_table_of_changes(comparison, document->depth == CLA_DEPTH_DETAILS), NULL);
    if (!analysis->selection.shown && cla_document_begin(document, CLA_DEPTH_APPENDIX, ""))
        cla_document_add_table(document, cla_table_of_changes(comparison, TRUE), title);
}

/* Among many hosts the odd one is the answer. Runs that are @lined_up need nothing in common. */
static void add_comparisons(ClaDocument *document, gboolean lined_up)
{
    const ClaAnalysis *analysis = document->analysis;

    if (analysis->host_scores->len > 0 && analysis->runs->len > MOST_RUNS_TOLD &&
        document->depth != CLA_DEPTH_DETAILS)
        return;
    for (guint i = 0; i < analysis->comparisons->len; i++)
        if (!lined_up || ((const ClaComparison *) analysis->comparisons->pdata[i])->paired->len > 0)
            add_comparison(document, i);
}

static void add_system(ClaDocument *document, const ClaRun *run, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(rows);
    const char *last = NULL;

    for (guint i = 0; i < contexts->len; i++) {
        const char *host = ((const ClaContext *) contexts->pdata[i])->host;

        if (g_strcmp0(host, last) != 0)
            cla_document_add_table(document, cla_table_of_facts(run, host), NULL);
        last = host;
    }
    if (!last)
        cla_document_add_table(document, cla_table_of_facts(run, ""), NULL);
    cla_document_add_table(document, cla_table_of_properties(run->system, contexts),
                           _("Properties"));
    cla_document_add_table(document, cla_table_of_compatibility(run->system, rows, FALSE),
                           _("Compatibility"));
}

static void add_systems(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;

    if (!cla_document_begin(document, CLA_DEPTH_APPENDIX, _("System")))
        return;
    for (guint i = 0; i < analysis->runs->len; i++) {
        g_autofree char *name = cla_overlay_name_run(analysis->runs, i);
        g_autoptr(GPtrArray) rows = cla_analysis_select_rows(analysis, i);

        if (analysis->selection.shown && rows->len == 0)
            continue;
        cla_document_add_item(document, "%s", name);
        add_system(document, analysis->runs->pdata[i], rows);
    }
}

static ClaDocument *begin(ClaAnalysis *analysis, ClaDepth depth, const char *path,
                          gboolean with_figures)
{
    ClaDocument *document = cla_document_new(analysis, MAX(depth, CLA_DEPTH_DEVICES), path);
    gboolean foreign = cla_overlay_spans_hardware(analysis->folds);

    add_notice(document);
    cla_host_findings_add(document);

    gboolean lined_up = (foreign || with_figures) && cla_line_up_add(document);
    add_comparisons(document, foreign && lined_up);
    return document;
}

static void add_only_run(ClaDocument *document)
{
    cla_plan_kind(document->analysis->run->plan)->write(document);
    add_own_fault(document);
}

/* Moves the sections of @own that belong in a picture into @document. */
static void take_pictured(ClaDocument *document, ClaDocument *own, guint number)
{
    for (guint i = 0; i < own->sections->len;) {
        ClaSection *section = own->sections->pdata[i];

        if (!section->pictured) {
            i++;
            continue;
        }
        cla_text_take(&section->title, g_strdup_printf("(%u) %s", number, section->title));
        g_ptr_array_add(document->sections, g_ptr_array_steal_index(own->sections, i));
    }
}

/* Its trouble, and where there are no SDKs to rank, the rest of its answers too. A course over time
 * cannot be laid over another's, so it keeps its own charts. */
static void add_own_answers(ClaDocument *document, guint index)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_part(document->analysis, index);
    g_autoptr(ClaDocument) own =
        cla_document_new(analysis,
                         analysis->run->series->len > 0 ? MIN(document->depth, CLA_DEPTH_EVIDENCE)
                                                        : CLA_DEPTH_DEVICES,
                         NULL);

    add_only_run(own);
    cla_document_finish(own);

    g_autoptr(GPtrArray) findings = cla_document_list_findings(own);
    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    for (guint i = 0; i < findings->len; i++) {
        const ClaFinding *finding = findings->pdata[i];

        if (finding->effect != CLA_EFFECT_NONE || !cla_plan_kind(analysis->run->plan)->ranks)
            cla_document_add_finding(document, MIN(finding->severity, CLA_SEVERITY_WARNING),
                                     "(%u) %s", index + 1, finding->text);
    }
    take_pictured(document, own, index + 1);
}

ClaDocument *cla_document_of(ClaAnalysis *analysis, ClaDepth depth, const char *path)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    ClaDocument *document = begin(analysis, depth, path, TRUE);
    const GPtrArray *runs = analysis->runs;

    if (runs->len == 1) {
        add_only_run(document);
    } else {
        for (guint i = 0; i < runs->len; i++)
            if (runs->len <= MOST_RUNS_TOLD || ((const ClaRun *) runs->pdata[i])->series->len > 0)
                add_own_answers(document, i);
        cla_figure_sections_add(document);
    }
    add_systems(document);
    cla_document_finish(document);
    return document;
}

ClaDocument *cla_document_of_changes(ClaAnalysis *analysis, ClaDepth depth)
{
    g_return_val_if_fail(analysis != NULL, NULL);

    ClaDocument *document = begin(analysis, depth, NULL, FALSE);

    cla_document_finish(document);
    return document;
}

char *cla_document_describe_lost(const ClaRun *run, const char *path, gboolean restarted)
{
    g_autoptr(ClaAnalysis) analysis = cla_analysis_new_for_run(run);
    g_autoptr(ClaDocument) document = cla_document_of(analysis, CLA_DEPTH_ANSWERS, NULL);
    g_autofree char *summary =
        cla_document_summarise(document, CLA_DEPTH_NOTICE, CLA_DEPTH_ANSWERS);
    g_autofree char *shown = cla_text_line(path);
    GString *text = g_string_new(
        restarted ? _("A stress test did not reach its end, and the machine has been restarted "
                      "since. It may have frozen or lost power under the load.")
                  : _("A stress test did not reach its end, though the machine went on."));

    cla_text_add_sentence(text, "%s", summary);
    cla_text_add_sentence(text, _("The run is stored in %s"), shown);
    return g_string_free(text, FALSE);
}
