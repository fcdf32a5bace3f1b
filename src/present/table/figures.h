/* Tables of results, each with its flags and missing figures explained. They point into what they
 * are made from, and the caller frees them. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/roofline.h"
#include "present/table/table.h"

/* Sizes down and contexts across. */
ClaTable *cla_table_of_sweep(const ClaSystem *system, const ClaResultGroup *group);

/* Result groups down and contexts across, at their headline sizes. */
ClaTable *cla_table_of_headlines(const ClaAnalysis *analysis);

/* The sparse formats in order of speed, for each ClaSparseRanking in @sparse_rankings. */
ClaTable *cla_table_of_formats(const ClaSystem *system, const GPtrArray *sparse_rankings);

ClaTable *cla_table_of_roofline(const ClaRoofline *roofline);

/* Benchmarks and probes down and contexts across, for the @rows of a run on @system. */
ClaTable *cla_table_of_compatibility(const ClaSystem *system, const GPtrArray *rows);
