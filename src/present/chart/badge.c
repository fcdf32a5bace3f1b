#include "present/chart/badge.h"

#include <math.h>

#define STAR_CORNERS 10

/* Two strokes in a disc of radius 1. */
static const struct {
    ClaInk ink;
    double strokes[2][4];
} looks[] = {
    [CLA_SEVERITY_GOOD] = {CLA_INK_GOOD, {{-0.45, 0.05, -0.12, 0.38}, {-0.12, 0.38, 0.46, -0.32}}},
    [CLA_SEVERITY_NOTE] = {CLA_INK_DIM, {{0, -0.48, 0, -0.47}, {0, -0.08, 0, 0.5}}},
    [CLA_SEVERITY_WARNING] = {CLA_INK_WARNING, {{0, -0.5, 0, 0.08}, {0, 0.47, 0, 0.48}}},
    [CLA_SEVERITY_PROBLEM] = {CLA_INK_ALARM,
                              {{-0.35, -0.35, 0.35, 0.35}, {-0.35, 0.35, 0.35, -0.35}}},
};

static void draw_star(const ClaCanvas *canvas)
{
    for (int i = 0; i < STAR_CORNERS; i++) {
        double angle = 2 * G_PI * i / STAR_CORNERS;
        double reach = i % 2 ? 0.5 : 1.15;

        cairo_line_to(canvas->cr, reach * sin(angle), -reach * cos(angle));
    }
    cla_canvas_use_ink(canvas, CLA_INK_ACCENT);
    cairo_fill(canvas->cr);
}

static void draw_disc(const ClaCanvas *canvas, ClaSeverity severity)
{
    cairo_t *cr = canvas->cr;

    cla_canvas_use_ink(canvas, looks[severity].ink);
    cairo_arc(cr, 0, 0, 1, 0, 2 * G_PI);
    cairo_fill(cr);
    for (int i = 0; i < 2; i++) {
        const double *stroke = looks[severity].strokes[i];

        cairo_move_to(cr, stroke[0], stroke[1]);
        cairo_line_to(cr, stroke[2], stroke[3]);
    }
    cairo_set_source_rgb(cr, 1, 1, 1);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, 0.24);
    cairo_stroke(cr);
}

void cla_badge_draw(const ClaCanvas *canvas, const ClaFinding *finding, double x, double y,
                    double radius)
{
    cairo_save(canvas->cr);
    cairo_new_path(canvas->cr);
    cairo_translate(canvas->cr, x, y);
    cairo_scale(canvas->cr, radius, radius);
    if (finding->advice && finding->severity == CLA_SEVERITY_NOTE)
        draw_star(canvas);
    else
        draw_disc(canvas, finding->severity);
    cairo_restore(canvas->cr);
}
