/* A result group's headline figures, a bar for each context, under its hardware if there are
 * several. */
#pragma once

#include "analysis/ranking.h"
#include "present/chart/canvas.h"
#include "present/chart/hit-area.h"

/* The lines that the chart takes. */
guint cla_bars_count(const ClaResultGroup *group);

/* Returns a ClaHitArea for each row; they point into @group, and the caller unrefs the array. */
GArray *cla_bars_draw(const ClaCanvas *canvas, const ClaResultGroup *group);
