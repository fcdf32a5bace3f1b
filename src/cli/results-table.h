/* The figures of a run in the terminal: sizes down, contexts across, and notes in words. */
#pragma once

#include "analysis/analysis.h"

/* Appends a table for each piece of hardware, and below it what holds for most of its figures. */
void cla_results_table_add(GString *text, const ClaAnalysis *analysis);
