/* A check's results as text for people. */
#pragma once

#include "analysis/analysis.h"

/* The matrix of verdicts, each failure with its diagnosis, and who is to blame. The caller frees
 * the result. */
char *cla_check_text_format(const ClaAnalysis *analysis);
