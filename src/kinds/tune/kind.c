/* A tuning: a search for faster parameters, from the headline size. */
#include "engine/tune/tuner.h"
#include "export/csv.h"
#include "present/document/failure-findings.h"
#include "present/document/figure-sections.h"

#include <glib/gi18n.h>

static gboolean is_usual(G_GNUC_UNUSED const ClaPlan *plan, const ClaBenchmarkInfo *benchmark)
{
    return benchmark->rank == CLA_RANK_HEADLINE;
}

static void add_searches(ClaDocument *document, const GPtrArray *rows)
{
    if (!cla_document_begin(document, CLA_DEPTH_EVIDENCE, ""))
        return;
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        g_autofree char *job = cla_row_describe(row);
        g_autofree char *result = cla_row_describe_result(row);

        cla_document_add_item(document, "%s, %s: %s", row->attempt->context, job, result);
    }
}

static void write_document(ClaDocument *document)
{
    const GPtrArray *rows = cla_analysis_get_all_rows(document->analysis);
    guint tuned = 0;

    for (guint i = 0; i < rows->len; i++)
        tuned += (((const ClaRow *) rows->pdata[i])->flags & CLA_FLAG_TUNED) != 0;
    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    cla_document_add_finding(document, CLA_SEVERITY_NOTE,
                             ngettext("Your own tuning now applies to %u of %u result.",
                                      "Your own tuning now applies to %u of %u results.",
                                      rows->len),
                             tuned, rows->len);
    cla_failure_findings_add_doubts(document);
    cla_failure_findings_add(document, rows, FALSE);
    add_searches(document, rows);
    if (document->depth >= CLA_DEPTH_DETAILS)
        cla_figure_sections_add(document);
}

const ClaRunKind cla_kind_tune = {
    .label = N_("Tuning"),
    .progress = N_("Tuning %s; about %s left"),
    .no_work = N_("None of these benchmarks has parameters to tune in that precision."),
    .timed = TRUE,
    .effort = &(const ClaEffort){CLA_PRECISION_BIT(CLA_PRECISION_FP32) |
                                     CLA_PRECISION_BIT(CLA_PRECISION_FP64),
                                 .stride = 1, .budget = 0.2, .tunes = TRUE},
    .is_usual = is_usual,
    .run = cla_tune,
    .write = write_document,
    .fill_sheet = cla_csv_fill_rows,
};
