/* Canvases for the window's drawing areas. */
#pragma once

#include "present/chart/canvas.h"

#include <gtk/gtk.h>

/* Gives the contexts of other runs the colours that they have on @system, throughout @window. */
void cla_drawing_set_local_system(GtkWidget *window, const ClaSystem *system);

/* A canvas for the draw function of @area, in its font and the current colour scheme. */
ClaCanvas cla_drawing_canvas(GtkDrawingArea *area, cairo_t *cr, const ClaSystem *system);
