#include "present/chart/function-map.h"

#include "base/text.h"
#include "present/chart/legend.h"

#include <glib/gi18n.h>

#define GAP 4.0
#define PADDING 7.0
#define MARK_PITCH 13.0
#define CORNER 5.0

typedef struct {
    const ClaCanvas *canvas;
    GPtrArray *contexts; /* that are shown */
    GArray *hits;
    double pitch; /* of the lines */
    double x;
    double y;
} Map;

/* The rows of one function, or of one class of them. */
typedef struct {
    const ClaRow *const *rows;
    guint count;
} Span;

static gboolean is_same_class(const ClaRow *a, const ClaRow *b)
{
    return a->benchmark == b->benchmark;
}

/* Takes the rows that are @alike from the start of @rest. */
static Span take(Span *rest, gboolean (*alike)(const ClaRow *a, const ClaRow *b))
{
    Span span = {rest->rows, 1};

    while (span.count < rest->count && alike(span.rows[0], span.rows[span.count]))
        span.count++;
    *rest = (Span){rest->rows + span.count, rest->count - span.count};
    return span;
}

static int weigh(const ClaRow *row)
{
    if (!cla_status_is_misbehaviour(row->status))
        return cla_row_has_passed(row);
    return 2 + CLA_FAULT_ACCURACY - (int) row->attempt->fault_rank;
}

/* The gravest on @context, or with NULL on any; NULL if there is none. */
static const ClaRow *find_gravest(Span function, const ClaContext *context)
{
    const ClaRow *gravest = NULL;

    for (guint i = 0; i < function.count; i++)
        if ((!context || function.rows[i]->context == context) &&
            (!gravest || weigh(function.rows[i]) > weigh(gravest)))
            gravest = function.rows[i];
    return gravest;
}

static void use_fault_ink(const ClaCanvas *canvas, const ClaRow *row)
{
    if (row->attempt->fault_rank == CLA_FAULT_EVERYDAY)
        cla_canvas_use_ink(canvas, CLA_INK_ALARM);
    else if (canvas->dark)
        cairo_set_source_rgb(canvas->cr, 0.97, 0.83, 0.3);
    else
        cairo_set_source_rgb(canvas->cr, 0.72, 0.45, 0);
}

static void draw_ground(const ClaCanvas *canvas, const ClaRow *gravest, cairo_rectangle_t area)
{
    gboolean failed = cla_status_is_misbehaviour(gravest->status);
    cairo_t *cr = canvas->cr;

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_arc(cr, area.x + area.width - CORNER, area.y + CORNER, CORNER, -G_PI_2, 0);
    cairo_arc(cr, area.x + area.width - CORNER, area.y + area.height - CORNER, CORNER, 0, G_PI_2);
    cairo_arc(cr, area.x + CORNER, area.y + area.height - CORNER, CORNER, G_PI_2, G_PI);
    cairo_arc(cr, area.x + CORNER, area.y + CORNER, CORNER, G_PI, 3 * G_PI_2);
    cairo_clip(cr);
    if (failed)
        use_fault_ink(canvas, gravest);
    else
        cla_canvas_use_ink(canvas, CLA_INK_GRID);
    cairo_paint_with_alpha(cr, failed ? 0.25 : 0.45);
    cairo_restore(cr);
}

static void draw_mark(Map *map, const ClaRow *row, double x, double y)
{
    const ClaCanvas *canvas = map->canvas;

    if (row && cla_status_is_misbehaviour(row->status)) {
        use_fault_ink(canvas, row);
        cla_canvas_cross(canvas, x, y);
        cla_hit_areas_add_point(map->hits, row, x, y);
    } else if (row && cla_row_has_passed(row)) {
        cla_canvas_use_colour(canvas, row->context, 0.55);
        cla_canvas_marker(canvas, row->context, x, y, TRUE);
    } else {
        cla_canvas_use_ink(canvas, CLA_INK_DIM);
        cairo_rectangle(canvas->cr, x - 3, y, 6, 1);
        cairo_fill(canvas->cr);
    }
}

