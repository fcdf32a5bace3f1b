#include "present/chart/curves.h"

#include "analysis/cache-levels.h"
#include "base/text.h"
#include "present/chart/axis.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP 8
#define INSET 28
#define CROSS_PITCH 12
/* A longer whisker may end at the axis. */
#define MAX_HEADROOM 0.25

typedef struct {
    const ClaCanvas *canvas;
    const ClaResultGroup *group;
    GPtrArray *rows; /* those that are drawn, by size */
    GArray *hits;
    ClaAxis axis;
    double left; /* of the area within the axes */
    double top;
    double bottom;
    double lane; /* the height of the failures' lane, or 0 */
    double line;
    gboolean any_figure;
} Plot;

static gint64 size_at(const Plot *plot, guint index)
{
    return MAX(((const ClaRow *) plot->rows->pdata[index])->attempt->size, 1);
}

static double x_of(const Plot *plot, gint64 size)
{
    double first = size_at(plot, 0);
    double span = log(size_at(plot, plot->rows->len - 1) / first);
    double share = span > 0 ? log(size / first) / span : 0.5;

    return plot->left + INSET + share * (plot->canvas->width - plot->left - 2 * INSET);
}

static double y_of(const Plot *plot, double value)
{
    return plot->bottom - cla_axis_place(&plot->axis, value) * (plot->bottom - plot->top);
}

static void lay_out(Plot *plot, double legend_height, gboolean logarithmic)
{
    double low = INFINITY;
    double high = 0;

    for (guint i = 0; i < plot->rows->len; i++) {
        const ClaRow *row = plot->rows->pdata[i];

        if (row->status == CLA_STATUS_OK) {
            plot->any_figure = TRUE;
            low = MIN(low, row->value);
            high = MAX(high, row->value * (1 + MIN(cla_ratio_margin(row), MAX_HEADROOM)));
        } else {
            plot->lane = plot->line + GAP;
        }
    }
    plot->top = legend_height + 2 * plot->line;
    plot->bottom = MAX(plot->canvas->height - 2 * plot->line - GAP - plot->lane, plot->top + 1);
    plot->axis = cla_axis_new(low, high, logarithmic,
                              (guint) ((plot->bottom - plot->top) / (1.6 * plot->line)) + 1);
    plot->left = MAX(plot->lane ? cla_canvas_text_width(plot->canvas, _("failed")) : 0,
                     cla_axis_measure(&plot->axis, plot->canvas)) +
                 GAP;
}

static void draw_value_axis(const Plot *plot)
{
    const ClaCanvas *canvas = plot->canvas;

    if (plot->any_figure)
        cla_axis_draw(&plot->axis, canvas,
                      (cairo_rectangle_t){plot->left, plot->top, canvas->width - plot->left,
                                          plot->bottom - plot->top});
    cla_canvas_text(canvas, plot->group->benchmark->unit, 0, plot->top - 1.1 * plot->line, 0,
                    canvas->width);
    if (plot->lane) {
        cla_canvas_use_ink(canvas, CLA_INK_ALARM);
        cla_canvas_text(canvas, _("failed"), plot->left - GAP, plot->bottom + plot->lane - GAP, 1,
                        plot->left);
    }
}

static void draw_size_axis(const Plot *plot)
{
    const ClaCanvas *canvas = plot->canvas;
    double y = plot->bottom + plot->lane + GAP / 2.0 + plot->line / 2;
    double taken = -GAP;
    gboolean cached = FALSE;

    for (guint i = 0; i < plot->rows->len; i++) {
        g_autofree char *label = cla_text_size(size_at(plot, i));
        double x = x_of(plot, size_at(plot, i));
        double width = cla_canvas_text_width(canvas, label);
        double start = MIN(x - width / 2, canvas->width - width);

        cached |= (((const ClaRow *) plot->rows->pdata[i])->flags & CLA_FLAG_CACHED) != 0;
        if (start < taken + GAP)
            continue;
        cla_canvas_rule(canvas, x, plot->top, 1, plot->bottom - plot->top);
        cla_canvas_text(canvas, label, start, y, 0, canvas->width);
        taken = start + width;
    }

    g_autofree char *title =
        g_strjoin(" · ", cla_text_translate(plot->group->benchmark->size_label),
                  cached ? _("hollow markers: the data fits a cache") : NULL, NULL);
    cla_canvas_use_ink(canvas, CLA_INK_DIM);
    cla_canvas_text(canvas, title, (plot->left + canvas->width) / 2, y + plot->line, 0.5,
                    canvas->width - plot->left);
}

