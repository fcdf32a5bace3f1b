#include "app/widgets/chart-view.h"

#include "app/widgets/drawing.h"
#include "app/widgets/failure-view.h"
#include "app/widgets/widgets.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>

struct _ClaChartView {
    GtkDrawingArea parent;
    ClaPainter painter;
    gpointer data;
    ClaOutcome *outcome;
    ClaOutcome *drawn; /* which the spots point into */
    GArray *spots;
    GHashTable *hidden; /* the ids of the contexts that are switched off in the legend */
    int cursor;         /* the spot that the keyboard is at, or −1 */
    GtkWidget *popover; /* its read-out; NULL until one is needed */
};

G_DEFINE_FINAL_TYPE(ClaChartView, cla_chart_view, GTK_TYPE_DRAWING_AREA)

static const ClaSpot *find_cursor(const ClaChartView *self)
{
    return self->cursor >= 0 && self->cursor < (int) self->spots->len
               ? &g_array_index(self->spots, ClaSpot, self->cursor)
               : NULL;
}

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, G_GNUC_UNUSED gpointer data)
{
    ClaChartView *self = CLA_CHART_VIEW(area);
    g_autofree char **hidden = (char **) g_hash_table_get_keys_as_array(self->hidden, NULL);

    if (!self->outcome)
        return;

    ClaCanvas canvas = cla_drawing_canvas(area, cr, self->outcome->run->system);

    g_array_unref(self->spots);
    self->spots = self->painter(&canvas, hidden, self->data);
    cla_outcome_set(&self->drawn, self->outcome);

    const ClaSpot *spot = find_cursor(self);

    if (spot) {
        cla_canvas_use_ink(&canvas, CLA_INK_TEXT);
        cairo_rectangle(cr, spot->area.x, spot->area.y, spot->area.width, spot->area.height);
        cairo_set_line_width(cr, 1);
        cairo_stroke(cr);
    }
}

static char *describe(const ClaChartView *self, const ClaSpot *spot)
{
    const ClaSystem *system = self->drawn->run->system;
    g_autofree char *name = cla_system_name_context(system, spot->context);

    if (spot->row)
        return cla_caption_read_out(system, spot->row);
    return g_strdup_printf(
        g_hash_table_contains(self->hidden, spot->context->id) ? _("Show %s") : _("Hide %s"), name);
}

static gboolean query_tooltip(GtkWidget *widget, int x, int y, G_GNUC_UNUSED gboolean by_keyboard,
                              GtkTooltip *tooltip)
{
    ClaChartView *self = CLA_CHART_VIEW(widget);
    const ClaSpot *spot = cla_spots_find(self->spots, x, y);
    g_autofree char *text = spot ? describe(self, spot) : NULL;

    gtk_tooltip_set_text(tooltip, text);
    return text != NULL;
}

static void activate(ClaChartView *self, const ClaSpot *spot)
{
    if (spot && spot->row && cla_status_is_misbehaviour(spot->row->status)) {
        cla_failures_show(self, spot->row);
    } else if (spot && !spot->row) {
        if (!g_hash_table_remove(self->hidden, spot->context->id))
            g_hash_table_add(self->hidden, g_strdup(spot->context->id));
        gtk_widget_queue_draw(GTK_WIDGET(self));
    }
}

static void on_click(ClaChartView *self, G_GNUC_UNUSED int presses, double x, double y)
{
    activate(self, cla_spots_find(self->spots, x, y));
}

static void move_cursor(ClaChartView *self, int cursor)
{
    self->cursor = cursor;
    gtk_widget_queue_draw(GTK_WIDGET(self));

    const ClaSpot *spot = find_cursor(self);

    if (!spot) {
        g_clear_pointer(&self->popover, gtk_widget_unparent);
        return;
    }

    g_autofree char *text = describe(self, spot);
    GtkWidget *label = cla_widgets_paragraph(text, NULL);

    if (!self->popover) {
        self->popover = g_object_new(GTK_TYPE_POPOVER, "autohide", FALSE, "can-focus", FALSE,
                                     "position", GTK_POS_TOP, NULL);
        gtk_widget_set_parent(self->popover, GTK_WIDGET(self));
    }
    gtk_label_set_max_width_chars(GTK_LABEL(label), 50);
    gtk_popover_set_child(GTK_POPOVER(self->popover), label);
    gtk_popover_set_pointing_to(GTK_POPOVER(self->popover),
                                &(GdkRectangle){(int) spot->area.x, (int) spot->area.y,
                                                (int) spot->area.width, (int) spot->area.height});
    gtk_popover_popup(GTK_POPOVER(self->popover));
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

static gboolean on_key(ClaChartView *self, guint key)
{
    int count = (int) self->spots->len;

    if (key == GDK_KEY_Right && count > 0) {
        move_cursor(self, (self->cursor + 1) % count);
    } else if (key == GDK_KEY_Left && count > 0) {
        move_cursor(self, (MAX(self->cursor, 0) + count - 1) % count);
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
    self->painter = painter;
    self->data = data;
}

void cla_chart_view_set_outcome(ClaChartView *self, ClaOutcome *outcome)
{
    cla_outcome_set(&self->outcome, outcome);
}

static void dispose(GObject *object)
{
    g_clear_pointer(&CLA_CHART_VIEW(object)->popover, gtk_widget_unparent);
    G_OBJECT_CLASS(cla_chart_view_parent_class)->dispose(object);
}

static void finalize(GObject *object)
{
    ClaChartView *self = CLA_CHART_VIEW(object);

    cla_outcome_set(&self->outcome, NULL);
    cla_outcome_set(&self->drawn, NULL);
    g_array_unref(self->spots);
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
    self->spots = cla_spots_new();
    self->hidden = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    self->cursor = -1;
    gtk_widget_set_has_tooltip(GTK_WIDGET(self), TRUE);
    gtk_widget_add_css_class(GTK_WIDGET(self), "chart");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw, NULL, NULL);
    listen_to(self, gtk_gesture_click_new(), "released", G_CALLBACK(on_click));
    listen_to(self, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key));
    listen_to(self, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_leave));
}
