#include "present/chart/canvas.h"

#include <math.h>
#include <string.h>

#define MARKER_RADIUS 4.5

/* Where an SDK's second run looks for a colour: past green, which would read as a gain. */
#define FIRST_SPARE 3

/* For light and for dark. The first seven are Okabe and Ito's colours for colour-blind readers, and
 * the rest Paul Tol's, each adjusted for contrast. */
static const guint32 palette[][2] = {
    {0x0072B2, 0x4BA3E3}, {0xE69F00, 0xF0B030}, {0x009E73, 0x2CC497}, {0xCC79A7, 0xE094BE},
    {0x56B4E9, 0xA3DBFA}, {0xD55E00, 0xF27F38}, {0xA89C00, 0xF0E442}, {0x332288, 0x9A8CF0},
    {0x882255, 0xD9628F}, {0x117733, 0x7FBF6A}, {0x44AA99, 0x7FD9CB}, {0x777777, 0xBBBBBB},
};

/* Polygons that point nowhere, so that none is taken for a rise or a fall. Their number shares no
 * factor with the palette's. */
static const struct {
    int corners;
    double turn;
    double scales[2]; /* of the even corners, and of the odd ones */
} markers[] = {{24, 0, {0.95, 0.95}},
               {4, 0.125, {1.15, 1.15}},
               {8, 0, {1.45, 0.6}},
               {12, 0.25, {1.3, 0.7}},
               {4, 0, {1.2, 1.2}}};

/* The usual SDKs have colours of their own: on a CPU, and on a card. */
static const struct {
    const char *sdk;
    int places[2];
} usual_places[] = {
    {"pocl", {0, 10}},  {"pocl-current", {3, 7}}, {"rusticl", {1, 3}},
    {"intel", {2, 4}},  {"intel64", {2, 4}},      {"intel-ocl-cpu", {2, 4}},
    {"nvidia", {9, 9}}, {"amdocl64", {5, 5}},     {"mesa", {8, 8}},
};

/* -1 if it has none. */
static int find_usual_place(const ClaContext *context)
{
    /* In an overlay, its run's number follows. */
    g_autofree char *sdk = g_strndup(context->sdk, strcspn(context->sdk, " "));

    for (guint i = 0; i < G_N_ELEMENTS(usual_places); i++)
        if (g_str_equal(sdk, usual_places[i].sdk))
            return usual_places[i].places[cla_context_is_card(context)];
    return -1;
}

/* The first colour from @wanted on that is not among the bits of @taken. */
static guint find_free(guint taken, guint wanted)
{
    while (taken >> wanted % G_N_ELEMENTS(palette) & 1)
        wanted++;
    return wanted % G_N_ELEMENTS(palette);
}

/* It follows from the context's id, so it is the same in every run. Only where two would get one
 * colour does the later move on. Once all are taken they come again, with other markers. */
static guint place_of(const ClaCanvas *canvas, const ClaContext *context)
{
    const GPtrArray *contexts = canvas->system->contexts;
    const ClaContext *owners[G_N_ELEMENTS(palette)] = {NULL};
    guint taken = 0;
    guint lap = 0;

    for (guint i = 0; i < contexts->len; i++) {
        int usual = find_usual_place(contexts->pdata[i]);

        if (usual < 0 || owners[usual])
            continue;
        if (contexts->pdata[i] == context)
            return usual;
        owners[usual] = contexts->pdata[i];
        taken |= 1U << usual;
    }
    for (guint i = 0; i < contexts->len; i++) {
        const ClaContext *other = contexts->pdata[i];
        int usual = find_usual_place(other);

        if (usual >= 0 && owners[usual] == other)
            continue;
        if (taken == (1U << G_N_ELEMENTS(palette)) - 1) {
            taken = 0;
            lap++;
        }

        guint colour = find_free(taken, usual >= 0 ? FIRST_SPARE
                                                   : g_str_hash(other->id) % G_N_ELEMENTS(palette));
        if (other == context)
            return colour + lap * G_N_ELEMENTS(palette);
        taken |= 1U << colour;
    }
    return 0;
}

static void use(const ClaCanvas *canvas, guint32 colour, double opacity)
{
    cairo_set_source_rgba(canvas->cr, (colour >> 16) / 255.0, (colour >> 8 & 0xFF) / 255.0,
                          (colour & 0xFF) / 255.0, opacity);
}

