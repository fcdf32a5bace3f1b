/* All that follows from one run or several, which the window and the exports share. It is
 * reference-counted and never changed, so threads can share it too. */
#pragma once

#include "analysis/ranking.h"
#include "analysis/selection.h"

typedef struct ClaAnalysis {
    GPtrArray *runs;               /* of ClaRun; the first is the baseline */
    GPtrArray *folds;              /* for each of them, its array of ClaRow */
    GPtrArray *known_states;       /* and that of ClaKnownState, for its known failures */
    char **benchmarks;             /* that the rows were narrowed to; or NULL */
    GPtrArray *all_health;         /* of ClaHealth; none for several runs */
    GPtrArray *all_stress_results; /* of ClaStressResult; likewise */
    ClaSelection selection;

    ClaRun *run; /* the only one, or their overlay. The next nine are of what is selected of it */
    GPtrArray *rows;
    GPtrArray *groups;          /* of ClaResultGroup; none for a check */
    GPtrArray *sparse_rankings; /* of ClaSparseRanking */
    GPtrArray *rooflines;       /* of ClaRoofline */
    GPtrArray *failures;        /* of ClaRow: those that misbehaved */
    GPtrArray *differences;     /* of ClaRow: the last of each test that is flagged `differs` */
    GPtrArray *causes;          /* of ClaCause: the same rows, grouped */
    GPtrArray *health;
    GPtrArray *stress_results;
    GPtrArray *overviews; /* of ClaOverview; only for one run, of a kind that ranks */

    GPtrArray *comparisons; /* of ClaComparison: each later run with the baseline */
    GArray *host_scores;    /* of ClaHostScore; empty unless there are several hosts */
} ClaAnalysis;

/* The ClaRun items of @runs, one at least, must not change. @benchmarks is as in cla_rows_keep().
 */
ClaAnalysis *cla_analysis_new(const GPtrArray *runs, char *const *benchmarks);
ClaAnalysis *cla_analysis_new_for_run(const ClaRun *run);

/* With @pairs as in cla_comparison_new(). */
ClaAnalysis *cla_analysis_new_paired(const GPtrArray *runs, char *const *benchmarks,
                                     GHashTable *pairs);

/* Of the run at @index of @whole alone. They share its rows. */
ClaAnalysis *cla_analysis_new_for_part(const ClaAnalysis *whole, guint index);

void cla_analysis_unref(ClaAnalysis *analysis);

/* Makes *@field a reference to @analysis, which may be NULL. */
void cla_analysis_set(ClaAnalysis **field, ClaAnalysis *analysis);

/* The rows of its one run whether selected or not, or else the selected ones of its overlay. */
const GPtrArray *cla_analysis_get_all_rows(const ClaAnalysis *analysis);

/* The rows of the run at @index that are of selected devices, or of none. The caller unrefs it. */
GPtrArray *cla_analysis_select_rows(const ClaAnalysis *analysis, guint index);

/* The rows of all devices in all runs. They may point into a new *@overlay. The caller unrefs both.
 */
GPtrArray *cla_analysis_fold_whole(const ClaAnalysis *analysis, ClaRun **overlay);

/* The failure whose cla_row_key() is @key, or NULL. @analysis may be NULL. */
const ClaRow *cla_analysis_find_failure(const ClaAnalysis *analysis, const char *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaAnalysis, cla_analysis_unref)
