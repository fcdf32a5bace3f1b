#include "present/chart/timeline.h"

#include "base/text.h"
#include "present/chart/axis.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP 8
#define TICK_HEIGHT 16
#define TIME_TICKS 9
#define TIME_TICK_WIDTH 70

typedef struct {
    char *title;
    const char *unit;
    GPtrArray *points;                     /* of ClaPoint, oldest first */
    double (*read)(const ClaPoint *point); /* 0 where there is none */
    gboolean marks_faults;
    const char *remark; /* or NULL */
    double scale;       /* one on its axis is so many of its unit */
    ClaAxis axis;
} Strip;

typedef struct {
    const ClaCanvas *canvas;
    const ClaContext *context;
    double start; /* as a point's time */
    double unit;  /* of the axis, in seconds */
    ClaAxis axis;
    double left;
    double right;
    double pointer;
    double height; /* of a strip */
} Timeline;

static double read_temperature(const ClaPoint *point)
{
    return point->temperature;
}

static double read_clock(const ClaPoint *point)
{
    return point->clock;
}

static double read_power(const ClaPoint *point)
{
    return point->power;
}

static void clear_strip(gpointer data)
{
    g_free(((Strip *) data)->title);
}

/* Takes @strip's title. A sensor that gave nothing gets no strip. */
static void add_strip(GArray *strips, double height, Strip strip)
{
    double highest = 0;

    for (guint i = 0; i < strip.points->len; i++)
        highest = fmax(highest, strip.read(strip.points->pdata[i]));

    g_autofree char *unit = cla_caption_scale_unit(highest, strip.unit, &strip.scale);

    cla_text_take(&strip.title, g_strjoin(" · ", strip.title, unit, strip.remark, NULL));
    strip.axis = cla_axis_new(highest / strip.scale, highest / strip.scale, FALSE,
                              (guint) (height / TICK_HEIGHT));
    if (highest > 0 || strip.marks_faults)
        g_array_append_val(strips, strip);
    else
        clear_strip(&strip);
}

static double x_of(const Timeline *timeline, double time)
{
    return timeline->left +
           (timeline->right - timeline->left) *
               cla_axis_place(&timeline->axis, fmax(time - timeline->start, 0) / timeline->unit);
}

/* How far above the bottom of @strip @value lies. */
static double rise_of(const Timeline *timeline, const Strip *strip, double value)
{
    return timeline->height * cla_axis_place(&strip->axis, value / strip->scale);
}

static void draw_line(const Timeline *timeline, const Strip *strip, double bottom)
{
    cairo_t *cr = timeline->canvas->cr;

    cla_canvas_use_colour(timeline->canvas, timeline->context, 1);
    cairo_set_line_width(cr, 1.8);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_ROUND);
    cairo_new_path(cr);
    for (guint i = 0; i < strip->points->len; i++) {
        const ClaPoint *point = strip->points->pdata[i];
        double x = x_of(timeline, point->time);
        double y = bottom - rise_of(timeline, strip, strip->read(point));

        if (point->time < timeline->start)
            continue;
        if (strip->read(point) > 0 && !cairo_has_current_point(cr))
            cairo_move_to(cr, x, y);
        if (strip->read(point) > 0)
            cairo_line_to(cr, x, y);
        /* No work is done in a stall, nor until a fresh worker is ready. */
        if (strip->marks_faults && (point->failures > 0 || strip->read(point) <= 0))
            cairo_new_sub_path(cr);
    }
    cairo_stroke(cr);
}

/* The line has a mean for points that were joined. This reaches down from it to their worst. */
static void draw_falls(const Timeline *timeline, const Strip *strip, double bottom)
{
    cairo_t *cr = timeline->canvas->cr;

    cla_canvas_use_colour(timeline->canvas, timeline->context, 0.5);
    cairo_set_line_width(cr, 1);
    for (guint i = 0; i < strip->points->len; i++) {
        const ClaPoint *point = strip->points->pdata[i];
        double x = x_of(timeline, point->time);

        if (point->slowest <= 0)
            continue;
        cairo_move_to(cr, x, bottom - rise_of(timeline, strip, strip->read(point)));
        cairo_line_to(cr, x, bottom - rise_of(timeline, strip, point->slowest));
    }
    cairo_stroke(cr);
}

