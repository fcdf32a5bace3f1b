/* A legend that wraps onto as many lines as it needs. */
#pragma once

#include "chart/canvas.h"
#include "core/row.h"

/* A part of a chart that answers to the pointer: a row's point, or a context's legend entry. */
typedef struct {
    cairo_rectangle_t area;
    const ClaContext *context;
    const ClaRow *row; /* NULL in the legend */
} ClaSpot;

/* Draws @contexts across the top, dimming those whose ids @hidden lists, and appends a ClaSpot for
 * each to @spots. Returns the height it took. */
double cla_legend_draw(const ClaCanvas *canvas, const GPtrArray *contexts, char *const *hidden,
                       GArray *spots);
