#include "analysis/analysis.h"

#include "analysis/causes.h"
#include "analysis/comparison.h"
#include "analysis/fold.h"
#include "analysis/health.h"
#include "analysis/known-failures.h"
#include "analysis/outlier-hosts.h"
#include "analysis/overlay.h"
#include "analysis/overview.h"
#include "analysis/roofline.h"
#include "analysis/sparse-ranking.h"
#include "analysis/stress-result.h"

/* A row alone does not show a stall, the heat or an early end. */
static void mark_unheld(const ClaRun *run, const GPtrArray *rows)
{
    g_autoptr(GPtrArray) results = cla_stress_result_assess(run);
    g_autoptr(GHashTable) unheld = g_hash_table_new(NULL, NULL);

    for (guint i = 0; i < results->len; i++) {
        const ClaStressResult *result = results->pdata[i];

        if (result->outcome < CLA_OUTCOME_GOING)
            g_hash_table_add(unheld, (gpointer) result->context);
    }
    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];

        if (row->status == CLA_STATUS_OK && g_hash_table_contains(unheld, row->context))
            row->flags |= CLA_FLAG_NOT_HELD;
    }
}

static GPtrArray *fold(const ClaRun *run, char *const *benchmarks)
{
    GPtrArray *rows = cla_rows_fold(run);

    mark_unheld(run, rows);
    cla_rows_keep(rows, benchmarks);
    return rows;
}

static GPtrArray *list_differences(const GPtrArray *rows)
{
    GPtrArray *differences = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++) {
        ClaRow *row = rows->pdata[i];
        guint count = differences->len;

        if (!(row->flags & CLA_FLAG_DIFFERS))
            continue;
        if (count > 0 && cla_row_same_group(differences->pdata[count - 1], row))
            g_ptr_array_remove_index(differences, count - 1);
        g_ptr_array_add(differences, row);
    }
    return differences;
}

static gboolean is_ranked(const ClaAnalysis *analysis)
{
    return analysis->runs->len == 1 &&
           cla_plan_kind(((ClaRun *) analysis->runs->pdata[0])->plan)->ranks;
}

/* Later runs on the hosts of the first are held against it, not against each other. */
static gboolean has_peers(const GPtrArray *runs)
{
    g_autoptr(GPtrArray) first = g_ptr_array_new();
    guint hosts = cla_overlay_count_hosts(runs);

    g_ptr_array_add(first, runs->pdata[0]);
    return hosts >= CLA_OUTLIER_LEAST_HOSTS &&
           (runs->len == 1 || hosts > cla_overlay_count_hosts(first));
}

/* The ClaContext items that are slower than they should be, or did not hold up. */
static GPtrArray *list_troubled(const ClaAnalysis *analysis)
{
    const ClaRunKind *kind = cla_plan_kind(((ClaRun *) analysis->runs->pdata[0])->plan);
    GPtrArray *troubled = g_ptr_array_new();

    for (guint i = 0; i < analysis->all_stress_results->len; i++) {
        const ClaStressResult *result = analysis->all_stress_results->pdata[i];

        if (result->outcome < CLA_OUTCOME_GOING)
            g_ptr_array_add(troubled, (gpointer) result->context);
    }
    for (guint i = 0; kind->demands_health && i < analysis->all_health->len; i++) {
        const ClaHealth *health = analysis->all_health->pdata[i];

        if (health->verdict == CLA_HEALTH_LOW)
            g_ptr_array_add(troubled, (gpointer) health->context);
    }
    return troubled;
}

