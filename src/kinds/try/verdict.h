/* The last word on each context, once all have had their turns. */
#pragma once

#include "kinds/try/entrant.h"
#include "kinds/try/workload.h"

typedef struct {
    const ClaSystem *system;
    GPtrArray *entrants;         /* of ClaEntrant */
    const ClaWorkload *workload; /* or NULL */
    char **results;
    ClaTextLeeway *leeways; /* for each output */
} ClaLineUp;

/* Fills in @verdict, which is a new attempt, for @entrant. Returns FALSE if there is nothing to add
 * to its turns. */
gboolean cla_verdict_reach(ClaAttempt *verdict, const ClaLineUp *line_up,
                           const ClaEntrant *entrant);
