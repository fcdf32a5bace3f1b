/* The map of a check's built-in functions, as tall as its width makes it. */
#pragma once

#include "analysis/analysis.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaFunctionView, cla_function_view, CLA, FUNCTION_VIEW, AdwBin)

/* Keeps @analysis, which may be NULL. Returns whether that has any function to show. */
gboolean cla_function_view_set(ClaFunctionView *self, ClaAnalysis *analysis);
