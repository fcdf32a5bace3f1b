#include "present/chart/table-drawing.h"

#define GAP 14
#define BAR_MARGIN 3
#define PITCH_LINES 1.6

static void draw_entry(ClaCanvas canvas, const PangoFontDescription *bold,
                       const ClaTableEntry *entry, gboolean heading, cairo_rectangle_t room)
{
    ClaInk ink = heading || (entry->style & CLA_STYLE_DIM) ? CLA_INK_DIM : CLA_INK_TEXT;

    if (entry->share > 0) {
        cla_canvas_use_tint(&canvas, CLA_INK_ACCENT, 0.3);
        cairo_rectangle(canvas.cr, room.x - BAR_MARGIN, room.y + BAR_MARGIN,
                        MAX(entry->share * room.width, 1), room.height - 1.5 * BAR_MARGIN);
        cairo_fill(canvas.cr);
    }
    if (heading || (entry->style & CLA_STYLE_STRONG))
        canvas.font = bold;
    cla_canvas_use_ink(&canvas, entry->style & CLA_STYLE_ALARM ? CLA_INK_ALARM : ink);
    cla_canvas_text(&canvas, entry->text, room.x, room.y + room.height / 2, 0, room.width);
}

double cla_table_draw(const ClaCanvas *canvas, const ClaTable *table)
{
    g_autoptr(PangoFontDescription) bold = pango_font_description_copy(canvas->font);
    g_autofree double *widths = g_new0(double, table->columns);
    ClaCanvas widest = *canvas;
    guint lines = cla_table_count_lines(table);
    double pitch = (int) (PITCH_LINES * cla_canvas_line_height(canvas));
    double total = 0;

    pango_font_description_set_weight(bold, PANGO_WEIGHT_BOLD);
    widest.font = bold;
    for (guint column = 0; column < table->columns; column++) {
        for (guint line = 0; line < lines; line++)
            widths[column] =
                MAX(widths[column],
                    cla_canvas_text_width(&widest, cla_table_get(table, line, column)->text) + GAP);
        total += widths[column];
    }
    for (guint line = 0; line < lines; line++) {
        cairo_rectangle_t room = {0, line * pitch, 0, pitch};

        for (guint column = 0; column < table->columns; column++) {
            room.width = widths[column] * canvas->width / total - GAP / 2.0;
            draw_entry(*canvas, bold, cla_table_get(table, line, column), line == 0, room);
            room.x += room.width + GAP / 2.0;
        }
        cla_canvas_rule(canvas, 0, room.y + pitch, canvas->width, 1);
    }
    return lines * pitch + 1;
}