static void judge_all_devices(ClaAnalysis *analysis)
{
    const GPtrArray *runs = analysis->runs;
    const ClaRun *first = runs->pdata[0];
    gboolean single = runs->len == 1;
    gboolean peers = has_peers(runs);

    analysis->all_health =
        is_ranked(analysis) ? cla_health_assess(analysis->folds->pdata[0]) : g_ptr_array_new();
    analysis->all_stress_results = single ? cla_stress_result_assess(first) : g_ptr_array_new();
    analysis->selection.devices = cla_selection_count_devices(runs, analysis->folds);

    gboolean crowded = analysis->selection.devices > CLA_SELECTION_ALL;
    analysis->host_scores = peers || crowded ? cla_outlier_hosts_find(runs, analysis->folds)
                                             : g_array_new(FALSE, FALSE, sizeof(ClaHostScore));
    if (crowded) {
        g_autoptr(GPtrArray) troubled = list_troubled(analysis);

        cla_selection_choose(&analysis->selection, analysis->host_scores, first, troubled);
    }
    if (!peers)
        g_array_set_size(analysis->host_scores, 0);
}

/* Those of @items, which are of the run at @index, whose context at @offset is selected or NULL. */
static GPtrArray *select_items(const ClaAnalysis *analysis, guint index, const GPtrArray *items,
                               gsize offset)
{
    GPtrArray *shown = g_ptr_array_new();

    for (guint i = 0; i < items->len; i++) {
        const ClaContext *context = G_STRUCT_MEMBER(const ClaContext *, items->pdata[i], offset);

        if (!context ||
            cla_selection_shows(&analysis->selection, analysis->runs->pdata[index], context))
            g_ptr_array_add(shown, items->pdata[i]);
    }
    return shown;
}

GPtrArray *cla_analysis_select_rows(const ClaAnalysis *analysis, guint index)
{
    return select_items(analysis, index, analysis->folds->pdata[index], offsetof(ClaRow, context));
}

static ClaAnalysis *begin(char *const *benchmarks)
{
    ClaAnalysis *analysis = g_atomic_rc_box_new0(ClaAnalysis);

    analysis->runs = g_ptr_array_new_with_free_func(cla_record_unref);
    analysis->folds = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    analysis->known_states = g_ptr_array_new_with_free_func((GDestroyNotify) g_array_unref);
    analysis->benchmarks = g_strdupv((char **) benchmarks);
    return analysis;
}

static void add_run(ClaAnalysis *analysis, const ClaRun *run)
{
    GPtrArray *rows = fold(run, analysis->benchmarks);

    g_ptr_array_add(analysis->runs, cla_record_ref(run));
    g_ptr_array_add(analysis->folds, rows);
    g_ptr_array_add(analysis->known_states,
                    cla_known_failures_match(run->plan->known_failures, rows));
}

static ClaAnalysis *work_out(ClaAnalysis *analysis, GHashTable *pairs)
{
    const GPtrArray *runs = analysis->runs;
    const GPtrArray *folds = analysis->folds;

    judge_all_devices(analysis);
    analysis->run = runs->len > 1 ? cla_overlay_new(runs, &analysis->selection)
                                  : cla_record_ref(runs->pdata[0]);
    analysis->rows = runs->len > 1
                         ? fold(analysis->run, analysis->benchmarks)
                         : select_items(analysis, 0, folds->pdata[0], offsetof(ClaRow, context));
    analysis->groups = !cla_plan_kind(analysis->run->plan)->timed
                           ? g_ptr_array_new()
                           : cla_result_groups_new(analysis->rows);
    analysis->sparse_rankings = cla_sparse_rankings_new(analysis->rows);
    analysis->rooflines = cla_rooflines_new(analysis->groups);
    analysis->health =
        select_items(analysis, 0, analysis->all_health, offsetof(ClaHealth, context));
    analysis->stress_results =
        select_items(analysis, 0, analysis->all_stress_results, offsetof(ClaStressResult, context));
    analysis->overviews = is_ranked(analysis) && analysis->groups->len > 0
                              ? cla_overviews_new(analysis->groups, analysis->rows)
                              : g_ptr_array_new();
    analysis->failures = g_ptr_array_new();
    for (guint i = 0; i < analysis->rows->len; i++)
        if (cla_status_is_misbehaviour(((ClaRow *) analysis->rows->pdata[i])->status))
            g_ptr_array_add(analysis->failures, analysis->rows->pdata[i]);
    analysis->differences = list_differences(analysis->rows);
    analysis->causes = cla_causes_find(analysis->failures);
    analysis->comparisons = g_ptr_array_new_with_free_func((GDestroyNotify) cla_comparison_free);
    for (guint i = 1; i < runs->len; i++)
        g_ptr_array_add(analysis->comparisons,
                        cla_comparison_new(runs->pdata[0], folds->pdata[0], runs->pdata[i],
                                           folds->pdata[i], pairs));
    return analysis;
}

