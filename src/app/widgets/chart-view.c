#include "app/widgets/chart-view.h"

#include "app/widgets/drawing.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/widgets.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>
#include <math.h>

/* How much more a step up or down counts than one aside, in the search for a neighbour. */
#define LINE_WEIGHT 4

struct _ClaChartView {
    GtkDrawingArea parent;
    ClaPainter painter;
    gpointer data;
    ClaSystem *system; /* NULL if there is nothing to draw */
    ClaAnalysis *analysis;
    ClaAnalysis *drawn; /* which the spots point into */
    GArray *hits;
    GHashTable *hidden; /* the ids of the contexts that are switched off in the legend */
    int cursor;         /* the hit area that the keyboard is at, or −1 */
    GtkWidget *popover; /* its read-out; NULL until one is needed */
};

G_DEFINE_FINAL_TYPE(ClaChartView, cla_chart_view, GTK_TYPE_DRAWING_AREA)

static const ClaHitArea *find_cursor(const ClaChartView *self)
{
    return self->cursor >= 0 && self->cursor < (int) self->hits->len
               ? &g_array_index(self->hits, ClaHitArea, self->cursor)
               : NULL;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, G_GNUC_UNUSED gpointer data)
{
    ClaChartView *self = CLA_CHART_VIEW(area);
    g_autofree char **hidden = (char **) g_hash_table_get_keys_as_array(self->hidden, NULL);

    if (!self->system)
        return;

    ClaCanvas canvas = cla_drawing_canvas(area, cr, self->system);

    g_array_unref(self->hits);
    self->hits = self->painter(&canvas, hidden, self->data);
    cla_analysis_set(&self->drawn, self->analysis);

    const ClaHitArea *hit = find_cursor(self);

    if (hit) {
        cla_canvas_use_ink(&canvas, CLA_INK_TEXT);
        cairo_rectangle(cr, hit->area.x, hit->area.y, hit->area.width, hit->area.height);
        cairo_set_line_width(cr, 1);
        cairo_stroke(cr);
    }
}