static gboolean has_fault(const ClaPoint *point)
{
    return point->errors > 0 || point->failures > 0 ||
           (cla_counters_rose(point->counters) &&
            cla_counters_show_fault(point->counters, point->seconds + point->rest));
}

static void draw_faults(const Timeline *timeline, const Strip *strip, double bottom)
{
    cla_canvas_use_ink(timeline->canvas, CLA_INK_ALARM);
    for (guint i = 0; i < strip->points->len; i++) {
        const ClaPoint *point = strip->points->pdata[i];

        if (has_fault(point))
            cla_canvas_cross(timeline->canvas, x_of(timeline, point->time), bottom - GAP);
    }
}

/* The point of @strip that the pointer is over, or NULL. */
static const ClaPoint *find_pointed(const Timeline *timeline, const Strip *strip)
{
    const ClaPoint *nearest = NULL;
    double least = 2 * GAP;

    for (guint i = 0; timeline->pointer > 0 && i < strip->points->len; i++) {
        const ClaPoint *point = strip->points->pdata[i];
        double distance = fabs(x_of(timeline, point->time) - timeline->pointer);

        if (distance < least && strip->read(point) > 0) {
            nearest = point;
            least = distance;
        }
    }
    return nearest;
}

static void draw_title(const Timeline *timeline, const Strip *strip, double bottom)
{
    const ClaCanvas *canvas = timeline->canvas;
    const ClaPoint *point = find_pointed(timeline, strip);
    double y = bottom - timeline->height - 0.7 * cla_canvas_line_height(canvas);
    double room = timeline->right - timeline->left;

    cla_canvas_use_ink(canvas, CLA_INK_TEXT);
    if (point) {
        g_autofree char *value = cla_text_figure(strip->read(point) / strip->scale);
        g_autofree char *time = cla_text_duration(fmax(point->time - timeline->start, 0));
        g_autofree char *text = g_strdup_printf(_("%s after %s"), value, time);

        cairo_rectangle(canvas->cr, x_of(timeline, point->time), bottom - timeline->height, 1,
                        timeline->height);
        cairo_fill(canvas->cr);
        cla_canvas_text(canvas, text, timeline->right, y, 1, room);
        room -= cla_canvas_text_width(canvas, text) + GAP;
    }
    cla_canvas_text(canvas, strip->title, timeline->left, y, 0, room);
}

static void draw_strip(const Timeline *timeline, const Strip *strip, double bottom)
{
    const ClaCanvas *canvas = timeline->canvas;
    double width = timeline->right - timeline->left;

    for (guint i = 0; i < timeline->axis.count; i++)
        cla_canvas_rule(canvas, timeline->left + width * i / (timeline->axis.count - 1),
                        bottom - timeline->height, 1, timeline->height);
    cla_axis_draw(
        &strip->axis, canvas,
        (cairo_rectangle_t){timeline->left, bottom - timeline->height, width, timeline->height});
    draw_title(timeline, strip, bottom);
    draw_line(timeline, strip, bottom);
    if (!strip->marks_faults)
        return;
    draw_falls(timeline, strip, bottom);
    draw_faults(timeline, strip, bottom);
}

static void draw_time_axis(const Timeline *timeline, double y)
{
    cla_canvas_use_ink(timeline->canvas, CLA_INK_DIM);
    for (guint i = 0; i < timeline->axis.count; i++) {
        double seconds = timeline->axis.ticks[i] * timeline->unit;
        g_autofree char *label = cla_text_duration(seconds);

        if (seconds == round(seconds))
            cla_canvas_text(timeline->canvas, label, x_of(timeline, timeline->start + seconds), y,
                            i + 1 < timeline->axis.count ? 0.5 : 1, timeline->right);
    }
}

