/* A stress test: full load on all devices at once, with every result checked. */
#include "base/text.h"
#include "engine/stress/stress.h"
#include "export/csv.h"
#include "model/stress-plan.h"
#include "present/document/failure-findings.h"
#include "present/table/figures.h"
#include "present/text/caption.h"
#include "present/text/hosts-text.h"
#include "present/text/stress-text.h"

#include <glib/gi18n.h>

static const struct {
    const char *sentence;
    ClaSeverity severity;
    ClaEffect effect;
} outcomes[] = {
    [CLA_OUTCOME_WRONG] = {N_("%s gave wrong results."), CLA_SEVERITY_PROBLEM, CLA_EFFECT_FAILED},
    [CLA_OUTCOME_OVERHEATED] = {N_("%s reached a critical temperature."), CLA_SEVERITY_PROBLEM,
                                CLA_EFFECT_FAILED},
    [CLA_OUTCOME_FAILED] = {N_("%s crashed, hung or failed."), CLA_SEVERITY_PROBLEM,
                            CLA_EFFECT_FAILED},
    [CLA_OUTCOME_COUNTED] = {N_("%s has errors that the system counted."), CLA_SEVERITY_PROBLEM,
                             CLA_EFFECT_FAILED},
    [CLA_OUTCOME_BRAKED] = {N_("%s cut its own clock to protect itself."), CLA_SEVERITY_WARNING,
                            CLA_EFFECT_UNJUDGED},
    [CLA_OUTCOME_STALLED] = {N_("%s stalled."), CLA_SEVERITY_WARNING, CLA_EFFECT_UNJUDGED},
    [CLA_OUTCOME_UNTESTED] = {N_("%s was not fully tested."), CLA_SEVERITY_WARNING,
                              CLA_EFFECT_UNJUDGED},
    [CLA_OUTCOME_STARVED] = {N_("%s was not under full load."), CLA_SEVERITY_WARNING,
                             CLA_EFFECT_UNJUDGED},
    [CLA_OUTCOME_SLOWED] = {N_("%s gave no wrong result, but slowed down."), CLA_SEVERITY_WARNING,
                            CLA_EFFECT_NONE},
    [CLA_OUTCOME_GOING] = {N_("%s has shown no fault so far."), CLA_SEVERITY_NOTE, CLA_EFFECT_NONE},
    [CLA_OUTCOME_HELD] = {N_("%s held."), CLA_SEVERITY_GOOD, CLA_EFFECT_NONE},
};

static void offer(GPtrArray *benchmarks, const ClaSystem *system)
{
    g_ptr_array_extend(benchmarks, system->stress_tests, NULL, NULL);
}

/* Whether the result at @index is the first of its context. */
static gboolean is_first(const GPtrArray *results, guint index)
{
    return index == 0 || ((const ClaStressResult *) results->pdata[index - 1])->context !=
                             ((const ClaStressResult *) results->pdata[index])->context;
}

static void add_outcome(ClaDocument *document, ClaOutcome outcome)
{
    const GPtrArray *all = document->analysis->all_stress_results;
    guint count = 0;

    for (guint i = 0; i < all->len; i++) {
        const ClaStressResult *result = all->pdata[i];

        if (result->outcome != outcome || !is_first(all, i) || count++ >= CLA_MOST_NAMED)
            continue;

        g_autofree char *name =
            cla_caption_device(document->analysis->run->system, result->context);
        ClaFinding *finding = cla_document_add_finding(document, outcomes[outcome].severity,
                                                       _(outcomes[outcome].sentence), name);
        finding->effect = outcomes[outcome].effect;
        finding->context = result->context->id;
    }
    if (count > CLA_MOST_NAMED)
        cla_document_add_finding(document, outcomes[outcome].severity,
                                 _("Further devices with that outcome: %u."),
                                 count - CLA_MOST_NAMED);
}

/* A failure of a context that came under load is part of its outcome already. */
static void add_other_failures(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;
    const GPtrArray *rows = cla_analysis_get_all_rows(analysis);
    g_autoptr(GHashTable) named = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (guint i = 0; i < analysis->all_stress_results->len; i++) {
        const ClaStressResult *result = analysis->all_stress_results->pdata[i];

        if (result->outcome <= CLA_OUTCOME_FAILED)
            g_hash_table_add(named, (gpointer) result->context);
    }
    for (guint i = 0; i < rows->len; i++)
        if (!g_hash_table_contains(named, ((const ClaRow *) rows->pdata[i])->context))
            g_ptr_array_add(others, rows->pdata[i]);
    cla_failure_findings_add_doubts(document);
    cla_failure_findings_add(document, others, FALSE);
}

static void add_tests(ClaDocument *document)
{
    const GPtrArray *results = document->analysis->stress_results;

    for (guint i = 0; i < results->len && document->depth >= CLA_DEPTH_EVIDENCE; i++) {
        const ClaStressResult *result = results->pdata[i];
        g_autofree char *name =
            cla_caption_device(document->analysis->run->system, result->context);
        g_autofree char *sentences = cla_stress_result_describe(result);
        g_autofree char *counters = cla_stress_result_describe_counters(result);

        if (is_first(results, i))
            cla_document_begin(document, CLA_DEPTH_EVIDENCE, name)->pictured = TRUE;
        cla_document_add_item(document, "%s: %s", cla_text_translate(result->benchmark->title),
                              sentences);
        if (*counters)
            cla_document_add_item(document, "%s", counters);
        if (i + 1 == results->len || is_first(results, i + 1))
            cla_document_add_block(document, CLA_BLOCK_TIMELINE, g_steal_pointer(&name),
                                   result->context);
    }
}

static void write_document(ClaDocument *document)
{
    const ClaAnalysis *analysis = document->analysis;

    cla_document_begin(document, CLA_DEPTH_ANSWERS, "");
    for (guint outcome = 0; outcome < G_N_ELEMENTS(outcomes); outcome++)
        add_outcome(document, outcome);
    if (analysis->all_stress_results->len == 0)
        cla_document_add_finding(document, CLA_SEVERITY_WARNING, "%s", _("Nothing was tested."))
            ->effect = CLA_EFFECT_UNJUDGED;
    add_other_failures(document);
    add_tests(document);
    cla_failure_sections_add(document);
    if (cla_document_begin(document, CLA_DEPTH_DETAILS, _("Every row")))
        cla_document_add_table(document, cla_table_of_rows(analysis->run->system, analysis->rows),
                               NULL);
}

const ClaRunKind cla_kind_stress = {
    .label = N_("Stress test"),
    .progress = N_("Stressing %s; about %s left"),
    .no_work = N_("None of these benchmarks exists in that precision."),
    .timed = TRUE,
    .risks_machine = TRUE,
    .effort = &(const ClaEffort){.precisions = CLA_PRECISION_BIT(CLA_PRECISION_FP32)},
    .offer = offer,
    .list_contexts = cla_stress_plan_contexts,
    .run = cla_stress,
    .describe_now = cla_stress_describe_now,
    .write = write_document,
    .fill_sheet = cla_csv_fill_series,
};
