/* A hunt: generated kernels for a set time, and a finding for each cause of failure. */
#include "base/text.h"
#include "engine/hunt/hunt.h"
#include "export/csv.h"
#include "present/document/failure-findings.h"
#include "present/table/figures.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

static void offer(GPtrArray *benchmarks, const ClaSystem *system)
{
    const ClaBenchmarkInfo *generated = cla_system_benchmark(system, CLA_BENCHMARK_GENERATED);

    if (generated)
        g_ptr_array_add(benchmarks, (gpointer) generated);
}

/* The other failures are of contexts that took no kernel. */
static gboolean is_cause(const ClaRow *row)
{
    const ClaJob *job = row->attempt->job;

    return cla_row_is_trouble(row) && *job->case_name && g_bytes_get_size(job->source) > 0;
}

static void add_cause(ClaDocument *document, const ClaRow *row)
{
    g_autofree char *subject = cla_caption_subject(document->analysis->run->system, row);
    ClaFinding *finding =
        cla_document_add_finding(document, CLA_SEVERITY_PROBLEM, "%s: %s. %s", subject,
                                 cla_status_label(row->status), row->detail);

    finding->context = row->attempt->context;
    finding->cure = cla_failure_findings_name_cure(document);
    finding->action = CLA_ACTION_SHOW_FAILURES;
    finding->row = row;
}

static gboolean is_unconfirmed(const ClaRow *row)
{
    return g_str_equal(row->attempt->job->case_name, CLA_HUNT_UNCONFIRMED);
}

static void add_unconfirmed(ClaDocument *document, const ClaRow *row)
{
    g_autofree char *subject = cla_caption_subject(document->analysis->run->system, row);
    guint count = MIN(row->attempt->size, G_MAXUINT);

    cla_document_add_finding(
        document, CLA_SEVERITY_WARNING,
        ngettext(
            "%s: %u kernel failed, but not again in a fresh worker, so its cause is not known.",
            "%s: %u kernels failed, but not again in a fresh worker, so their cause is not known.",
            count),
        subject, count)
        ->context = row->attempt->context;
}

static gboolean has_fault_beside(const GPtrArray *rows, const ClaRow *passed)
{
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (row->context == passed->context && (cla_row_is_amiss(row) || is_unconfirmed(row)))
            return TRUE;
    }
    return FALSE;
}

static void add_passes(ClaDocument *document, const ClaRow *row)
{
    g_autofree char *subject = cla_caption_subject(document->analysis->run->system, row);
    guint count = MIN(row->attempt->size, G_MAXUINT);
    gboolean has_fault = has_fault_beside(cla_analysis_get_all_rows(document->analysis), row);

    cla_document_add_finding(
        document, has_fault ? CLA_SEVERITY_NOTE : CLA_SEVERITY_GOOD,
        has_fault ? ngettext("%s: %u kernel passed.", "%s: %u kernels passed.", count)
                  : ngettext("%s: %u kernel passed, and no fault was found.",
                             "%s: %u kernels passed, and no fault was found.", count),
        subject, count)
        ->context = row->attempt->context;
}

static void add_seed(ClaDocument *document, guint seed)
{
    ClaFinding *finding =
        cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                                 _("With the seed %u, a hunt tries the same kernels again."), seed);

    finding->cure = g_strdup_printf("clarena-cli hunt --seed %u", seed);
    finding->action = CLA_ACTION_RUN_AGAIN;
}

/* Returns whether there are rows that those do not explain. */
static gboolean add_findings(ClaDocument *document, const GPtrArray *rows)
{
    const ClaRun *run = document->analysis->run;
    g_autoptr(GPtrArray) others = g_ptr_array_new();
    gboolean judged = FALSE;

    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (row->status == CLA_STATUS_OK && row->attempt->size > 0)
            add_passes(document, row);
        else if (is_unconfirmed(row))
            add_unconfirmed(document, row);
        else if (row->status != CLA_STATUS_OK && !is_cause(row))
            g_ptr_array_add(others, rows->pdata[i]);
        judged |= row->status == CLA_STATUS_OK || cla_row_is_amiss(row);
    }
    for (guint i = 0; i < rows->len; i++)
        if (is_cause(rows->pdata[i]))
            add_cause(document, rows->pdata[i]);
    cla_failure_findings_add(document, others, FALSE);
    cla_failure_findings_add_doubts(document);
    if (!judged && run->ending == CLA_ENDING_FINISHED)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, "%s",
                                 _("Nothing could be checked."))
            ->effect = CLA_EFFECT_UNJUDGED;
    add_seed(document, (guint) run->plan->seed);
    return others->len > 0;
}

static void add_kernel(ClaDocument *document, const ClaRow *row)
{
    const ClaJob *job = row->attempt->job;
    g_autofree char *subject = cla_caption_subject(document->analysis->run->system, row);
    g_autofree char *title = g_strdup_printf("%s: %s", subject, job->case_name);
    g_autofree char *source = cla_text_from_bytes(job->source);

    if (cla_document_begin(document, CLA_DEPTH_RESULTS, title))
        cla_document_add_block(document, CLA_BLOCK_CODE, cla_text_clean(source), NULL);
}

static void write_document(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;

    if (add_findings(document, cla_analysis_get_all_rows(analysis)))
        cla_failure_sections_add(document);
    for (guint i = 0; i < analysis->rows->len; i++)
        if (is_cause(analysis->rows->pdata[i]))
            add_kernel(document, analysis->rows->pdata[i]);
    if (cla_document_begin(document, CLA_DEPTH_DETAILS, _("Every row")))
        cla_document_add_table(document, cla_table_of_rows(analysis->run->system, analysis->rows),
                               NULL);
}

const ClaRunKind cla_kind_hunt = {
    .label = N_("Hunt for compiler faults"),
    .progress = N_("Hunting on %s; about %s left"),
    .effort = &(const ClaEffort){0},
    .offer = offer,
    .run = cla_hunt,
    .write = write_document,
    .fill_sheet = cla_csv_fill_rows,
};
