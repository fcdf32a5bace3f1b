/* A measurement: every benchmark of a preset, timed on every context. */
#include "engine/measure/measure.h"
#include "export/csv.h"
#include "present/document/failure-findings.h"
#include "present/document/figure-sections.h"
#include "present/document/overview-sections.h"
#include "present/document/speed-findings.h"
#include "present/text/sparse-text.h"

#include <glib/gi18n.h>

/* People bring a matrix to learn which format suits it, so all formats run. */
static gboolean is_usual(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return plan->preset != CLA_PRESET_QUICK || benchmark->rank != CLA_RANK_STANDARD ||
           (benchmark->takes_matrix && plan->matrices->len > 0);
}

static void write_document(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    const ClaPlan *plan = analysis->run->plan;
    g_autofree char *formats = cla_verdict_of_sparse_formats(analysis->sparse_rankings);

    cla_overview_sections_add(document);
    if (*formats && plan->matrices->len > 0)
        cla_document_add_finding(document, CLA_SEVERITY_NOTE, "%s", formats)->advice = TRUE;
    cla_figure_sections_add(document);
    cla_failure_sections_add(document);
    cla_speed_section_add_basis(document,
                                cla_plan_is_specific(plan) ? CLA_DEPTH_RESULTS : CLA_DEPTH_DETAILS);
}

const ClaRunKind cla_kind_measure = {
    .progress = N_("Measuring %s; about %s left"),
    .no_work = N_("None of these benchmarks exists in that precision."),
    .timed = TRUE,
    .ranks = TRUE,
    .resumable = TRUE,
    .is_usual = is_usual,
    .run = cla_measure,
    .write = write_document,
    .fill_sheet = cla_csv_fill_rows,
};
