#include "present/chart/card-drawing.h"

#include <math.h>
#include <string.h>

#define GAP 10
#define PADDING 12
#define CORNER 10
#define MOST_ACROSS 4
#define MARKER_WIDTH 16

/* These are in lines of text. */
#define TILE_WIDTH 10
#define LEAST_PAIR_WIDTH 15
#define CHIEF_HEIGHT 5.5
#define TILE_HEIGHT 3.6
#define NAME_WIDTH 11.5
#define LEAST_BAR_WIDTH 8.5
#define HEADING_HEIGHT 1.7
#define BAR_PITCH 2.15
#define STACKED_PITCH 1.7

/* Sizes of text. */
#define SMALL 0.85
#define LARGE 1.45
#define HUGE_FIGURE 2.1
#define MOST_SHRUNK 0.78
#define SLACK 0.94

typedef struct {
    const ClaCanvas *canvas;
    const ClaCard *card;
    double line; /* the height of text */
} Pen;

typedef struct {
    double scale;
    gboolean bold;
    ClaInk ink;
} Type;

/* Rows of equal tiles, of which the last may have fewer and wider ones. */
static void place_tiles(GArray *places, const GPtrArray *lines, double width, double line_height,
                        double height)
{
    int least = width < LEAST_PAIR_WIDTH * line_height ? 1 : 2;
    guint fit = CLAMP((int) ((width + GAP) / (TILE_WIDTH * line_height + GAP)), least, MOST_ACROSS);
    guint next = 0;

    for (guint rows = (lines->len + fit - 1) / fit; rows > 0; rows--) {
        guint across = (lines->len - next + rows - 1) / rows;
        double pitch = (width + GAP) / across;
        double y = places->len ? cla_card_places_height(places) + GAP : 0;

        for (guint i = 0; i < across; i++) {
            double x = round(i * pitch);
            ClaCardPlace place = {lines->pdata[next++],
                                  {x, y, round((i + 1) * pitch) - GAP - x,
                                   round(height * line_height) + 2 * PADDING}};

            g_array_append_val(places, place);
        }
    }
}

static void lay_out_tiles(GArray *places, const ClaCard *card, double width, double line_height)
{
    g_autoptr(GPtrArray) chief = g_ptr_array_new();
    g_autoptr(GPtrArray) others = g_ptr_array_new();

    for (guint i = 0; i < card->lines->len; i++) {
        const ClaCardLine *line = cla_card_line(card, i);

        if (line->chief || card->contexts->len == 1)
            g_ptr_array_add(line->chief ? chief : others, (gpointer) line);
    }
    place_tiles(places, chief, width, line_height, CHIEF_HEIGHT);
    place_tiles(places, others, width, line_height, TILE_HEIGHT);
}

/* Whether each line's bars stand one below the other, for want of room. */
static gboolean is_stacked(const ClaCard *card, double width, double line_height)
{
    return width < (NAME_WIDTH + LEAST_BAR_WIDTH * card->contexts->len) * line_height;
}

static void lay_out_bars(GArray *places, const ClaCard *card, double width, double line_height)
{
    gboolean stacked = is_stacked(card, width, line_height);
    double top = stacked ? 0 : round(HEADING_HEIGHT * line_height);
    double pitch = round(line_height *
                         (stacked ? BAR_PITCH + STACKED_PITCH * card->contexts->len : BAR_PITCH));

    for (guint i = 0; card->contexts->len > 1 && i < card->lines->len; i++)
        g_array_append_vals(
            places, &(ClaCardPlace){cla_card_line(card, i), {0, top + i * pitch, width, pitch}}, 1);
}

GArray *cla_card_lay_out(const ClaCard *card, ClaCardPart part, double width, double line_height)
{
    g_return_val_if_fail(card != NULL, NULL);

    GArray *places = g_array_new(FALSE, FALSE, sizeof(ClaCardPlace));

    (part == CLA_CARD_TILES ? lay_out_tiles : lay_out_bars)(places, card, width, line_height);
    return places;
}

double cla_card_places_height(const GArray *places)
{
    const ClaCardPlace *last =
        places->len ? &g_array_index(places, ClaCardPlace, places->len - 1) : NULL;

    return last ? last->area.y + last->area.height : 0;
}

static void scale_font(PangoFontDescription *font, double scale)
{
    double size = scale * pango_font_description_get_size(font);

    if (pango_font_description_get_size_is_absolute(font))
        pango_font_description_set_absolute_size(font, size);
    else
        pango_font_description_set_size(font, (int) size);
}

/* As cla_canvas_text(), but it shrinks a little before it is shortened. */
static double write_text(const Pen *pen, Type type, const char *text, double x, double y,
                         double align, double room)
{
    g_autoptr(PangoFontDescription) font = pango_font_description_copy(pen->canvas->font);
    ClaCanvas canvas = *pen->canvas;

    if (!*text || room < pen->line)
        return 0;
    scale_font(font, type.scale);
    pango_font_description_set_weight(font, type.bold ? PANGO_WEIGHT_BOLD : PANGO_WEIGHT_NORMAL);
    canvas.font = font;

    double width = cla_canvas_text_width(&canvas, text);
    if (width > room)
        scale_font(font, fmax(SLACK * room / width, MOST_SHRUNK));
    cla_canvas_use_ink(&canvas, type.ink);
    return cla_canvas_text(&canvas, text, x, y, align, room);
}