/* The moment from which the sentences about @context count too. */
static double find_start(const GPtrArray *all, const ClaContext *context)
{
    double start = NAN;

    for (guint i = 0; i < all->len; i++)
        if (((const ClaStressResult *) all->pdata[i])->context == context)
            start = ((const ClaStressResult *) all->pdata[i])->start;
    return start;
}

static Timeline lay_out(const ClaCanvas *canvas, const ClaContext *context, double start,
                        const GPtrArray *points, const GArray *strips)
{
    double seconds = fmax(((const ClaPoint *) points->pdata[points->len - 1])->time - start, 1);
    double unit = seconds > 4 * 3600 ? 3600 : seconds > 4 * 60 ? 60 : 1;
    Timeline timeline = {canvas,
                         context,
                         start,
                         unit,
                         cla_axis_new(seconds / unit, seconds / unit, FALSE,
                                      MIN(TIME_TICKS, (guint) (canvas->width / TIME_TICK_WIDTH))),
                         .right = canvas->width - 1};

    for (guint i = 0; i < strips->len; i++)
        timeline.left =
            MAX(timeline.left,
                cla_axis_measure(&g_array_index(strips, Strip, i).axis, canvas) + 2 * GAP);
    return timeline;
}

/* Adds the points of all the context's tests to @points, which the strips need. */
static GArray *list_strips(const GPtrArray *all, const ClaContext *context, double height,
                           GPtrArray *points)
{
    GArray *strips = g_array_new(FALSE, FALSE, sizeof(Strip));

    g_array_set_clear_func(strips, clear_strip);
    for (guint i = 0; i < all->len; i++) {
        const ClaStressResult *result = all->pdata[i];
        gboolean faulty = has_fault(result->whole);

        if (result->context != context || result->series->points->len == 0)
            continue;
        add_strip(
            strips, height,
            (Strip){g_strjoin(", ", cla_text_translate(result->benchmark->title),
                              result->precision ? cla_precision_names[result->precision] : NULL,
                              NULL),
                    result->benchmark->unit, result->series->points, cla_point_rate, TRUE,
                    .remark = faulty ? _("crosses: errors and failures") : NULL});
        g_ptr_array_extend(points, result->series->points, NULL, NULL);
    }
    add_strip(strips, height,
              (Strip){g_strdup(_("Temperature")), "°C", points, .read = read_temperature});
    add_strip(strips, height, (Strip){g_strdup(_("Clock")), "MHz", points, .read = read_clock});
    add_strip(strips, height, (Strip){g_strdup(_("Power")), "W", points, .read = read_power});
    return strips;
}

/* Such strips are not in view all at once, so each has the times below it. */
static gboolean is_tall(const Timeline *timeline)
{
    return timeline->height > CLA_TIMELINE_STRIP;
}

/* Where the strip at @index ends. */
static double bottom_of(const Timeline *timeline, guint index)
{
    double axis = is_tall(timeline) ? 1.6 * cla_canvas_line_height(timeline->canvas) : 0;

    return index * axis +
           (index + 1) * (1.4 * cla_canvas_line_height(timeline->canvas) + GAP + timeline->height);
}

double cla_timeline_draw(const ClaCanvas *canvas, const GPtrArray *all, const ClaContext *context,
                         double strip_height, double pointer)
{
    g_autoptr(GPtrArray) points = g_ptr_array_new();
    g_autoptr(GArray) strips = list_strips(all, context, strip_height, points);

    if (points->len == 0)
        return 0;

    Timeline timeline = lay_out(canvas, context, find_start(all, context), points, strips);

    timeline.pointer = pointer;
    timeline.height = strip_height;
    for (guint i = 0; i < strips->len; i++) {
        draw_strip(&timeline, &g_array_index(strips, Strip, i), bottom_of(&timeline, i));
        if (is_tall(&timeline) || i + 1 == strips->len)
            draw_time_axis(&timeline, bottom_of(&timeline, i) + cla_canvas_line_height(canvas));
    }
    return bottom_of(&timeline, strips->len - 1) + 1.5 * cla_canvas_line_height(canvas);
}
