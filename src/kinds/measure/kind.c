/* A measurement: every benchmark of a preset, timed on every context. */
#include "engine/measure/measure.h"
#include "export/csv.h"
#include "present/document/failure-findings.h"
#include "present/document/figure-sections.h"
#include "present/document/overview-sections.h"
#include "present/document/speed-findings.h"
#include "present/text/sparse-text.h"

#include <glib/gi18n.h>

#define MAX_MATRICES_IN_ANSWERS 3

/* People bring a matrix to learn which format suits it, so all formats run. */
static gboolean is_usual(const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return plan->preset != CLA_PRESET_QUICK || benchmark->rank != CLA_RANK_STANDARD ||
           (benchmark->takes_matrix && plan->matrices->len > 0);
}

/* For the user's first few matrices, it goes on from the answers. */
static void add_advice_on_formats(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    const ClaPlan *plan = analysis->run->plan;
    g_autoptr(GPtrArray) verdicts = cla_verdicts_of_sparse_formats(analysis->sparse_rankings);
    guint answers = plan->matrices->len > 0 ? MIN(verdicts->len, MAX_MATRICES_IN_ANSWERS) : 0;
    ClaDepth unasked = cla_plan_is_specific(plan) ? CLA_DEPTH_RESULTS : CLA_DEPTH_DETAILS;

    for (guint i = 0; i < answers; i++)
        cla_document_add_finding(document, CLA_SEVERITY_NOTE, "%s", (char *) verdicts->pdata[i])
            ->advice = TRUE;
    if (!cla_document_begin(document, answers > 0 ? CLA_DEPTH_EVIDENCE : unasked,
                            _("Advice on sparse formats")))
        return;
    for (guint i = answers; i < verdicts->len; i++)
        cla_document_add_item(document, "%s", (char *) verdicts->pdata[i]);
}

static void write_document(ClaDocument *document)
{
    const ClaPlan *plan = document->analysis->run->plan;

    cla_overview_sections_add(document);
    add_advice_on_formats(document);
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
