#include "present/chart/legend.h"

#include "base/text.h"

#define MARKER_WIDTH 16
#define GAP 16

/* Names are shortened to keep to so many lines, until they would be too short to read. */
#define WANTED_LINES 3
#define MIN_COLUMN_WIDTH 110

double cla_legend_draw(const ClaCanvas *canvas, const GPtrArray *contexts, char *const *hidden,
                       GArray *hits)
{
    double line = cla_canvas_line_height(canvas) + 2;
    guint columns = MIN((contexts->len + WANTED_LINES - 1) / WANTED_LINES,
                        (guint) (canvas->width / MIN_COLUMN_WIDTH));
    double room = (canvas->width + GAP) / MAX(columns, 1) - GAP - MARKER_WIDTH - 1;
    double x = 0;
    double y = 0;

    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *context = contexts->pdata[i];
        g_autofree char *name = cla_system_name_context(canvas->system, context);
        double width = MARKER_WIDTH + MIN(cla_canvas_text_width(canvas, name), room);
        gboolean shown = !cla_text_listed(hidden, context->id);

        if (x > 0 && x + width > canvas->width) {
            x = 0;
            y += line;
        }
        cla_canvas_use_colour(canvas, context, shown ? 1 : 0.25);
        cla_canvas_marker(canvas, context, x + 6, y + line / 2, TRUE);
        cla_canvas_use_ink(canvas, shown ? CLA_INK_TEXT : CLA_INK_DIM);
        cla_canvas_text(canvas, name, x + MARKER_WIDTH, y + line / 2, 0, room);
        if (!shown) {
            cairo_rectangle(canvas->cr, x + MARKER_WIDTH, y + line / 2, width - MARKER_WIDTH, 1);
            cairo_fill(canvas->cr);
        }
        g_array_append_vals(hits, &(ClaHitArea){{x, y, width, line}, .context = context}, 1);
        x += width + GAP;
    }
    return y + line;
}
