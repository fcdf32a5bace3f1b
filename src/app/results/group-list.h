/* A run's benchmarks by family, each with its figure. One result group is selected. It emits
 * "changed" when that is another one, or of another analysis, and "picked" when the user has
 * clicked a benchmark or pressed Enter on it. */
#pragma once

#include "analysis/analysis.h"
#include "analysis/ranking.h"

#include <adwaita.h>

G_DECLARE_FINAL_TYPE(ClaGroupList, cla_group_list, CLA, GROUP_LIST, AdwBin)

/* From now on @choices offers the formats, cases and precisions of the selected benchmark. */
void cla_group_list_use_choices(ClaGroupList *self, GtkDropDown *choices);

/* Keeps @analysis, which may be NULL. The selection stays with its benchmark. */
void cla_group_list_set(ClaGroupList *self, ClaAnalysis *analysis);

/* Selects the group that has @row. */
void cla_group_list_select(ClaGroupList *self, const ClaRow *row);

/* NULL if there is none. */
const ClaResultGroup *cla_group_list_get_selected(ClaGroupList *self);
