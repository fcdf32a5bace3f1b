#include "present/chart/bars.h"

#include "present/text/caption.h"

#define GAP 8
#define MARKER_WIDTH 16
#define NAME_SHARE 0.42
#define MAX_PITCH_LINES 2.4

typedef struct {
    double names;  /* the width of their column */
    double shares; /* likewise */
    double bars;   /* the length of the longest */
    double fastest;
    double pitch;
} Layout;

guint cla_bars_count(const ClaResultGroup *group)
{
    guint count = group->headlines->len > 1 ? group->headlines->len : 0;

    for (guint i = 0; i < group->headlines->len; i++)
        count += ((ClaRanking *) group->headlines->pdata[i])->rows->len;
    return count;
}

/* A figure from another size gets no bar, which would invite a comparison. */
static gboolean has_bar(const ClaRanking *ranking, const ClaRow *row)
{
    return cla_row_is_timed(row) && row->attempt->size == ranking->size;
}

/* A longer bar is always better, for a duration too. */
static double speed_of(const ClaRow *row)
{
    return row->benchmark->per_second > 0 ? 1 / row->value : row->value;
}

static char *caption_with_unit(const ClaRanking *ranking, const ClaRow *row)
{
    return has_bar(ranking, row) ? cla_caption_quantity(row->value, row->benchmark->unit)
                                 : cla_caption_figure(ranking, row);
}

static Layout measure(const ClaCanvas *canvas, const ClaResultGroup *group)
{
    Layout layout = {.pitch = MIN(canvas->height / cla_bars_count(group),
                                  MAX_PITCH_LINES * cla_canvas_line_height(canvas))};
    double captions = 0;

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *ranking = group->headlines->pdata[i];

        for (guint j = 0; j < ranking->rows->len; j++) {
            const ClaRow *row = ranking->rows->pdata[j];
            g_autofree char *figure = caption_with_unit(ranking, row);
            g_autofree char *share = cla_caption_share(row);

            layout.names = MAX(layout.names, cla_canvas_text_width(canvas, row->context->label));
            if (*share)
                layout.shares = MAX(layout.shares, cla_canvas_text_width(canvas, share) + GAP);
            if (has_bar(ranking, row)) {
                captions = MAX(captions, cla_canvas_text_width(canvas, figure));
                layout.fastest = MAX(layout.fastest, speed_of(row));
            }
        }
    }
    layout.names = MIN(layout.names, NAME_SHARE * canvas->width);
    layout.bars =
        MAX(canvas->width - MARKER_WIDTH - layout.names - captions - layout.shares - 2 * GAP, 0);
    return layout;
}

static void draw_row(const ClaCanvas *canvas, const Layout *layout, const ClaRanking *ranking,
                     const ClaRow *row, double y)
{
    g_autofree char *caption = caption_with_unit(ranking, row);
    g_autofree char *share = cla_caption_share(row);
    double x = MARKER_WIDTH + layout->names + GAP;
    ClaInk ink = CLA_INK_DIM;

    cla_canvas_use_ink(canvas, CLA_INK_TEXT);
    cla_canvas_text(canvas, row->context->label, MARKER_WIDTH, y, 0, layout->names);
    cla_canvas_use_colour(canvas, row->context, 1);
    cla_canvas_marker(canvas, row->context, 6, y, TRUE);
    if (has_bar(ranking, row)) {
        double length = MAX(layout->bars * speed_of(row) / layout->fastest, 1);

        cairo_rectangle(canvas->cr, x, y - 0.3 * layout->pitch, length, 0.6 * layout->pitch);
        cairo_fill(canvas->cr);
        x += length + GAP / 2.0;
        ink = CLA_INK_TEXT;
    } else if (cla_status_is_misbehaviour(row->status)) {
        ink = CLA_INK_ALARM;
        cla_canvas_use_ink(canvas, ink);
        cla_canvas_cross(canvas, x + 5, y);
        x += MARKER_WIDTH;
    }
    cla_canvas_use_ink(canvas, ink);
    cla_canvas_text(canvas, caption, x, y, 0, canvas->width - x - (*share ? layout->shares : 0));
    cla_canvas_use_ink(canvas, CLA_INK_DIM);
    cla_canvas_text(canvas, share, canvas->width, y, 1, layout->shares);
}

GArray *cla_bars_draw(const ClaCanvas *canvas, const ClaResultGroup *group)
{
    GArray *hits = cla_hit_areas_new();
    Layout layout = measure(canvas, group);
    double y = layout.pitch / 2;

    for (guint i = 0; i < group->headlines->len; i++) {
        const ClaRanking *ranking = group->headlines->pdata[i];

        if (group->headlines->len > 1) {
            cla_canvas_use_ink(canvas, CLA_INK_DIM);
            cla_canvas_text(canvas, ((ClaRow *) ranking->rows->pdata[0])->context->hardware_name, 0,
                            y, 0, canvas->width);
            y += layout.pitch;
        }
        for (guint j = 0; j < ranking->rows->len; j++) {
            const ClaRow *row = ranking->rows->pdata[j];
            ClaHitArea hit = {
                {0, y - layout.pitch / 2, canvas->width, layout.pitch}, row->context, .row = row};

            draw_row(canvas, &layout, ranking, row, y);
            g_array_append_val(hits, hit);
            y += layout.pitch;
        }
    }
    return hits;
}