static void fill_rounded(cairo_t *cr, cairo_rectangle_t area, double corner)
{
    double radius = fmin(corner, fmin(area.width, area.height) / 2);

    cairo_new_path(cr);
    for (int i = 0; i < 4; i++)
        cairo_arc(cr, area.x + (i == 0 || i == 3 ? area.width - radius : radius),
                  area.y + (i < 2 ? area.height - radius : radius), radius, i * G_PI_2,
                  (i + 1) * G_PI_2);
    cairo_fill(cr);
}

/* Fills @share of the @track in the current source. */
static void draw_gauge(const Pen *pen, cairo_rectangle_t track, double share)
{
    cairo_t *cr = pen->canvas->cr;

    cairo_save(cr);
    cla_canvas_use_tint(pen->canvas, CLA_INK_TEXT, 0.1);
    fill_rounded(cr, track, CORNER);
    cairo_restore(cr);
    track.width = fmax(track.width * fmin(share, 1), 2);
    fill_rounded(cr, track, CORNER);
}

static ClaInk find_ink(const ClaCardEntry *entry)
{
    if (entry->style & CLA_STYLE_ALARM)
        return CLA_INK_ALARM;
    return entry->style & CLA_STYLE_DIM ? CLA_INK_DIM : CLA_INK_TEXT;
}

/* Large digits, and a smaller unit on the same baseline. */
static void draw_figure(const Pen *pen, const ClaCardEntry *entry, double scale,
                        cairo_rectangle_t room)
{
    const char *unit = cla_row_is_timed(entry->row) ? strchr(entry->text, ' ') : NULL;
    g_autofree char *digits =
        unit ? g_strndup(entry->text, unit - entry->text) : g_strdup(entry->text);
    Type type = {unit ? scale : 1, TRUE, find_ink(entry)};
    double width = write_text(pen, type, digits, room.x, room.y, 0, room.width);

    write_text(pen, (Type){1, FALSE, type.ink}, unit ? unit : "", room.x + width,
               room.y + 0.29 * (scale - 1) * pen->line, 0, room.width - width);
}

static char *join(const char *first, const char *second)
{
    return g_strconcat(first, *first && *second ? " · " : "", second, NULL);
}

static void draw_yardstick(const Pen *pen, const ClaCardLine *line, ClaInk ink,
                           cairo_rectangle_t room)
{
    g_autofree char *whole = cla_card_describe_share(pen->card, line);
    g_autofree char *brief = cla_card_describe_share(NULL, line);
    gboolean fits = SMALL * cla_canvas_text_width(pen->canvas, whole) < room.width;

    cla_canvas_use_ink(pen->canvas, ink);
    draw_gauge(pen, (cairo_rectangle_t){room.x, round(room.y), room.width, 8}, line->share);
    write_text(pen, (Type){SMALL, FALSE, CLA_INK_TEXT}, fits ? whole : brief, room.x,
               room.y + 1.2 * pen->line, 0, room.width);
}

static void draw_tile(const Pen *pen, const ClaCardPlace *place)
{
    static const ClaInk inks[] = {[CLA_HEALTH_UNKNOWN] = CLA_INK_ACCENT,
                                  [CLA_HEALTH_GOOD] = CLA_INK_GOOD,
                                  [CLA_HEALTH_LOW] = CLA_INK_ALARM};
    const ClaCardLine *line = place->line;
    const ClaCardEntry *entry = cla_card_entry(line, line->best);
    ClaInk ink = entry->style & CLA_STYLE_ALARM ? CLA_INK_ALARM : inks[line->verdict];
    gboolean plain = !line->chief && ink == CLA_INK_ACCENT;
    double x = place->area.x + PADDING;
    double y = place->area.y + PADDING;
    double width = place->area.width - 2 * PADDING;
    double bottom = place->area.y + place->area.height - PADDING;
    g_autofree char *small =
        join(entry->remark,
             pen->card->contexts->len > 1 ? pen->card->headings[line->best] : line->source);

    cla_canvas_use_tint(pen->canvas, plain ? CLA_INK_TEXT : ink, plain ? 0.045 : 0.1);
    fill_rounded(pen->canvas->cr, place->area, CORNER);
    write_text(pen, (Type){0.95, line->chief, plain ? CLA_INK_TEXT : ink}, line->name, x,
               y + 0.4 * pen->line, 0, width);
    draw_figure(pen, entry, line->chief ? HUGE_FIGURE : LARGE,
                (cairo_rectangle_t){x, y + (line->chief ? 1.9 : 1.8) * pen->line, width, 0});
    if (line->chief && line->yardstick)
        draw_yardstick(pen, line, ink, (cairo_rectangle_t){x, y + 3.1 * pen->line, width, 0});
    write_text(pen, (Type){SMALL, FALSE, CLA_INK_DIM}, small, x, bottom - 0.3 * pen->line, 0,
               width);
}

