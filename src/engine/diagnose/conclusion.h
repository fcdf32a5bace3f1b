/* Counting a diagnosis's experiments, and putting what they showed into words. @failure is the
 * status that is being diagnosed. The caller frees each sentence. */
#pragma once

#include "engine/diagnose/variation.h"

/* Start from {0}. */
typedef struct {
    guint tries;
    guint alike;     /* they failed in the same way */
    guint passed;    /* or, where nothing more can be trusted, did not crash */
    gboolean merely; /* one of those only did not crash */
    ClaStatus other; /* another way in which one failed, or ok */
} ClaExperimentCount;

/* Counts an experiment that ended in @status. Returns FALSE if it shows nothing. */
gboolean cla_experiment_count_add(ClaExperimentCount *experiment_count, ClaStatus failure,
                                  ClaStatus status, ClaTrust trust);

char *cla_conclusion_of_chance(ClaStatus failure, const ClaExperimentCount *unchanged);

/* @after names the jobs that ran first in the experiments of @series. */
char *cla_conclusion_of_series(ClaStatus failure, const ClaExperimentCount *alone,
                               const ClaExperimentCount *series, const char *after);

/* There is one of @experiment_counts for each ClaVariation of @variations. @threshold is the least
 * size that fails, or 0. */
char *cla_conclusion_of_variations(ClaStatus failure, const ClaExperimentCount *unchanged,
                                   const GPtrArray *variations,
                                   const ClaExperimentCount *experiment_counts, gint64 threshold,
                                   gboolean out_of_time);
