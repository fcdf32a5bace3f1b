#include "analysis/analysis.h"

#include "analysis/outlier-hosts.h"
#include "analysis/comparison.h"
#include "analysis/sparse-ranking.h"
#include "analysis/overlay.h"
#include "analysis/roofline.h"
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

static ClaOutcome *work_out(const GPtrArray *runs, char *const *benchmarks, GHashTable *pairs)
{
    ClaOutcome *outcome = g_atomic_rc_box_new(ClaOutcome);
    GPtrArray *folds = g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);

    for (guint i = 0; i < runs->len; i++)
        g_ptr_array_add(folds, fold(runs->pdata[i], benchmarks));
    outcome->runs = cla_records_keep(runs);
    outcome->folds = folds;
    outcome->run = runs->len > 1 ? cla_overlay_new(runs) : cla_record_ref(runs->pdata[0]);
    outcome->rows =
        runs->len > 1 ? fold(outcome->run, benchmarks) : g_ptr_array_ref(folds->pdata[0]);
    outcome->topics = outcome->run->plan->aim == CLA_AIM_CHECK ? g_ptr_array_new()
                                                               : cla_topics_new(outcome->rows);
    outcome->rankings = cla_formats_rank(outcome->rows);
    outcome->rooflines = cla_rooflines_new(outcome->topics);
    outcome->failures = g_ptr_array_new();
    for (guint i = 0; i < outcome->rows->len; i++)
        if (cla_status_is_misbehaviour(((ClaRow *) outcome->rows->pdata[i])->status))
            g_ptr_array_add(outcome->failures, outcome->rows->pdata[i]);
    outcome->comparisons = g_ptr_array_new_with_free_func((GDestroyNotify) cla_comparison_free);
    for (guint i = 1; i < runs->len; i++)
        g_ptr_array_add(outcome->comparisons,
                        cla_comparison_new(runs->pdata[0], folds->pdata[0], runs->pdata[i],
                                           folds->pdata[i], pairs));
    outcome->census = cla_census_new(runs, folds);
    return outcome;
}

ClaOutcome *cla_outcome_new(const GPtrArray *runs, char *const *benchmarks)
{
    return work_out(runs, benchmarks, NULL);
}

ClaOutcome *cla_outcome_new_paired(const GPtrArray *runs, GHashTable *pairs)
{
    return work_out(runs, NULL, pairs);
}

ClaOutcome *cla_outcome_new_for_run(const ClaRun *run)
{
    g_autoptr(GPtrArray) runs = g_ptr_array_new();

    g_ptr_array_add(runs, (gpointer) run);
    return cla_outcome_new(runs, NULL);
}

static void clear(gpointer data)
{
    ClaOutcome *outcome = data;

    g_array_unref(outcome->census);
    g_ptr_array_unref(outcome->comparisons);
    g_ptr_array_unref(outcome->failures);
    g_ptr_array_unref(outcome->rooflines);
    g_ptr_array_unref(outcome->rankings);
    g_ptr_array_unref(outcome->topics);
    g_ptr_array_unref(outcome->rows);
    cla_record_unref(outcome->run);
    g_ptr_array_unref(outcome->folds);
    g_ptr_array_unref(outcome->runs);
}

void cla_outcome_unref(ClaOutcome *outcome)
{
    g_atomic_rc_box_release_full(outcome, clear);
}

void cla_outcome_set(ClaOutcome **field, ClaOutcome *outcome)
{
    if (outcome)
        g_atomic_rc_box_acquire(outcome);
    g_clear_pointer(field, cla_outcome_unref);
    *field = outcome;
}

/* Whoever brings a matrix wants its best format before all else. */
static char *judge_measurements(const ClaOutcome *outcome)
{
    g_autofree char *sdks = cla_verdict(outcome->run->system, outcome->rows, outcome->topics);
    g_autofree char *formats = cla_formats_verdict(outcome->rankings);

    return *formats && outcome->run->plan->matrices->len > 0 ? g_strjoin(" ", formats, sdks, NULL)
                                                             : g_steal_pointer(&sdks);
}

char *cla_outcome_verdict(const ClaOutcome *outcome)
{
    guint count = outcome->comparisons->len;

    if (outcome->census->len > 0)
        return cla_census_verdict(outcome->census);
    if (count == 0)
        return outcome->run->plan->aim == CLA_AIM_CHECK ? cla_verdict_of_check(outcome->rows)
                                                        : judge_measurements(outcome);

    g_autofree char *last = cla_comparison_verdict(outcome->comparisons->pdata[count - 1]);

    return g_strdup_printf(_("(%u) against (1): %s"), count + 1, last);
}

char *cla_outcome_name_comparison(const ClaOutcome *outcome, guint index)
{
    g_autofree char *name = cla_overlay_name_run(outcome->runs, index + 1);

    return g_strdup_printf(_("%s, against (1)"), name);
}

char *cla_outcome_describe_runs(const ClaOutcome *outcome)
{
    const GPtrArray *runs = outcome->runs;
    g_auto(GStrv) names = NULL;

    if (runs->len > MAX_NAMED_RUNS)
        return g_strdup_printf(_("Runs: %u · Hosts: %u"), runs->len, cla_overlay_count_hosts(runs));
    for (guint i = 0; i < runs->len; i++) {
        g_autofree char *name = cla_overlay_name_run(runs, i);

        cla_text_append(&names, name);
    }
    return g_strjoinv(" · ", names);
}
