/* The parts of a chart that answer to the pointer. */
#pragma once

#include "model/row.h"

#include <cairo.h>

/* A row's point or bar, or a context's entry in the legend. */
typedef struct {
    cairo_rectangle_t area;
    const ClaContext *context;
    const ClaRow *row; /* NULL in the legend */
} ClaSpot;

/* An array of ClaSpot, which the caller unrefs. */
GArray *cla_spots_new(void);

void cla_spots_add_point(GArray *spots, const ClaRow *row, double x, double y);

/* The nearest of @spots that holds the point, or NULL. */
const ClaSpot *cla_spots_find(const GArray *spots, double x, double y);
