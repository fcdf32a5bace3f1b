/* Counting a diagnosis's trials, and putting what they showed into words. @failure is the status
 * that is being diagnosed. The caller frees each sentence. */
#pragma once

#include "engine/diagnose/variation.h"

/* Start from {0}. */
typedef struct {
    guint tries;
    guint alike;     /* they failed in the same way */
    guint passed;    /* or, where nothing more can be trusted, did not crash */
    gboolean merely; /* one of those only did not crash */
    ClaStatus other; /* another way in which one failed, or ok */
} ClaTrialCount;

/* Counts a trial that ended in @status. Returns FALSE if it shows nothing. */
gboolean cla_trial_count_add(ClaTrialCount *trial_count, ClaStatus failure, ClaStatus status,
                             ClaTrust trust);

char *cla_finding_of_chance(ClaStatus failure, const ClaTrialCount *unchanged);

/* @after names the jobs that ran first in the trials of @series. */
char *cla_finding_of_series(ClaStatus failure, const ClaTrialCount *alone,
                            const ClaTrialCount *series, const char *after);

/* There is one of @trial_counts for each ClaVariation of @variations. @threshold is the least size
 * that fails, or 0. */
char *cla_finding_of_variations(ClaStatus failure, const ClaTrialCount *unchanged,
                                const GPtrArray *variations, const ClaTrialCount *trial_counts,
                                gint64 threshold, gboolean out_of_time);
