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
} ClaTally;

/* Counts a trial that ended in @status. Returns FALSE if it shows nothing. */
gboolean cla_tally_add(ClaTally *tally, ClaStatus failure, ClaStatus status, ClaTrust trust);

char *cla_finding_of_chance(ClaStatus failure, const ClaTally *unchanged);

/* @after names the jobs that ran first in the trials of @series. */
char *cla_finding_of_series(ClaStatus failure, const ClaTally *alone, const ClaTally *series,
                            const char *after);

/* There is one of @tallies for each ClaVariation of @variations. */
char *cla_finding_of_variations(ClaStatus failure, const ClaTally *unchanged,
                                const GPtrArray *variations, const ClaTally *tallies,
                                gboolean out_of_time);
