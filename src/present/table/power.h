/* What devices drew while they were measured. */
#pragma once

#include "analysis/analysis.h"
#include "present/table/table.h"

/* A line for each row whose power is known. The caller frees the result. */
ClaTable *cla_table_of_power(const ClaAnalysis *analysis);
