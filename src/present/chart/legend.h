/* A legend that wraps onto as many lines as it needs. */
#pragma once

#include "present/chart/canvas.h"
#include "present/chart/hit-area.h"

/* Draws @contexts across the top, dimming those whose ids @hidden lists, and appends a ClaHitArea
 * for each to @hits. Returns the height it took. */
double cla_legend_draw(const ClaCanvas *canvas, const GPtrArray *contexts, char *const *hidden,
                       GArray *hits);