ClaAnalysis *cla_analysis_new_paired(const GPtrArray *runs, char *const *benchmarks,
                                     GHashTable *pairs)
{
    g_return_val_if_fail(runs->len > 0, NULL);

    ClaAnalysis *analysis = begin(benchmarks);

    for (guint i = 0; i < runs->len; i++)
        add_run(analysis, runs->pdata[i]);
    return work_out(analysis, pairs);
}

ClaAnalysis *cla_analysis_new(const GPtrArray *runs, char *const *benchmarks)
{
    return cla_analysis_new_paired(runs, benchmarks, NULL);
}

ClaAnalysis *cla_analysis_new_for_run(const ClaRun *run)
{
    g_return_val_if_fail(run != NULL, NULL);

    ClaAnalysis *analysis = begin(NULL);

    add_run(analysis, run);
    return work_out(analysis, NULL);
}

ClaAnalysis *cla_analysis_new_for_part(const ClaAnalysis *whole, guint index)
{
    ClaAnalysis *analysis = begin(whole->benchmarks);

    g_ptr_array_add(analysis->runs, cla_record_ref(whole->runs->pdata[index]));
    g_ptr_array_add(analysis->folds, g_ptr_array_ref(whole->folds->pdata[index]));
    g_ptr_array_add(analysis->known_states, g_array_ref(whole->known_states->pdata[index]));
    return work_out(analysis, NULL);
}

static void clear(gpointer data)
{
    ClaAnalysis *analysis = data;

    g_ptr_array_unref(analysis->known_states);
    g_array_unref(analysis->host_scores);
    g_ptr_array_unref(analysis->comparisons);
    g_ptr_array_unref(analysis->differences);
    g_ptr_array_unref(analysis->causes);
    g_ptr_array_unref(analysis->failures);
    g_ptr_array_unref(analysis->overviews);
    g_ptr_array_unref(analysis->stress_results);
    g_ptr_array_unref(analysis->health);
    g_ptr_array_unref(analysis->rooflines);
    g_ptr_array_unref(analysis->sparse_rankings);
    g_ptr_array_unref(analysis->groups);
    g_ptr_array_unref(analysis->rows);
    cla_record_unref(analysis->run);
    g_clear_pointer(&analysis->selection.shown, g_hash_table_unref);
    g_ptr_array_unref(analysis->all_stress_results);
    g_ptr_array_unref(analysis->all_health);
    g_strfreev(analysis->benchmarks);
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

const GPtrArray *cla_analysis_get_all_rows(const ClaAnalysis *analysis)
{
    return analysis->runs->len == 1 ? analysis->folds->pdata[0] : analysis->rows;
}

GPtrArray *cla_analysis_fold_whole(const ClaAnalysis *analysis, ClaRun **overlay)
{
    if (analysis->runs->len == 1 || !analysis->selection.shown)
        return g_ptr_array_ref((GPtrArray *) cla_analysis_get_all_rows(analysis));
    *overlay = cla_overlay_new(analysis->runs, &(ClaSelection){0});
    return fold(*overlay, analysis->benchmarks);
}

const ClaRow *cla_analysis_find_failure(const ClaAnalysis *analysis, const char *key)
{
    for (guint i = 0; analysis && i < analysis->failures->len; i++) {
        const ClaRow *row = analysis->failures->pdata[i];
        g_autofree char *own = cla_row_key(row->attempt);

        if (g_strcmp0(own, key) == 0)
            return row;
    }
    return NULL;
}
