/* A health check: a measurement of just the figures that are held against the hardware's design. */
#include "analysis/health.h"
#include "engine/measure/measure.h"
#include "export/csv.h"
#include "kinds/health/json.h"
#include "present/document/failure-findings.h"
#include "present/document/figure-sections.h"
#include "present/document/overview-sections.h"
#include "present/document/speed-findings.h"
#include "present/text/hosts-text.h"

#include <glib/gi18n.h>

static void name_unmeasured(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    g_autoptr(GPtrArray) contexts =
        cla_plan_list_contexts(analysis->run->plan, analysis->run->system);
    g_autoptr(GHashTable) judged = g_hash_table_new(NULL, NULL);
    g_autofree char **ids = g_new0(char *, contexts->len + 1);
    guint count = 0;

    for (guint i = 0; i < analysis->all_health->len; i++)
        g_hash_table_add(judged,
                         (gpointer) ((ClaHealth *) analysis->all_health->pdata[i])->context);
    for (guint i = 0; i < contexts->len; i++)
        if (!g_hash_table_contains(judged, contexts->pdata[i]))
            ids[count++] = ((const ClaContext *) contexts->pdata[i])->id;

    g_autofree char *list = cla_hosts_abridge(ids);
    if (count > 0)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, _("Cannot be judged: %s."), list)
            ->effect = CLA_EFFECT_UNJUDGED;
}

static void write_document(ClaDocument *document)
{
    cla_overview_sections_add(document);
    name_unmeasured(document);
    cla_speed_section_add_basis(document, CLA_DEPTH_RESULTS);
    cla_figure_sections_add(document);
    cla_failure_sections_add(document);
}

const ClaRunKind cla_kind_health = {
    .label = N_("Health check"),
    .progress = N_("Measuring %s; about %s left"),
    .no_work = N_("None of these benchmarks exists in that precision."),
    .timed = TRUE,
    .ranks = TRUE,
    .demands_health = TRUE,
    .effort = &(const ClaEffort){CLA_PRECISION_BIT(CLA_PRECISION_FP32), .stride = 1, .rounds = 3,
                                 .budget = 0.2, .references = TRUE},
    .run = cla_measure,
    .write = write_document,
    .fill_sheet = cla_csv_fill_rows,
    .extend_json = cla_health_json_add,
};
