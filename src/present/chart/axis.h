/* A value axis with round ticks. */
#pragma once

#include "present/chart/canvas.h"

#define CLA_AXIS_MAX_TICKS 12

typedef struct {
    gboolean logarithmic;
    double ticks[CLA_AXIS_MAX_TICKS]; /* ascending; the first and the last are its ends */
    guint count;
} ClaAxis;

/* An axis that covers the positive values from @low to @high with at most @most ticks, or three if
 * that is more. A linear one starts at 0. */
ClaAxis cla_axis_new(double low, double high, gboolean logarithmic, guint most);

/* Where @value lies, from 0 to 1. */
double cla_axis_place(const ClaAxis *axis, double value);

/* The label of the tick at @index. The caller frees the result. */
char *cla_axis_label(const ClaAxis *axis, guint index);

/* The width of its widest label. */
double cla_axis_measure(const ClaAxis *axis, const ClaCanvas *canvas);

/* Draws it upright: a rule across @area for each tick, with its label to the left. */
void cla_axis_draw(const ClaAxis *axis, const ClaCanvas *canvas, cairo_rectangle_t area);
