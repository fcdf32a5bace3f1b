/* All that follows from one run or several, which the window and the exports share. It is
 * reference-counted and never changed, so threads can share it too. */
#pragma once

#include "analysis/ranking.h"

typedef struct {
    GPtrArray *runs;  /* of ClaRun; the first is the baseline */
    GPtrArray *folds; /* for each of them, its array of ClaRow */
    ClaRun *run;      /* the only one, or their overlay, which the next five are of */
    GPtrArray *rows;
    GPtrArray *topics;      /* of ClaTopic; none for a check */
    GPtrArray *rankings;    /* of ClaFormatRanking */
    GPtrArray *rooflines;   /* of ClaRoofline */
    GPtrArray *failures;    /* of ClaRow: those that misbehaved */
    GPtrArray *comparisons; /* of ClaComparison: each later run with the baseline */
    GArray *census;         /* of ClaMember; empty unless there are several hosts */
} ClaOutcome;

/* The ClaRun items of @runs, one at least, must not change. @benchmarks is as in cla_rows_keep().
 */
ClaOutcome *cla_outcome_new(const GPtrArray *runs, char *const *benchmarks);
ClaOutcome *cla_outcome_new_for_run(const ClaRun *run);

/* With @pairs as in cla_comparison_new(). */
ClaOutcome *cla_outcome_new_paired(const GPtrArray *runs, GHashTable *pairs);

void cla_outcome_unref(ClaOutcome *outcome);

/* Makes *@field a reference to @outcome, which may be NULL. */
void cla_outcome_set(ClaOutcome **field, ClaOutcome *outcome);

/* The answer in a few sentences. The caller frees each result. */
char *cla_outcome_verdict(const ClaOutcome *outcome);

/* "(2) After the update on node7, against (1)", for the comparison at @index. */
char *cla_outcome_name_comparison(const ClaOutcome *outcome, guint index);

/* Which runs it is of. */
char *cla_outcome_describe_runs(const ClaOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaOutcome, cla_outcome_unref)
