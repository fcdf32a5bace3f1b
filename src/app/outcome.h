/* A run's results at one moment, which the widgets that show them share. */
#pragma once

#include "core/standing.h"

typedef struct {
    ClaRun *run;
    GPtrArray *rows;     /* of ClaRow */
    GPtrArray *topics;   /* of ClaTopic */
    GPtrArray *rankings; /* of ClaFormatRanking */
    GPtrArray *failures; /* of ClaRow: those that misbehaved */
} ClaOutcome;

ClaOutcome *cla_outcome_new(const ClaRun *run);
void cla_outcome_unref(ClaOutcome *outcome);

/* Makes *@field a reference to @outcome, which may be NULL. */
void cla_outcome_set(ClaOutcome **field, ClaOutcome *outcome);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(ClaOutcome, cla_outcome_unref)
