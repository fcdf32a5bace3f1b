#include "analysis/analysis.h"

#include "analysis/comparison.h"
#include "analysis/outlier-hosts.h"
#include "analysis/overlay.h"
#include "analysis/roofline.h"
#include "analysis/sparse-ranking.h"
#include "base/text.h"
#include "present/text/verdict.h"

#include <glib/gi18n.h>

#define MAX_NAMED_RUNS 4

static GPtrArray *fold(const ClaRun *run, char *const *benchmarks)
{
    GPtrArray *rows = cla_rows_fold(run);

    cla_rows_keep(rows, benchmarks);
    return rows;
}

static ClaAnalysis *work_out(const GPtrArray *runs, char *const *benchmarks, GHashTable *pairs)
{
    ClaAnalysis *analysis = g_atomic_rc_box_new(ClaAnalysis);
    GPtrArray *folds = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(folds, fold(runs->pdata[i], benchmarks));
    analysis->runs = cla_records_keep(runs);
    analysis->folds = folds;
    analysis->run = runs->len > 1 ? cla_overlay_new(runs) : cla_record_ref(runs->pdata[0]);
    analysis->rows =
        runs->len > 1 ? fold(analysis->run, benchmarks) : g_ptr_array_ref(folds->pdata[0]);
    analysis->groups = analysis->run->plan->kind == CLA_RUN_CHECK
                           ? g_ptr_array_new()
                           : cla_result_groups_new(analysis->rows);
    analysis->sparse_rankings = cla_sparse_rankings_new(analysis->rows);
    analysis->rooflines = cla_rooflines_new(analysis->groups);
    analysis->failures = g_ptr_array_new();
    for (guint i = 0; i < analysis->rows->len; i++)
        if (cla_status_is_misbehaviour(((ClaRow *) analysis->rows->pdata[i])->status))
            g_ptr_array_add(analysis->failures, analysis->rows->pdata[i]);
    analysis->comparisons = g_ptr_array_new_with_free_func((GDestroyNotify) cla_comparison_free);
    for (guint i = 1; i < runs->len; i++)
        g_ptr_array_add(analysis->comparisons,
                        cla_comparison_new(runs->pdata[0], folds->pdata[0], runs->pdata[i],
                                           folds->pdata[i], pairs));
    analysis->host_scores = cla_outlier_hosts_find(runs, folds);
    return analysis;
}

ClaAnalysis *cla_analysis_new(const GPtrArray *runs, char *const *benchmarks)
{
    return work_out(runs, benchmarks, NULL);
}

ClaAnalysis *cla_analysis_new_paired(const GPtrArray *runs, GHashTable *pairs)
{
    return work_out(runs, NULL, pairs);
}

ClaAnalysis *cla_analysis_new_for_run(const ClaRun *run)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    g_ptr_array_add(runs, (gpointer) run);
    return cla_analysis_new(runs, NULL);
}

static void clear(gpointer data)
{
    ClaAnalysis *analysis = data;

    g_array_unref(analysis->host_scores);
    g_ptr_array_unref(analysis->comparisons);
    g_ptr_array_unref(analysis->failures);
    g_ptr_array_unref(analysis->rooflines);
    g_ptr_array_unref(analysis->sparse_rankings);
    g_ptr_array_unref(analysis->groups);
    g_ptr_array_unref(analysis->rows);
    cla_record_unref(analysis->run);
    g_ptr_array_unref(analysis->folds);
    g_ptr_array_unref(analysis->runs);
}

void cla_analysis_unref(ClaAnalysis *analysis)
{
    g_atomic_rc_box_release_full(analysis, clear);
}

void cla_analysis_set(ClaAnalysis **field, ClaAnalysis *analysis)
{
    if (analysis)
        g_atomic_rc_box_acquire(analysis);
    g_clear_pointer(field, cla_analysis_unref);
    *field = analysis;
}

/* Whoever brings a matrix wants its best format before all else. */
static char *judge_measurements(const ClaAnalysis *analysis)
{
    g_autofree char *sdks =
        cla_verdict_of_measurements(analysis->run->system, analysis->rows, analysis->groups);
    g_autofree char *formats = cla_verdict_of_sparse_formats(analysis->sparse_rankings);

    return *formats && analysis->run->plan->matrices->len > 0 ? g_strjoin(" ", formats, sdks, NULL)
                                                              : g_steal_pointer(&sdks);
}

char *cla_verdict(const ClaAnalysis *analysis)
{
    guint count = analysis->comparisons->len;

    if (analysis->host_scores->len > 0)
        return cla_verdict_of_hosts(analysis->host_scores);
    if (count == 0)
        return analysis->run->plan->kind == CLA_RUN_CHECK ? cla_verdict_of_check(analysis->rows)
                                                          : judge_measurements(analysis);

    g_autofree char *last = cla_verdict_of_comparison(analysis->comparisons->pdata[count - 1]);

    return g_strdup_printf(_("(%u) against (1): %s"), count + 1, last);
}

char *cla_caption_comparison(const ClaAnalysis *analysis, guint index)
{
    g_autofree char *name = cla_overlay_name_run(analysis->runs, index + 1);

    return g_strdup_printf(_("%s, against (1)"), name);
}

char *cla_caption_runs(const ClaAnalysis *analysis)
{
    const GPtrArray *runs = analysis->runs;
    g_auto(GStrv) names = NULL;

    if (runs->len > MAX_NAMED_RUNS)
        return g_strdup_printf(_("Runs: %u · Hosts: %u"), runs->len, cla_overlay_count_hosts(runs));
    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *name = cla_overlay_name_run(runs, i);

        cla_text_append(&names, name);
    }
    return g_strjoinv(" · ", names);
}
