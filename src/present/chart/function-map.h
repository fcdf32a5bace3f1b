/* Every built-in function by name, with a mark for how it fared on each context. */
#pragma once

#include "present/chart/canvas.h"
#include "present/chart/hit-area.h"

/* Draws the functions among @rows from the top left and across the canvas's width, without the
 * contexts whose ids @hidden lists. Appends to @hits, and returns the height that it took. */
double cla_function_map_draw(const ClaCanvas *canvas, const GPtrArray *rows, char *const *hidden,
                             GArray *hits);