static void draw_function(Map *map, Span function)
{
    const ClaCanvas *canvas = map->canvas;
    const ClaRow *gravest = find_gravest(function, NULL);
    const char *name = gravest->attempt->job->case_name;
    /* Where there is only one context, a pass needs no mark. */
    guint count = map->contexts->len == 1 && cla_row_has_passed(gravest) ? 0 : map->contexts->len;
    double marks = MARK_PITCH * count;
    double width = MIN(cla_canvas_text_width(canvas, name) + marks + 2 * PADDING, canvas->width);

    if (map->x + width > canvas->width) {
        map->x = 0;
        map->y += map->pitch;
    }

    ClaHitArea hit = {{map->x, map->y, width, map->pitch - GAP}, gravest->context, .row = gravest};
    double middle = map->y + hit.area.height / 2;

    g_array_append_val(map->hits, hit);
    draw_ground(canvas, gravest, hit.area);
    cla_canvas_use_ink(canvas, weigh(gravest) > 0 ? CLA_INK_TEXT : CLA_INK_DIM);
    cla_canvas_text(canvas, name, map->x + PADDING, middle, 0, width - marks - 2 * PADDING + 1);
    for (guint i = 0; i < count; i++)
        draw_mark(map, find_gravest(function, map->contexts->pdata[i]),
                  map->x + width - marks + MARK_PITCH * i + GAP / 2, middle);
    map->x += width + GAP;
}

static void draw_heading(Map *map, Span class)
{
    const char *title = cla_text_translate(class.rows[0]->benchmark->title);
    g_autoptr(PangoFontDescription) bold = pango_font_description_copy(map->canvas->font);
    ClaCanvas canvas = *map->canvas;
    guint wrong = 0;
    guint all = 0;

    for (; class.count > 0; all++)
        wrong += cla_status_is_misbehaviour(
            find_gravest(take(&class, cla_row_same_group), NULL)->status);

    g_autofree char *text =
        wrong ? g_strdup_printf(_("%s · %u of %u fail"), title, wrong, all) : g_strdup(title);

    pango_font_description_set_weight(bold, PANGO_WEIGHT_BOLD);
    canvas.font = bold;
    cla_canvas_use_ink(&canvas, CLA_INK_TEXT);
    cla_canvas_text(&canvas, text, 0, map->y + 0.8 * map->pitch, 0, canvas.width);
    map->x = 0;
    map->y += (int) (1.4 * map->pitch);
}

static GPtrArray *select_functions(const GPtrArray *rows, char *const *hidden)
{
    GPtrArray *functions = g_ptr_array_new();

    for (guint i = 0; i < rows->len; i++) {
        const ClaRow *row = rows->pdata[i];

        if (cla_row_is_of_function(row) && row->context && row->benchmark &&
            !cla_text_listed(hidden, row->context->id))
            g_ptr_array_add(functions, rows->pdata[i]);
    }
    return functions;
}

double cla_function_map_draw(const ClaCanvas *canvas, const GPtrArray *rows, char *const *hidden,
                             GArray *hits)
{
    g_autoptr(GPtrArray) all = select_functions(rows, (char *[]){NULL});
    g_autoptr(GPtrArray) all_contexts = cla_rows_list_contexts(all);
    g_autoptr(GPtrArray) shown = select_functions(rows, hidden);
    g_autoptr(GPtrArray) contexts = cla_rows_list_contexts(shown);
    Span rest = {(const ClaRow *const *) shown->pdata, shown->len};
    Map map = {canvas, contexts, hits, cla_canvas_line_height(canvas) + 2.5 * GAP,
               .y = cla_legend_draw(canvas, all_contexts, hidden, hits)};

    while (rest.count > 0) {
        Span class = take(&rest, is_same_class);

        draw_heading(&map, class);
        while (class.count > 0)
            draw_function(&map, take(&class, cla_row_same_group));
        map.y += map.pitch;
    }
    return map.y;
}
