#include "present/chart/roofline-chart.h"

#include "analysis/roofs.h"
#include "base/text.h"
#include "present/chart/axis.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#define GAP 8
#define MARKER_ROOM 6
#define NAME_WIDTH 160
#define RINGS 14
#define DIRECTIONS 16

typedef struct {
    const ClaCanvas *canvas;
    const ClaRoofline *roofline;
    GPtrArray *rows; /* those that are drawn */
    GArray *taken;   /* of cairo_rectangle_t: where no name may go */
    GArray *names;   /* likewise, and no line to a name either */
    ClaAxis across;
    ClaAxis up;
    cairo_rectangle_t area; /* within the axes */
    double line;
} Plot;

static double x_of(const Plot *plot, double intensity)
{
    return plot->area.x + cla_axis_place(&plot->across, intensity) * plot->area.width;
}

static double y_of(const Plot *plot, double flops)
{
    return plot->area.y + (1 - cla_axis_place(&plot->up, flops)) * plot->area.height;
}

static void take(const Plot *plot, double x, double y, double reach)
{
    g_array_append_vals(plot->taken,
                        &(cairo_rectangle_t){x - reach, y - reach, 2 * reach, 2 * reach}, 1);
}

static void lay_out(Plot *plot, double legend_height)
{
    const ClaRoofline *roofline = plot->roofline;
    cairo_rectangle_t *area = &plot->area;
    double high = MAX(roofline->peak, roofline->matrix_peak);
    double low = high;
    double least = high / roofline->memory_peak;
    double most = least;

    for (guint i = 0; i < plot->rows->len; i++) {
        const ClaRow *row = plot->rows->pdata[i];

        low = MIN(low, cla_roof_flops(row));
        high = MAX(high, cla_roof_flops(row));
        least = MIN(least, row->intensity);
        most = MAX(most, row->intensity);
    }
    area->y = legend_height + 2 * plot->line;
    area->height = MAX(plot->canvas->height - area->y - 2 * plot->line - GAP, 1);
    plot->up =
        cla_axis_new(low / 1.2, 1.2 * high, TRUE, (guint) (area->height / (1.6 * plot->line)) + 1);
    area->x = cla_axis_measure(&plot->up, plot->canvas) + GAP;
    area->width = MAX(plot->canvas->width - area->x - 3 * GAP, 1);
    plot->across =
        cla_axis_new(least / 1.2, 1.2 * most, TRUE, (guint) (area->width / (5 * plot->line)) + 1);
}

static void draw_axes(const Plot *plot)
{
    const ClaCanvas *canvas = plot->canvas;
    cairo_rectangle_t area = plot->area;
    double below = area.y + area.height + GAP / 2.0 + plot->line / 2;

    cla_axis_draw(&plot->up, canvas, area);
    for (guint i = 0; i < plot->across.count; i++) {
        g_autofree char *label = cla_axis_label(&plot->across, i);
        double x = x_of(plot, plot->across.ticks[i]);

        cla_canvas_rule(canvas, x, area.y, 1, area.height);
        cla_canvas_text(canvas, label, x, below, i ? 0.5 : 0, area.width);
    }
    cla_canvas_text(canvas, "GFLOP/s", 0, area.y - 1.1 * plot->line, 0, canvas->width);
    cla_canvas_text(canvas, _("FLOP per byte"), area.x + area.width / 2, below + plot->line, 0.5,
                    area.width);
}

static gboolean touches(const GArray *boxes, cairo_rectangle_t box)
{
    for (guint i = 0; i < boxes->len; i++) {
        const cairo_rectangle_t *other = &g_array_index(boxes, cairo_rectangle_t, i);

        if (box.x < other->x + other->width && other->x < box.x + box.width &&
            box.y < other->y + other->height && other->y < box.y + box.height)
            return TRUE;
    }
    return FALSE;
}

static gboolean is_free(const Plot *plot, cairo_rectangle_t box)
{
    const cairo_rectangle_t *area = &plot->area;

    return box.x >= area->x && box.x + box.width <= area->x + area->width &&
           box.y >= area->y - plot->line && box.y + box.height <= area->y + area->height &&
           !touches(plot->taken, box) && !touches(plot->names, box);
}

/* Nothing else is put on a line that is drawn so. */
static void draw_line(const Plot *plot, double x, double y, double to_x, double to_y, double width)
{
    int steps = (int) (hypot(to_x - x, to_y - y) / 4) + 1;

    for (int i = 0; i <= steps; i++)
        take(plot, x + (to_x - x) * i / steps, y + (to_y - y) * i / steps, width);
    cairo_move_to(plot->canvas->cr, x, y);
    cairo_line_to(plot->canvas->cr, to_x, to_y);
    cairo_set_line_width(plot->canvas->cr, width);
    cairo_stroke(plot->canvas->cr);
}

/* Writes @text in the nearest free place, with a line to it if that is far. */
static void draw_name(const Plot *plot, const char *text, double x, double y, double room)
{
    double width = MIN(cla_canvas_text_width(plot->canvas, text), room) + 4;

    for (int i = 0; i < RINGS * DIRECTIONS; i++) {
        int ring = i / DIRECTIONS;
        int turn = (i % DIRECTIONS + 1) / 2 * (i % 2 ? 1 : -1);
        double across = cos(2 * G_PI * turn / DIRECTIONS);
        double down = sin(2 * G_PI * turn / DIRECTIONS);
        double reach = GAP + ring * plot->line * 0.75;
        cairo_rectangle_t box = {x + reach * across - width * (1 - CLAMP(3 * across, -1, 1)) / 2,
                                 y + reach * down - plot->line * (1 - down) / 2, width, plot->line};
        gboolean possible = is_free(plot, box);

        for (int step = 0; possible && step < reach; step += 2)
            possible = !touches(plot->names,
                                (cairo_rectangle_t){x + step * across, y + step * down, 1, 1});
        if (!possible)
            continue;
        cla_canvas_use_ink(plot->canvas, CLA_INK_DIM);
        if (ring > 0)
            draw_line(plot, x, y, x + reach * across, y + reach * down, 0.6);
        cla_canvas_use_ink(plot->canvas, CLA_INK_TEXT);
        cla_canvas_text(plot->canvas, text, box.x + 2, box.y + box.height / 2, 0, room);
        g_array_append_val(plot->names, box);
        return;
    }
}

