/* A report in one HTML file, which loads nothing and runs no script. */
#pragma once

#include "analysis/analysis.h"

/* The caller frees the result. */
char *cla_html_format(ClaAnalysis *analysis, GError **error);
