/* What makes `compare` exit with a status other than 0. */
#pragma once

#include "analysis/analysis.h"
#include "cli/command.h"

typedef struct {
    gboolean fail_on_regression;
    double percent; /* by which a row may be slower */
    gboolean require_all;
} ClaGate;

/* Says on standard error what in @analysis does not pass. A failure counts even in a run that is
 * otherwise unfit to be judged, and so goes before CLA_EXIT_ERROR. */
ClaExit cla_gate_judge(const ClaGate *gate, ClaAnalysis *analysis);
