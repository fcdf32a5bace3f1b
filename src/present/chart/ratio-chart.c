#include "present/chart/ratio-chart.h"

#include "base/text.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>
#include <math.h>

#define GAP 8
#define MARKER_WIDTH 16
#define NAME_SHARE 0.42
#define CAPTION_SHARE 0.3
#define MAX_CHANGES 48

/* Below this width, a ratio's interval is only drawn. */
#define NARROW_WIDTH 560

/* The scale reaches from the inverse of one of these to itself. */
static const double reaches[] = {1.25, 2, 4, 10, 100};

typedef struct {
    char *name;
    char *caption;
    const ClaContext *context; /* NULL for a failure in discovery */
    const ClaRow *row;         /* NULL for an overall figure */
    ClaChangeKind kind;
    ClaRatio ratio;
} Line;

typedef struct {
    const ClaCanvas *canvas;
    double pitch;
    double left;
    double right;
    double reach;
} Plot;

/* They come first. */
static guint count_changes(const ClaComparison *comparison, gboolean whole)
{
    guint count = 0;

    for (ClaChangeKind kind = 0; kind < (whole ? CLA_CHANGE_SAME : CLA_CHANGE_CLOSE); kind++)
        count += comparison->counts[kind];
    return count;
}

guint cla_ratio_chart_count(const ClaComparison *comparison, gboolean whole)
{
    return 1 + comparison->overalls->len + MIN(count_changes(comparison, whole), MAX_CHANGES + 1);
}

static void clear_line(gpointer line)
{
    g_free(((Line *) line)->name);
    g_free(((Line *) line)->caption);
}

static void add_line(GArray *lines, const ClaSystem *system, const char *subject, Line line)
{
    g_autofree char *name = line.context ? cla_system_name_context(system, line.context)
                                         : g_strdup(cla_row_label(line.row));

    line.name = g_strjoin(" · ", subject, system->contexts->len > 1 ? name : NULL, NULL);
    g_array_append_val(lines, line);
}

static GArray *list_lines(const ClaComparison *comparison, guint changes, gboolean narrow)
{
    const ClaSystem *system = comparison->run->system;
    GArray *lines = g_array_new(FALSE, FALSE, sizeof(Line));

    g_array_set_clear_func(lines, clear_line);
    for (guint i = 0; i < comparison->overalls->len; i++) {
        const ClaOverall *overall = &g_array_index(comparison->overalls, ClaOverall, i);

        add_line(
            lines, system, _("Overall"),
            (Line){.context = overall->context, .kind = overall->kind, .ratio = overall->ratio});
    }
    for (guint i = 0; i < changes; i++) {
        const ClaChange *change = &g_array_index(comparison->changes, ClaChange, i);
        const ClaRow *row = cla_change_row(change);
        g_autofree char *job = cla_row_describe(row);

        add_line(lines, system, job,
                 (Line){NULL, cla_change_describe(change), change->after ? row->context : NULL, row,
                        change->kind, change->ratio});
    }
    for (Line *line = (Line *) lines->data; line < (Line *) lines->data + lines->len; line++)
        if (line->ratio.value > 0)
            cla_text_take(&line->caption, narrow ? cla_ratio_format(line->ratio.value)
                                                 : cla_ratio_describe(line->ratio));
    return lines;
}

static double x_of(const Plot *plot, double ratio)
{
    double place = CLAMP(log(ratio) / log(plot->reach), -1, 1);

    return plot->left + (plot->right - plot->left) * (place + 1) / 2;
}

static Plot lay_out(const ClaCanvas *canvas, const GArray *lines, double pitch)
{
    double names = 0;
    double captions = 0;
    double farthest = 1;
    guint reach = 0;

    for (const Line *line = (Line *) lines->data; line < (Line *) lines->data + lines->len;
         line++) {
        names = MAX(names, cla_canvas_text_width(canvas, line->name));
        captions = MAX(captions, cla_canvas_text_width(canvas, line->caption));
        if (line->ratio.value > 0)
            farthest = fmax(farthest, fmax(line->ratio.high, 1 / line->ratio.low));
    }
    while (reach + 1 < G_N_ELEMENTS(reaches) && reaches[reach] < farthest)
        reach++;
    return (Plot){canvas, pitch, MARKER_WIDTH + MIN(names, NAME_SHARE * canvas->width) + 2 * GAP,
                  canvas->width - MIN(captions, CAPTION_SHARE * canvas->width) - 2 * GAP,
                  reaches[reach]};
}

