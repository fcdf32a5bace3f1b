/* A topic's headline figures, a bar for each context, under its hardware if there are several. */
#pragma once

#include "present/chart/canvas.h"
#include "present/chart/hit-area.h"
#include "analysis/ranking.h"

/* The lines that the chart takes. */
guint cla_bars_count(const ClaTopic *topic);

/* Returns a ClaSpot for each row; they point into @topic, and the caller unrefs the array. */
GArray *cla_bars_draw(const ClaCanvas *canvas, const ClaTopic *topic);