static void name_roof(const Plot *plot, const char *name, double value, const char *unit, double x,
                      double y)
{
    g_autofree char *figure = cla_text_figure(value);
    g_autofree char *text = g_strdup_printf("%s: %s %s", name, figure, unit);

    if (value > 0)
        draw_name(plot, text, x, y, plot->area.width);
}

static void draw_roofs(const Plot *plot)
{
    const ClaRoofline *roofline = plot->roofline;
    double bandwidth = roofline->memory_peak;
    double peaks[] = {roofline->peak, roofline->matrix_peak};
    double start = MAX(plot->across.ticks[0], plot->up.ticks[0] / bandwidth);
    double ridge = MAX(peaks[0], peaks[1]) / bandwidth;
    double high_up = pow(start, 0.25) * pow(ridge, 0.75);

    cla_canvas_use_ink(plot->canvas, CLA_INK_TEXT);
    draw_line(plot, x_of(plot, start), y_of(plot, start * bandwidth), x_of(plot, ridge),
              y_of(plot, ridge * bandwidth), 1.5);
    for (guint i = 0; i < G_N_ELEMENTS(peaks); i++)
        if (peaks[i] > 0)
            draw_line(plot, x_of(plot, peaks[i] / bandwidth), y_of(plot, peaks[i]),
                      plot->area.x + plot->area.width, y_of(plot, peaks[i]), 1.5);
    name_roof(plot, _("Matrix units"), peaks[1], "GFLOP/s", x_of(plot, 2 * ridge),
              y_of(plot, peaks[1]) - GAP);
    name_roof(plot, _("Peak"), peaks[0], "GFLOP/s", x_of(plot, 2 * ridge),
              y_of(plot, peaks[0]) - GAP);
    name_roof(plot, _("Memory"), bandwidth, "GB/s", x_of(plot, high_up) - GAP,
              y_of(plot, high_up * bandwidth) - GAP);
}

/* "csr", or "csr powerlaw" beside other cases. */
static char *name_kernel(const Plot *plot, const ClaRow *row)
{
    const ClaJob *job = row->attempt->job;
    const char *dot = strchr(job->benchmark, '.');
    g_autofree char *case_name = NULL;

    for (guint i = 0; i < plot->rows->len && !case_name; i++) {
        const ClaRow *other = plot->rows->pdata[i];

        if (other->benchmark == row->benchmark && !cla_row_same_group(row, other))
            case_name = cla_job_describe_case(job);
    }
    return g_strjoin(" ", dot ? dot + 1 : job->benchmark, case_name, NULL);
}

/* A kernel's points stand above one another, unless their sizes differ. */
static gboolean share_name(const ClaRow *a, const ClaRow *b)
{
    return cla_row_same_group(a, b) && fabs(log(a->intensity / b->intensity)) < 0.1;
}

/* The highest bears the name. */
static void name_kernels(const Plot *plot)
{
    for (guint i = 0; i < plot->rows->len; i++) {
        const ClaRow *best = plot->rows->pdata[i];
        gboolean beaten = FALSE;

        for (guint j = 0; j < plot->rows->len; j++) {
            const ClaRow *other = plot->rows->pdata[j];

            beaten |= share_name(best, other) &&
                      (j < i ? !cla_row_beats(best, other) : cla_row_beats(other, best));
        }
        if (beaten)
            continue;

        g_autofree char *name = name_kernel(plot, best);

        draw_name(plot, name, x_of(plot, best->intensity), y_of(plot, cla_roof_flops(best)),
                  NAME_WIDTH);
    }
}

GArray *cla_roofline_chart_draw(const ClaCanvas *canvas, const ClaRoofline *roofline,
                                char *const *hidden)
{
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(roofline->rows);
    g_autoptr(GPtrArray) rows = g_ptr_array_new();
    g_autoptr(GArray) taken = g_array_new(FALSE, FALSE, sizeof(cairo_rectangle_t));
    g_autoptr(GArray) names = g_array_copy(taken);
    GArray *hits = cla_hit_areas_new();
    Plot plot = {canvas, roofline, rows, taken, names, .line = cla_canvas_line_height(canvas)};

    for (guint i = 0; i < roofline->rows->len; i++)
        if (!cla_text_listed(hidden, ((ClaRow *) roofline->rows->pdata[i])->context->id))
            g_ptr_array_add(rows, roofline->rows->pdata[i]);
    lay_out(&plot, cla_legend_draw(canvas, contexts, hidden, hits));
    draw_axes(&plot);
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        take(&plot, x_of(&plot, row->intensity), y_of(&plot, cla_roof_flops(row)), MARKER_ROOM);
    }
    draw_roofs(&plot);
    name_kernels(&plot);
    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];
        double x = x_of(&plot, row->intensity);
        double y = y_of(&plot, cla_roof_flops(row));

        cla_canvas_use_colour(canvas, row->context, 0.9);
        cla_canvas_marker(canvas, row->context, x, y, TRUE);
        cla_hit_areas_add_point(hits, row, x, y);
    }
    return hits;
}