static void draw_heading(const Pen *pen, guint index, gboolean bold, cairo_rectangle_t room)
{
    const ClaContext *context = pen->card->contexts->pdata[index];

    cla_canvas_use_colour(pen->canvas, context, 1);
    cla_canvas_marker(pen->canvas, context, room.x + 5, room.y, TRUE);
    write_text(pen, (Type){0.95, bold, CLA_INK_TEXT}, pen->card->headings[index],
               room.x + MARKER_WIDTH, room.y, 0, room.width - MARKER_WIDTH);
}

/* Its text is centred on the top of @room, with the bar below. Returns the width of that text. */
static double draw_bar(const Pen *pen, const ClaCardLine *line, guint index, double align,
                       cairo_rectangle_t room)
{
    const ClaCardEntry *entry = cla_card_entry(line, index);
    g_autofree char *text = join(entry->text, entry->remark);

    if (entry->speed > 0) {
        cla_canvas_use_colour(pen->canvas, pen->card->contexts->pdata[index], 1);
        draw_gauge(pen, (cairo_rectangle_t){room.x, round(room.y + 0.6 * pen->line), room.width, 6},
                   entry->speed);
    }
    return write_text(pen, (Type){0.95, entry->style & CLA_STYLE_STRONG, find_ink(entry)},
                      *text ? text : "–", room.x + align * room.width, room.y, align, room.width);
}

static void draw_stacked(const Pen *pen, const ClaCardPlace *place)
{
    const ClaCardLine *line = place->line;
    double width = place->area.width - GAP;
    double x = GAP / 2.0;
    double y = place->area.y + 1.1 * pen->line;
    double taken = write_text(pen, (Type){1, TRUE, CLA_INK_TEXT}, line->name, x, y, 0, width) + GAP;

    if (SMALL * cla_canvas_text_width(pen->canvas, line->source) < width - taken)
        write_text(pen, (Type){SMALL, FALSE, CLA_INK_DIM}, line->source, x + width, y, 1, width);
    for (guint i = 0; i < line->entries->len; i++) {
        cairo_rectangle_t room = {x, y + (1.3 + STACKED_PITCH * i) * pen->line, width, 0};

        room.width -= draw_bar(pen, line, i, 1, room) + GAP;
        draw_heading(pen, i, FALSE, room);
    }
}

static cairo_rectangle_t find_column(const Pen *pen, guint index, double y)
{
    double names = NAME_WIDTH * pen->line;
    double pitch = (pen->canvas->width - names + GAP) / pen->card->contexts->len;

    return (cairo_rectangle_t){round(names + index * pitch), y, round(pitch) - 1.5 * GAP, 0};
}

static void draw_side_by_side(const Pen *pen, const ClaCardPlace *place)
{
    const ClaCardLine *line = place->line;
    double room = NAME_WIDTH * pen->line - GAP;
    double y = place->area.y + 0.7 * pen->line;

    write_text(pen, (Type){1, !cla_card_entry(line, line->best)->row, CLA_INK_TEXT}, line->name,
               GAP / 2.0, *line->source ? y : y + 0.35 * pen->line, 0, room);
    write_text(pen, (Type){0.9 * SMALL, FALSE, CLA_INK_DIM}, line->source, GAP / 2.0,
               y + 0.88 * pen->line, 0, room);
    for (guint i = 0; i < line->entries->len; i++)
        draw_bar(pen, line, i, 0, find_column(pen, i, y + 0.1 * pen->line));
}

double cla_card_draw(const ClaCanvas *canvas, const ClaCard *card, ClaCardPart part,
                     double line_height)
{
    g_return_val_if_fail(canvas != NULL && card != NULL, 0);

    Pen pen = {canvas, card, line_height};
    g_autoptr(GArray) places = cla_card_lay_out(card, part, canvas->width, pen.line);
    gboolean columns = part == CLA_CARD_BARS && !is_stacked(card, canvas->width, pen.line);

    for (guint i = 0; columns && places->len > 0 && i < card->contexts->len; i++)
        draw_heading(&pen, i, TRUE, find_column(&pen, i, 0.8 * pen.line));
    for (guint i = 0; i < places->len; i++) {
        const ClaCardPlace *place = &g_array_index(places, ClaCardPlace, i);

        if (part == CLA_CARD_TILES) {
            draw_tile(&pen, place);
            continue;
        }
        cla_canvas_use_tint(canvas, CLA_INK_TEXT, 0.07);
        cairo_rectangle(canvas->cr, 0, place->area.y, canvas->width, 1);
        cairo_fill(canvas->cr);
        (columns ? draw_side_by_side : draw_stacked)(&pen, place);
    }
    return cla_card_places_height(places);
}
