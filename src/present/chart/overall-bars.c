#include "present/chart/overall-bars.h"

#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

#define GAP 8
#define MARKER_WIDTH 16
#define NAME_SHARE 0.4

/* An interval is cut off beyond this, since it would leave the bars no room. */
#define LONGEST 1.25

static void draw_bar(const ClaCanvas *canvas, const ClaScore *score, gboolean leads,
                     cairo_rectangle_t room)
{
    g_autofree char *digits = cla_text_figure(score->overall.value);
    g_autofree char *figure = g_strconcat(digits, "×", NULL);
    double caption = cla_canvas_text_width(canvas, figure);
    double unit = MAX(room.width - caption - GAP, 0) / LONGEST;
    double end = leads ? 1 : MIN(score->overall.high, LONGEST);

    cairo_rectangle(canvas->cr, room.x, room.y - 0.3 * room.height,
                    MAX(unit * score->overall.value, 1), 0.6 * room.height);
    cairo_fill(canvas->cr);
    cla_canvas_use_ink(canvas, CLA_INK_TEXT);
    if (!leads) {
        cairo_rectangle(canvas->cr, room.x + unit * score->overall.low, room.y - 0.75,
                        unit * (end - score->overall.low), 1.5);
        cairo_fill(canvas->cr);
    }
    cla_canvas_text(canvas, figure, room.x + unit * end + GAP, room.y, 0, caption + GAP);
}

void cla_overall_bars_draw(const ClaCanvas *canvas, const ClaOverview *overview)
{
    double pitch = canvas->height / overview->scores->len;
    double names = 0;

    for (guint i = 0; i < overview->scores->len; i++) {
        g_autofree char *name =
            cla_caption_in_overview(overview, cla_overview_score(overview, i)->context);

        names = MAX(names, cla_canvas_text_width(canvas, name));
    }
    names = MIN(names, NAME_SHARE * canvas->width);
    for (guint i = 0; i < overview->scores->len; i++) {
        const ClaScore *score = cla_overview_score(overview, i);
        g_autofree char *name = cla_caption_in_overview(overview, score->context);
        double x = MARKER_WIDTH + names + GAP;
        cairo_rectangle_t room = {x, (i + 0.5) * pitch, canvas->width - x, pitch};

        cla_canvas_use_ink(canvas, CLA_INK_TEXT);
        cla_canvas_text(canvas, name, MARKER_WIDTH, room.y, 0, names);
        cla_canvas_use_colour(canvas, score->context, 1);
        cla_canvas_marker(canvas, score->context, 6, room.y, TRUE);
        if (score->scored) {
            draw_bar(canvas, score, score == overview->leader, room);
            continue;
        }
        cla_canvas_use_ink(canvas, score->failed ? CLA_INK_ALARM : CLA_INK_DIM);
        cla_canvas_text(canvas, score->failed ? _("misbehaved") : _("no figure"), x, room.y, 0,
                        room.width);
    }
}