/* Only for one piece of hardware, since a mark does not say whose it is. */
static void draw_cache_levels(const Plot *plot)
{
    const ClaCanvas *canvas = plot->canvas;
    const ClaContext *context = ((const ClaRow *) plot->rows->pdata[0])->context;
    g_autoptr(GArray) levels = cla_cache_levels_find(plot->group, context);

    for (guint i = 0; i < plot->rows->len; i++)
        if (!g_str_equal(((const ClaRow *) plot->rows->pdata[i])->context->hardware,
                         context->hardware))
            return;
    for (guint i = 0; i < levels->len; i++) {
        const ClaCacheLevel *level = &g_array_index(levels, ClaCacheLevel, i);
        g_autofree char *name = cla_cache_level_name(level);

        if (level->bytes < size_at(plot, 0) || level->bytes > size_at(plot, plot->rows->len - 1))
            continue;

        double x = x_of(plot, level->bytes);
        cla_canvas_use_ink(canvas, CLA_INK_DIM);
        for (int dash = 0; plot->top + dash < plot->bottom; dash += GAP)
            cairo_rectangle(canvas->cr, round(x), plot->top + dash, 1, GAP / 2.0);
        cairo_fill(canvas->cr);
        cla_canvas_text(canvas, name, x, plot->top - 0.6 * plot->line, 0.5, canvas->width);
    }
}

static void draw_curve(const Plot *plot, const ClaContext *context)
{
    cairo_t *cr = plot->canvas->cr;
    g_autoptr(GPtrArray) points = g_ptr_array_new();

    cla_canvas_use_colour(plot->canvas, context, 1);
    for (guint i = 0; i < plot->rows->len; i++) {
        const ClaRow *row = plot->rows->pdata[i];

        if (row->context == context && row->status == CLA_STATUS_OK) {
            cairo_line_to(cr, x_of(plot, size_at(plot, i)), y_of(plot, row->value));
            g_ptr_array_add(points, (gpointer) row);
        }
    }
    cairo_set_line_width(cr, 2);
    cairo_stroke(cr);
    for (guint i = 0; i < points->len; i++) {
        const ClaRow *row = points->pdata[i];
        double x = x_of(plot, MAX(row->attempt->size, 1));
        double upper = y_of(plot, row->value * (1 + cla_ratio_margin(row)));

        cairo_rectangle(cr, x - 0.5, upper, 1,
                        y_of(plot, row->value * (1 - cla_ratio_margin(row))) - upper);
        cairo_fill(cr);
        cla_canvas_marker(plot->canvas, context, x, y_of(plot, row->value),
                          !(row->flags & CLA_FLAG_CACHED));
        cla_hit_areas_add_point(plot->hits, row, x, y_of(plot, row->value));
    }
}

/* Crosses at one size stand side by side, and move aside for those before them. */
static void draw_failures(const Plot *plot)
{
    double y = plot->bottom + plot->lane - GAP;
    double next = plot->left;
    guint left = 0;

    for (guint i = 0; i < plot->rows->len; i++)
        left += ((const ClaRow *) plot->rows->pdata[i])->status != CLA_STATUS_OK;
    for (guint i = 0; i < plot->rows->len; i++) {
        const ClaRow *row = plot->rows->pdata[i];
        double x = MAX(x_of(plot, size_at(plot, i)), next);

        if (row->status == CLA_STATUS_OK)
            continue;
        x = MIN(x, plot->canvas->width - CROSS_PITCH * left);
        left--;
        cla_canvas_use_colour(plot->canvas, row->context, 1);
        cla_canvas_cross(plot->canvas, x, y);
        cla_hit_areas_add_point(plot->hits, row, x, y);
        next = x + CROSS_PITCH;
    }
}

GArray *cla_curves_draw(const ClaCanvas *canvas, const ClaResultGroup *group, gboolean logarithmic,
                        char *const *hidden)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(group->rows);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    Plot plot = {canvas, group, rows, cla_hit_areas_new(), .line = cla_canvas_line_height(canvas)};

    for (guint i = 0; i < group->rows->len; i++) {
        ClaRow *row = group->rows->pdata[i];

        if ((cla_row_is_timed(row) || cla_status_is_misbehaviour(row->status)) &&
            !cla_text_listed(hidden, row->context->id))
            g_ptr_array_add(rows, row);
    }
    lay_out(&plot, cla_legend_draw(canvas, contexts, hidden, plot.hits), logarithmic);
    if (rows->len == 0) {
        cla_canvas_use_ink(canvas, CLA_INK_DIM);
        cla_canvas_text(canvas, _("No figures to show. The table says why."), canvas->width / 2,
                        canvas->height / 2, 0.5, canvas->width);
        return plot.hits;
    }
    draw_value_axis(&plot);
    draw_size_axis(&plot);
    draw_cache_levels(&plot);
    for (guint i = 0; i < contexts->len; i++)
        draw_curve(&plot, contexts->pdata[i]);
    draw_failures(&plot);
    return plot.hits;
}
