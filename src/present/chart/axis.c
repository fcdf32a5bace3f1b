#include "present/chart/axis.h"

#include <math.h>

#define GAP 8

static double round_step_up(double step)
{
    static const double factors[] = {1, 2, 5};
    double decade = pow(10, floor(log10(step)));

    for (guint i = 0; i < G_N_ELEMENTS(factors); i++)
        if (step <= factors[i] * decade)
            return factors[i] * decade;
    return 10 * decade;
}

static void fill_linear(ClaAxis *axis, double high, guint most)
{
    double least_step = high / (most - 1);
    double step = round_step_up(least_step);

    axis->count = MIN((guint) ceil(high / step) + 1, most);
    for (guint i = 0; i < axis->count; i++)
        axis->ticks[i] = i * step;
}

static void fill_logarithmic(ClaAxis *axis, double low, double high, guint most)
{
    double first = floor(log10(low));
    double decades = MAX(ceil(log10(high)) - first, 1);
    double step = ceil(decades / (most - 1));

    axis->count = (guint) ceil(decades / step) + 1;
    for (guint i = 0; i < axis->count; i++)
        axis->ticks[i] = pow(10, first + i * step);
}

ClaAxis cla_axis_new(double low, double high, gboolean logarithmic, guint most)
{
    ClaAxis axis = {.logarithmic = logarithmic};

    most = CLAMP(most, 3, CLA_AXIS_MAX_TICKS);
    if (!(low > 0 && low <= high && isfinite(high)))
        low = high = 1;
    if (logarithmic)
        fill_logarithmic(&axis, low, high, most);
    else
        fill_linear(&axis, high, most);
    return axis;
}

double cla_axis_place(const ClaAxis *axis, double value)
{
    double first = axis->ticks[0];
    double last = axis->ticks[axis->count - 1];

    value = CLAMP(value, first, last);
    return axis->logarithmic ? log(value / first) / log(last / first) : value / last;
}

char *cla_axis_label(const ClaAxis *axis, guint index)
{
    double finest = axis->ticks[axis->logarithmic ? index : 1];

    return g_strdup_printf("%.*f", (int) MAX(ceil(-log10(finest) - 1e-9), 0), axis->ticks[index]);
}

double cla_axis_measure(const ClaAxis *axis, const ClaCanvas *canvas)
{
    double widest = 0;

    for (guint i = 0; i < axis->count; i++) {
        g_autofree char *label = cla_axis_label(axis, i);

        widest = MAX(widest, cla_canvas_text_width(canvas, label));
    }
    return widest;
}

void cla_axis_draw(const ClaAxis *axis, const ClaCanvas *canvas, cairo_rectangle_t area)
{
    for (guint i = 0; i < axis->count; i++) {
        g_autofree char *label = cla_axis_label(axis, i);
        double y = area.y + area.height * (1 - cla_axis_place(axis, axis->ticks[i]));

        cla_canvas_rule(canvas, area.x, y, area.width, 1);
        cla_canvas_text(canvas, label, area.x - GAP, y, 1, area.x);
    }
}
