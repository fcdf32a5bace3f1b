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

/* Every job down and contexts across, for the @rows of a run on @system. */
ClaTable *cla_table_of_rows(const ClaSystem *system, const GPtrArray *rows);

/* The sparse formats in order of speed, for each ClaSparseRanking in @sparse_rankings. */
ClaTable *cla_table_of_formats(const ClaSystem *system, const GPtrArray *sparse_rankings);

ClaTable *cla_table_of_roofline(const ClaRoofline *roofline);

/* Benchmarks and probes down and contexts across, for the @rows of a run on @system. A @brief one
 * leaves out the lines that have only passed, or failed as was known. */
ClaTable *cla_table_of_compatibility(const ClaSystem *system, const GPtrArray *rows,
                                     gboolean brief);
