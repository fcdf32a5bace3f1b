/* A result group's figures against size, a curve for each context. Failures are crosses in a lane
 * of their own below the axis, and a figure that came from a cache has a hollow marker. */
#pragma once

#include "analysis/ranking.h"
#include "present/chart/legend.h"

/* Leaves out the contexts whose ids @hidden lists. Returns a ClaHitArea for each point, cross and
 * legend entry; they point into @group, and the caller unrefs the array. */
GArray *cla_curves_draw(const ClaCanvas *canvas, const ClaResultGroup *group, gboolean logarithmic,
                        char *const *hidden);