static void draw_scale(const Plot *plot, double height)
{
    for (int side = -1; side <= 1; side++) {
        double ratio = pow(plot->reach, side);
        g_autofree char *label = g_strdup_printf("%g×", ratio);

        cla_canvas_rule(plot->canvas, x_of(plot, ratio), plot->pitch, 1, height);
        cla_canvas_text(plot->canvas, label, x_of(plot, ratio), plot->pitch / 2, 0.5, plot->right);
    }
}

static void use_ink_of_change(const ClaCanvas *canvas, ClaChangeKind kind)
{
    if (kind == CLA_CHANGE_CLOSE)
        cla_canvas_use_tint(canvas, CLA_INK_TEXT, 0.25);
    else
        cla_canvas_use_tint(canvas, kind == CLA_CHANGE_SLOWER ? CLA_INK_ALARM : CLA_INK_GOOD, 0.8);
}

static void draw_line(const Plot *plot, const Line *line, double y)
{
    const ClaCanvas *canvas = plot->canvas;
    const ClaRatio *ratio = &line->ratio;
    ClaInk ink = line->kind < CLA_CHANGE_CLOSE ? CLA_INK_TEXT : CLA_INK_DIM;

    if (line->context) {
        cla_canvas_use_colour(canvas, line->context, 1);
        cla_canvas_marker(canvas, line->context, 6, y, TRUE);
    }
    if (ratio->value > 0) {
        use_ink_of_change(canvas, line->kind);
        cairo_rectangle(canvas->cr, x_of(plot, 1), y - 0.25 * plot->pitch,
                        x_of(plot, ratio->value) - x_of(plot, 1), 0.5 * plot->pitch);
        cairo_fill(canvas->cr);
    }
    cla_canvas_use_ink(canvas, CLA_INK_TEXT);
    cla_canvas_text(canvas, line->name, MARKER_WIDTH, y, 0, plot->left - MARKER_WIDTH - GAP);
    if (ratio->value > 0) {
        cairo_rectangle(canvas->cr, x_of(plot, ratio->low), y - 0.75,
                        x_of(plot, ratio->high) - x_of(plot, ratio->low), 1.5);
        cairo_fill(canvas->cr);
    }
    cla_canvas_use_ink(canvas, line->kind <= CLA_CHANGE_SLOWER ? CLA_INK_ALARM : ink);
    cla_canvas_text(canvas, line->caption, plot->right + GAP, y, 0,
                    canvas->width - plot->right - GAP);
    if (line->kind == CLA_CHANGE_BROKEN)
        cla_canvas_cross(canvas, plot->left, y);
}

GArray *cla_ratio_chart_draw(const ClaCanvas *canvas, const ClaComparison *comparison,
                             gboolean whole)
{
    guint changes = count_changes(comparison, whole);
    g_autoptr(GArray) lines =
        list_lines(comparison, MIN(changes, MAX_CHANGES), canvas->width < NARROW_WIDTH);
    double pitch = canvas->height / cla_ratio_chart_count(comparison, whole);
    Plot plot = lay_out(canvas, lines, pitch);
    GArray *hits = cla_hit_areas_new();

    if (lines->len > 0)
        draw_scale(&plot, pitch * lines->len);
    for (guint i = 0; i < lines->len; i++) {
        const Line *line = &g_array_index(lines, Line, i);
        ClaHitArea hit = {
            {0, (i + 1) * pitch, canvas->width, pitch}, line->context, .row = line->row};

        draw_line(&plot, line, (i + 1.5) * pitch);
        if (line->row && line->context)
            g_array_append_val(hits, hit);
    }
    if (changes > MAX_CHANGES) {
        g_autofree char *rest = g_strdup_printf(
            ngettext("The table has %u more.", "The table has %u more.", changes - MAX_CHANGES),
            changes - MAX_CHANGES);

        cla_canvas_use_ink(canvas, CLA_INK_DIM);
        cla_canvas_text(canvas, rest, MARKER_WIDTH, canvas->height - pitch / 2, 0, canvas->width);
    }
    return hits;
}
