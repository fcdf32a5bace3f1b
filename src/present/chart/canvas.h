/* What every chart draws with: ink, text, and each context's colour and marker. */
#pragma once

#include "model/system.h"

#include <pango/pangocairo.h>

typedef struct {
    cairo_t *cr;
    double width;
    double height;
    gboolean dark;
    const PangoFontDescription *font;
    const ClaSystem *system; /* has the contexts that are drawn, which all get different looks */
} ClaCanvas;

typedef enum {
    CLA_INK_TEXT,
    CLA_INK_DIM,
    CLA_INK_GRID,
    CLA_INK_ALARM,
    CLA_INK_WARNING,
    CLA_INK_GOOD,
    CLA_INK_ACCENT,
} ClaInk;

void cla_canvas_use_ink(const ClaCanvas *canvas, ClaInk ink);
void cla_canvas_use_tint(const ClaCanvas *canvas, ClaInk ink, double opacity);
void cla_canvas_use_colour(const ClaCanvas *canvas, const ClaContext *context, double opacity);

/* Draws @context's marker in the current source. */
void cla_canvas_marker(const ClaCanvas *canvas, const ClaContext *context, double x, double y,
                       gboolean filled);

/* Draws the cross that stands for a failure, in the current source. */
void cla_canvas_cross(const ClaCanvas *canvas, double x, double y);

double cla_canvas_text_width(const ClaCanvas *canvas, const char *text);
double cla_canvas_line_height(const ClaCanvas *canvas);

/* Draws one line, centred on @y, shortened to @room. @align is 0 to start at @x, 1 to end there.
 * Returns its width. */
double cla_canvas_text(const ClaCanvas *canvas, const char *text, double x, double y, double align,
                       double room);

/* Draws @text from the top left, wrapped to the canvas's width, and returns its height. */
double cla_canvas_paragraph(const ClaCanvas *canvas, const char *text);

/* Draws a grid line, and leaves the ink for its label. */
void cla_canvas_rule(const ClaCanvas *canvas, double x, double y, double width, double height);