/* For light and for dark. */
static const struct {
    guint32 colours[2];
    double opacity;
} inks[] = {
    [CLA_INK_TEXT] = {{0x000000, 0xFFFFFF}, 0.85}, [CLA_INK_DIM] = {{0x000000, 0xFFFFFF}, 0.6},
    [CLA_INK_GRID] = {{0x000000, 0xFFFFFF}, 0.12}, [CLA_INK_ALARM] = {{0xC01C28, 0xFF7B63}, 1},
    [CLA_INK_WARNING] = {{0xB57A00, 0xF8E45C}, 1}, [CLA_INK_GOOD] = {{0x1A7F4B, 0x78E9AB}, 1},
    [CLA_INK_ACCENT] = {{0x1A66C4, 0x8CBAF2}, 1},
};

void cla_canvas_use_tint(const ClaCanvas *canvas, ClaInk ink, double opacity)
{
    use(canvas, inks[ink].colours[!!canvas->dark], opacity);
}

void cla_canvas_use_ink(const ClaCanvas *canvas, ClaInk ink)
{
    cla_canvas_use_tint(canvas, ink, inks[ink].opacity);
}

void cla_canvas_use_colour(const ClaCanvas *canvas, const ClaContext *context, double opacity)
{
    use(canvas, palette[place_of(canvas, context) % G_N_ELEMENTS(palette)][!!canvas->dark],
        opacity);
}

void cla_canvas_marker(const ClaCanvas *canvas, const ClaContext *context, double x, double y,
                       gboolean filled)
{
    guint shape = place_of(canvas, context) % G_N_ELEMENTS(markers);
    cairo_t *cr = canvas->cr;

    cairo_new_path(cr);
    for (int corner = 0; corner < markers[shape].corners; corner++) {
        double angle = 2 * G_PI * (markers[shape].turn + (double) corner / markers[shape].corners);
        double radius = MARKER_RADIUS * markers[shape].scales[corner % 2];

        cairo_line_to(cr, x + radius * cos(angle), y + radius * sin(angle));
    }
    cairo_close_path(cr);
    if (!filled) {
        cairo_save(cr);
        use(canvas, canvas->dark ? 0x1E1E1E : 0xFFFFFF, 1);
        cairo_fill_preserve(cr);
        cairo_restore(cr);
        cairo_set_line_width(cr, 1.5);
    }
    (filled ? cairo_fill : cairo_stroke)(cr);
}

void cla_canvas_cross(const ClaCanvas *canvas, double x, double y)
{
    for (int side = -1; side <= 1; side += 2) {
        cairo_move_to(canvas->cr, x - MARKER_RADIUS, y - side * MARKER_RADIUS);
        cairo_line_to(canvas->cr, x + MARKER_RADIUS, y + side * MARKER_RADIUS);
    }
    cairo_set_line_width(canvas->cr, 2.2);
    cairo_stroke(canvas->cr);
}

static PangoLayout *lay_out(const ClaCanvas *canvas, const char *text)
{
    PangoLayout *layout = pango_cairo_create_layout(canvas->cr);

    pango_layout_set_font_description(layout, canvas->font);
    pango_layout_set_auto_dir(layout, FALSE);
    pango_layout_set_text(layout, text, -1);
    return layout;
}

double cla_canvas_text_width(const ClaCanvas *canvas, const char *text)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, text);
    int width = 0;

    pango_layout_get_pixel_size(layout, &width, NULL);
    return width;
}

double cla_canvas_line_height(const ClaCanvas *canvas)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, "0");
    int height = 0;

    pango_layout_get_pixel_size(layout, NULL, &height);
    return height;
}

double cla_canvas_text(const ClaCanvas *canvas, const char *text, double x, double y, double align,
                       double room)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, text);
    int width = 0;
    int height = 0;

    /* Names that are alike differ at their ends. */
    pango_layout_set_ellipsize(layout, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_width(layout, pango_units_from_double(MAX(room, 1)));
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(canvas->cr, round(x - align * width), round(y - height / 2.0));
    pango_cairo_show_layout(canvas->cr, layout);
    cairo_new_path(canvas->cr);
    return width;
}

double cla_canvas_paragraph(const ClaCanvas *canvas, const char *text)
{
    g_autoptr(PangoLayout) layout = lay_out(canvas, text);
    int height = 0;

    pango_layout_set_wrap(layout, PANGO_WRAP_WORD_CHAR);
    pango_layout_set_width(layout, pango_units_from_double(canvas->width));
    pango_layout_get_pixel_size(layout, NULL, &height);
    cairo_move_to(canvas->cr, 0, 0);
    pango_cairo_show_layout(canvas->cr, layout);
    cairo_new_path(canvas->cr);
    return *text ? height : 0;
}

void cla_canvas_rule(const ClaCanvas *canvas, double x, double y, double width, double height)
{
    cla_canvas_use_ink(canvas, CLA_INK_GRID);
    cairo_rectangle(canvas->cr, floor(x), floor(y), width, height);
    cairo_fill(canvas->cr);
    cla_canvas_use_ink(canvas, CLA_INK_DIM);
}
