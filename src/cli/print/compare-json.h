/* What `compare --json` prints. Scripts rely on it: only ever add members. */
#pragma once

#include "analysis/analysis.h"

/* @percent is the slow-down beyond which a row is a regression. The caller frees the result. */
char *cla_compare_json(const ClaAnalysis *analysis, double percent);
