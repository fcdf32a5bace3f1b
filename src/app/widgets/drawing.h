/* Canvases for the widgets that draw with cairo. */
#pragma once

#include "present/chart/canvas.h"

#include <gtk/gtk.h>

/* A canvas for the widget @area, in its font and the current colour scheme. */
ClaCanvas cla_drawing_canvas(gpointer area, cairo_t *cr, const ClaSystem *system);
