/* The tables of a program that was tried. The caller frees each. */
#pragma once

#include "analysis/analysis.h"
#include "present/table/table.h"

/* How it fared on each context of @rows, and on its @own CPU path unless that is NULL. */
ClaTable *cla_table_of_turns(const ClaRun *run, const GPtrArray *rows, const ClaRow *own);

/* Where the time goes on each, with at most @most kernels by name. */
ClaTable *cla_table_of_time_spent(const ClaRun *run, const GPtrArray *rows, guint most);

/* Adds the same as "spent" to the JSON of a run. */
void cla_time_spent_add_json(JsonObject *object, const ClaAnalysis *analysis);
