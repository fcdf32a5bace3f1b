/* A topic's headline figures, a bar for each context, under its hardware if there are several. */
#pragma once

#include "chart/canvas.h"
#include "core/standing.h"

/* The lines that the chart takes. */
guint cla_bars_count(const ClaTopic *topic);

void cla_bars_draw(const ClaCanvas *canvas, const ClaTopic *topic);

/* What stands beside @row's bar: its figure, with its size if that is not @standing's, or its
 * status. The caller frees the result. */
char *cla_bars_caption(const ClaStanding *standing, const ClaRow *row);
