#include "present/chart/trend-chart.h"

#include "base/text.h"
#include "present/chart/axis.h"
#include "present/chart/legend.h"

#include <math.h>

#define GAP 8
#define REACH 9

/* Figures that are further apart, as a GPU's and a CPU's are, get a logarithmic axis. */
#define LINEAR_SPAN 8

/* Closer points get no marker, and of those that share a step only the extremes are drawn. */
#define MARKER_PITCH 8
#define LINE_STEP 4

typedef struct {
    const ClaCanvas *canvas;
    const ClaTrend *trend;
    ClaAxis axis;
    cairo_rectangle_t area;
} Plot;

static double x_of(const Plot *plot, guint place)
{
    return plot->area.x + plot->area.width * (place + 0.5) / plot->trend->summaries->len;
}

static double y_of(const Plot *plot, double value)
{
    return plot->area.y + plot->area.height * (1 - cla_axis_place(&plot->axis, value));
}

static void draw_days(const Plot *plot, double y)
{
    const char *previous = "";
    double taken = -G_MAXDOUBLE;

    for (guint i = 0; i < plot->trend->summaries->len; i++) {
        const char *day = ((const ClaRunSummary *) plot->trend->summaries->pdata[i])->day;

        if (x_of(plot, i) < taken || g_str_equal(day, previous))
            continue;

        double width = cla_canvas_text_width(plot->canvas, day);
        double x = CLAMP(x_of(plot, i) - width / 2, 0, plot->canvas->width - width);

        if (x < taken)
            continue;
        cla_canvas_rule(plot->canvas, x_of(plot, i), plot->area.y, 1, plot->area.height);
        cla_canvas_text(plot->canvas, day, x, y, 0, width + GAP);
        taken = x + width + 3 * GAP;
        previous = day;
    }
}

/* The labels stand at @y, as far as they have room. */
static void draw_driver_changes(const Plot *plot, char *const *hidden, double y)
{
    const ClaCanvas *canvas = plot->canvas;
    double taken = plot->area.x;

    for (guint i = 0; i < plot->trend->points->len; i++) {
        const ClaTrendPoint *point = cla_trend_point(plot->trend, i);
        double x =
            round(x_of(plot, point->place) - plot->area.width / plot->trend->summaries->len / 2);

        if (!point->before || cla_text_listed(hidden, point->context->id))
            continue;
        cla_canvas_use_colour(canvas, point->context, 1);
        for (int dash = 0; dash < plot->area.height; dash += GAP)
            cairo_rectangle(canvas->cr, x, plot->area.y + dash, 1, GAP / 2.0);
        cairo_fill(canvas->cr);
        if (x < taken)
            continue;

        g_autofree char *change = cla_trend_describe_change(point);
        double width = MIN(cla_canvas_text_width(canvas, change), plot->area.width / 3);

        x = MIN(x - width / 2, canvas->width - width);
        if (x < taken)
            continue;
        cla_canvas_use_ink(canvas, CLA_INK_TEXT);
        cla_canvas_text(canvas, change, x, y, 0, width + 1);
        taken = x + width + GAP;
    }
}

static void draw_line(const Plot *plot, const ClaContext *context)
{
    cairo_t *cr = plot->canvas->cr;
    double drawn = -LINE_STEP;
    double top = G_MAXDOUBLE;
    double bottom = 0;

    cla_canvas_use_colour(plot->canvas, context, 1);
    cairo_set_line_width(cr, 1.8);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_BEVEL);
    cairo_new_path(cr);
    for (guint i = 0; i < plot->trend->points->len; i++) {
        const ClaTrendPoint *point = cla_trend_point(plot->trend, i);
        double x = x_of(plot, point->place);
        double y = y_of(plot, point->figure->value);

        if (point->context != context)
            continue;
        if (x >= drawn + LINE_STEP) {
            drawn = x;
            top = G_MAXDOUBLE;
            bottom = 0;
        }
        if (y < top || y > bottom)
            cairo_line_to(cr, x, y);
        top = MIN(top, y);
        bottom = MAX(bottom, y);
    }
    cairo_stroke(cr);
}

static void draw_point(const Plot *plot, const ClaTrendPoint *point, GArray *hits)
{
    const ClaFigure *figure = point->figure;
    double x = x_of(plot, point->place);
    double y = y_of(plot, figure->value);
    double top = y_of(plot, figure->value * (1 + figure->margin));
    ClaHitArea hit = {
        {x - REACH, y - REACH, 2 * REACH, 2 * REACH}, point->context, .text = point->text};

    g_array_append_val(hits, hit);
    if (plot->area.width < MARKER_PITCH * plot->trend->summaries->len)
        return;
    cla_canvas_use_colour(plot->canvas, point->context, 1);
    cairo_rectangle(plot->canvas->cr, x - 0.5, top, 1,
                    y_of(plot, figure->value * (1 - figure->margin)) - top);
    cairo_fill(plot->canvas->cr);
    cla_canvas_marker(plot->canvas, point->context, x, y, TRUE);
}

GArray *cla_trend_chart_draw(const ClaCanvas *canvas, const ClaTrend *trend, char *const *hidden)
{
    const GPtrArray *contexts = trend->system->contexts;
    GArray *hits = cla_hit_areas_new();
    double line = cla_canvas_line_height(canvas);
    double top = cla_legend_draw(canvas, contexts, hidden, hits) + 1.5 * line;
    double height = MAX(canvas->height - top - 1.5 * line, line);
    double highest = 0;
    double lowest = G_MAXDOUBLE;

    for (guint i = 0; i < trend->points->len; i++) {
        if (cla_text_listed(hidden, cla_trend_point(trend, i)->context->id))
            continue;
        highest = MAX(highest, cla_trend_point(trend, i)->figure->value);
        lowest = MIN(lowest, cla_trend_point(trend, i)->figure->value);
    }

    ClaAxis axis = cla_axis_new(MIN(lowest, highest), highest, highest / lowest > LINEAR_SPAN,
                                (guint) (height / (1.8 * line)));
    const char *unit = cla_trend_point(trend, 0)->figure->unit;
    double left = MAX(cla_axis_measure(&axis, canvas), cla_canvas_text_width(canvas, unit)) + GAP;
    Plot plot = {canvas, trend, axis, {left, top, canvas->width - left, height}};

    cla_axis_draw(&axis, canvas, plot.area);
    cla_canvas_text(canvas, unit, 0, top - line, 0, left);
    draw_days(&plot, top + height + line);
    draw_driver_changes(&plot, hidden, top - 0.7 * line);
    for (guint i = 0; i < contexts->len; i++)
        if (!cla_text_listed(hidden, ((ClaContext *) contexts->pdata[i])->id))
            draw_line(&plot, contexts->pdata[i]);
    for (guint i = 0; i < trend->points->len; i++)
        if (!cla_text_listed(hidden, cla_trend_point(trend, i)->context->id))
            draw_point(&plot, cla_trend_point(trend, i), hits);
    return hits;
}
