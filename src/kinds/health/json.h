/* What `health --json` has beside the findings and the rows. */
#pragma once

#include "analysis/analysis.h"

void cla_health_json_add(JsonObject *object, const ClaAnalysis *analysis);
