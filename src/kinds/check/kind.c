/* A check: every benchmark and probe, for right answers only. */
#include "engine/check/check.h"
#include "export/csv.h"
#include "present/document/failure-findings.h"
#include "present/table/figures.h"

#include <glib/gi18n.h>

static void offer(GPtrArray *benchmarks, const ClaSystem *system)
{
    g_ptr_array_extend(benchmarks, system->benchmarks, NULL, NULL);
    for (guint i = 0; i < system->probes->len; i++)
        if (!g_str_equal(((ClaBenchmarkInfo *) system->probes->pdata[i])->name,
                         CLA_BENCHMARK_KERNEL))
            g_ptr_array_add(benchmarks, system->probes->pdata[i]);
}

static gboolean is_usual(G_GNUC_UNUSED const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return *benchmark->unit || benchmark->rank != CLA_RANK_STANDARD;
}

static void add_tally(ClaDocument *document, const GPtrArray *rows)
{
    guint passed = 0;
    guint failed = 0;
    guint amiss = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        passed += cla_row_has_passed(row);
        failed += cla_status_is_misbehaviour(row->status);
        amiss += cla_row_is_amiss(row);
    }
    if (failed > 0)
        cla_document_add_finding(
            document, CLA_SEVERITY_NOTE,
            ngettext("%u of %u check failed.", "%u of %u checks failed.", passed + failed), failed,
            passed + failed);
    else if (passed > 0 && (amiss > 0 || document->analysis->run->ending != CLA_ENDING_FINISHED))
        cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                                 ngettext("%u check passed.", "%u checks passed.", passed), passed);
    else if (passed > 0)
        cla_document_add_finding(document, CLA_SEVERITY_GOOD,
                                 ngettext("%u check passed, and none failed.",
                                          "%u checks passed, and none failed.", passed),
                                 passed);
    else if (amiss == 0)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, "%s",
                                 _("Nothing could be checked."))
            ->effect = CLA_EFFECT_EMPTY;
}

/* One for each file, as it would be typed. */
static void add_skeletons(ClaDocument *document, const GPtrArray *rows)
{
    gint64 file = 0;

    for (guint i = 0; i < rows->len; i++) {
        const ClaAttempt *attempt = ((const ClaRow *) rows->pdata[i])->attempt;

        if (!*attempt->skeleton || attempt->job->kernel_file == file ||
            !cla_document_begin(document, CLA_DEPTH_RESULTS, ""))
            continue;
        file = attempt->job->kernel_file;
        cla_document_add_item(document,
                              _("%s has no test, so it was only built. To run it, fill in this "
                                "header and put it first:"),
                              attempt->job->case_name);
        cla_document_add_block(document, CLA_BLOCK_CODE, g_strdup(attempt->skeleton), NULL);
    }
}

static void write_document(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    const ClaSystem *system = analysis->run->system;

    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    add_tally(document, cla_analysis_get_all_rows(analysis));
    cla_failure_findings_add_doubts(document);
    cla_failure_findings_add(document, cla_analysis_get_all_rows(analysis), FALSE);
    if (cla_document_begin(document, CLA_DEPTH_EVIDENCE, ""))
        cla_document_add_table(document, cla_table_of_compatibility(system, analysis->rows, TRUE),
                               NULL);
    add_skeletons(document, analysis->rows);
    cla_failure_sections_add(document);
    if (cla_document_begin(document, CLA_DEPTH_DETAILS, _("Every row")))
        cla_document_add_table(document, cla_table_of_rows(system, analysis->rows), NULL);
}

const ClaRunKind cla_kind_check = {
    .label = N_("Compatibility check"),
    .progress = N_("Checking %s; about %s left"),
    .no_work = N_("None of these benchmarks exists in that precision."),
    .effort = &(const ClaEffort){CLA_ALL_PRECISIONS, .all_cases = TRUE},
    .offer = offer,
    .is_usual = is_usual,
    .run = cla_check,
    .write = write_document,
    .fill_sheet = cla_csv_fill_rows,
};
