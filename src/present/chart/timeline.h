/* A context's stress tests over time: a strip for the speed of each, and one for each sensor. */
#pragma once

#include "analysis/stress-result.h"
#include "present/chart/canvas.h"

/* Of a strip on paper. */
#define CLA_TIMELINE_STRIP 64

/* Draws those of the ClaStressResult items in @all that are of @context, from the top left and
 * across the canvas's width. The values at the distance @pointer from the left are read out, unless
 * that is 0. Returns the height that it took. */
double cla_timeline_draw(const ClaCanvas *canvas, const GPtrArray *all, const ClaContext *context,
                         double strip_height, double pointer);