static char *describe(const ClaChartView *self, const ClaHitArea *hit)
{
    const ClaSystem *system = self->system;
    g_autofree char *name = cla_system_name_context(system, hit->context);

    if (hit->text)
        return g_strdup(hit->text);
    if (hit->row)
        return cla_caption_read_out(system, hit->row);
    return g_strdup_printf(
        g_hash_table_contains(self->hidden, hit->context->id) ? _("Show %s") : _("Hide %s"), name);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    ClaChartView *self = CLA_CHART_VIEW(widget);
    const ClaHitArea *hit = cla_hit_areas_find(self->hits, x, y);
    g_autofree char *text = hit ? describe(self, hit) : NULL;

    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void activate(ClaChartView *self, const ClaHitArea *hit)
{
    if (hit && hit->row && cla_status_is_misbehaviour(hit->row->status)) {
        cla_failure_dialog_show(self, self->drawn, hit->row);
    } else if (hit && !hit->row && !hit->text) {
        if (!g_hash_table_remove(self->hidden, hit->context->id))
            g_hash_table_add(self->hidden, g_strdup(hit->context->id));
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
}

static void on_click(ClaChartView *self, G_GNUC_UNUSED int presses, double x, double y)
{
    activate(self, cla_hit_areas_find(self->hits, x, y));
}

/* Returns whether that moved the chart. */
static gboolean scroll_to(ClaChartView *self, cairo_rectangle_t area)
{
    GtkWidget *viewport = gtk_widget_get_ancestor(GTK_WIDGET(self), GTK_TYPE_VIEWPORT);
    double top = 0;

    if (!viewport)
        return FALSE;

    GtkAdjustment *scroll = gtk_scrollable_get_vadjustment(GTK_SCROLLABLE(viewport));
    double before = gtk_adjustment_get_value(scroll);

    gtk_widget_translate_coordinates(GTK_WIDGET(self),
                                     gtk_viewport_get_child(GTK_VIEWPORT(viewport)), 0, area.y,
                                     &(double){0}, &top);
    gtk_adjustment_clamp_page(scroll, top - area.height, top + 2 * area.height);
    return gtk_adjustment_get_value(scroll) != before;
}

static void show_read_out(ClaChartView *self, GdkFrameClock *clock)
{
    const ClaHitArea *hit = find_cursor(self);

    g_signal_handlers_disconnect_by_func(clock, show_read_out, self);
    if (!hit || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    g_autofree char *text = describe(self, hit);
    GtkWidget *label = cla_widgets_paragraph(text, NULL);

    if (!self->popover) {
        self->popover = g_object_new(GTK_TYPE_POPOVER, "autohide", FALSE, "can-focus", FALSE,
                                     "position", GTK_POS_TOP, NULL);
        gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    }
    gtk_label_set_max_width_chars(GTK_LABEL(label), 50);
    gtk_popover_set_child(GTK_POPOVER(self->popover), label);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover),
                                &(GdkRectangle){(int) hit->area.x, (int) hit->area.y,
                                                (int) hit->area.width, (int) hit->area.height});
    gtk_popover_popup(GTK_POPOVER(self->popover));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

/* The read-out waits until the cursor has been scrolled to, since it must not point off the
 * screen. */
static void move_cursor(ClaChartView *self, int cursor)
{
    self->cursor = cursor;
    gtk_widget_queue_draw(GTK_WIDGET(self));

    const ClaHitArea *hit = find_cursor(self);

    if (!hit || scroll_to(self, hit->area))
        g_clear_pointer(&self->popover, gtk_widget_unparent);
    if (hit)
        CLA_OBSERVE(gtk_widget_get_frame_clock(GTK_WIDGET(self)), "after-paint", show_read_out,
                    self);
}

/* The nearest that lies wholly above the cursor, or below it; or else the cursor. */
static int find_neighbour(const ClaChartView *self, gboolean above)
{
    cairo_rectangle_t from = find_cursor(self)->area;
    double least = INFINITY;
    int nearest = self->cursor;

    for (guint i = 0; i < self->hits->len; i++) {
        cairo_rectangle_t to = g_array_index(self->hits, ClaHitArea, i).area;
        double gap = above ? from.y - to.y - to.height : to.y - from.y - from.height;
        double distance = hypot(to.x - from.x, LINE_WEIGHT * gap);

        if (gap >= 0 && distance < least) {
            least = distance;
            nearest = (int) i;
        }
    }
    return nearest;
}

static gboolean on_key(ClaChartView *self, guint key)
{
    int count = (int) self->hits->len;

    if (key == GDK_KEY_Right && count > 0) {
        move_cursor(self, (self->cursor + 1) % count);
    } else if (key == GDK_KEY_Left && count > 0) {
        move_cursor(self, (MAX(self->cursor, 0) + count - 1) % count);
    } else if ((key == GDK_KEY_Up || key == GDK_KEY_Down) && find_cursor(self)) {
        move_cursor(self, find_neighbour(self, key == GDK_KEY_Up));
    } else if (key == GDK_KEY_Return || key == GDK_KEY_space) {
        activate(self, find_cursor(self));
        move_cursor(self, self->cursor);
    } else if (key == GDK_KEY_Escape) {
        move_cursor(self, -1);
    } else {
        return FALSE;
    }
    return TRUE;
}

static void on_leave(ClaChartView *self)
{
    move_cursor(self, -1);
}

static void size_allocate(GtkWidget *widget, int width, int height, int baseline)
{
    GTK_WIDGET_CLASS(cla_chart_view_parent_class)->size_allocate(widget, width, height, baseline);
    if (CLA_CHART_VIEW(widget)->popover)
        gtk_popover_present(GTK_POPOVER(CLA_CHART_VIEW(widget)->popover));
}

void cla_chart_view_set_painter(ClaChartView *self, ClaPainter painter, gpointer data)
{
    g_return_if_fail(CLA_IS_CHART_VIEW(self));

    self->painter = painter;
    self->data = data;
}

void cla_chart_view_set_analysis(ClaChartView *self, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_CHART_VIEW(self));

    if (analysis)
        cla_record_set(&self->system, analysis->run->system);
    else
        cla_chart_view_set_system(self, NULL);
    cla_analysis_set(&self->analysis, analysis);
}

void cla_chart_view_set_system(ClaChartView *self, const ClaSystem *system)
{
    g_return_if_fail(CLA_IS_CHART_VIEW(self));

    g_array_set_size(self->hits, 0);
    g_clear_pointer(&self->system, cla_record_unref);
    self->system = system ? cla_record_ref(system) : NULL;
}

static void dispose(GObject *object)
{
    g_clear_pointer(&CLA_CHART_VIEW(object)->popover, gtk_widget_unparent);
    G_OBJECT_CLASS(cla_chart_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    ClaChartView *self = CLA_CHART_VIEW(object);

    cla_analysis_set(&self->analysis, NULL);
    cla_analysis_set(&self->drawn, NULL);
    g_clear_pointer(&self->system, cla_record_unref);
    g_array_unref(self->hits);
    g_hash_table_unref(self->hidden);
    G_OBJECT_CLASS(cla_chart_view_parent_class)->finalize(object);
}

static void cla_chart_view_class_init(ClaChartViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    G_OBJECT_CLASS(class)->finalize = finalize;
    widget_class->query_tooltip = query_tooltip;
    widget_class->size_allocate = size_allocate;
    gtk_widget_class_set_accessible_role(widget_class, GTK_ACCESSIBLE_ROLE_IMG);
}

static void listen_to(ClaChartView *self, gpointer controller, const char *signal,
                      GCallback callback)
{
    g_signal_connect_swapped(controller, signal, callback, self);
    gtk_widget_add_controller(GTK_WIDGET(self), controller);
}

static void cla_chart_view_init(ClaChartView *self)
{
    self->hits = cla_hit_areas_new();
    self->hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->cursor = -1;
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "chart");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    listen_to(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_click));
    listen_to(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen_to(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_leave));
}
