/* Progress on standard error: a bar on a terminal, and elsewhere a line for each context in each
 * round. */
#pragma once

#include "engine/backend.h"

/* Start from {0}. */
typedef struct {
    const ClaContext *context; /* the last one shown */
    GHashTable *named;         /* for each context, the round in which it last had a line */
    gboolean warned;           /* of another instance */
    gboolean comparing;        /* it has been said that outputs are compared */
    double printed;            /* the share of the run that had passed at its last line */
} ClaProgressBar;

/* If it names no job, it is a live line on a terminal, and elsewhere one for each tenth of @run. */
void cla_progress_bar_show(ClaProgressBar *bar, const ClaProgress *progress, const ClaRun *run);

/* Makes room for a message. */
void cla_progress_bar_erase(const ClaProgressBar *bar);

void cla_progress_bar_clear(ClaProgressBar *bar);
