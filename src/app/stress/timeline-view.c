#include "app/stress/timeline-view.h"

#include "analysis/stress-result.h"
#include "app/widgets/drawing.h"
#include "app/widgets/read-outs.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/chart/timeline.h"
#include "present/text/caption.h"
#include "present/text/stress-text.h"

#define STRIP_HEIGHT 120

struct _ClaTimelineView {
    GtkBox parent;
    GtkLabel *title;
    GtkWidget *read_outs;
    GtkLabel *text;
    GtkDrawingArea *chart;
    ClaAnalysis *analysis;
    const ClaContext *context;
    double pointer; /* 0 while it is elsewhere */
};

G_DEFINE_FINAL_TYPE(ClaTimelineView, cla_timeline_view, GTK_TYPE_BOX)

static void draw(GtkDrawingArea *area, cairo_t *cr, G_GNUC_UNUSED int width,
                 G_GNUC_UNUSED int height, gpointer data)
{
    const ClaTimelineView *self = data;
    ClaCanvas canvas = cla_drawing_canvas(area, cr, self->analysis->run->system);

    cla_timeline_draw(&canvas, self->analysis->stress_results, self->context, STRIP_HEIGHT,
                      self->pointer);
}

static void follow_pointer(ClaTimelineView *self, double x)
{
    self->pointer = x;
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
}

static void lose_pointer(ClaTimelineView *self)
{
    follow_pointer(self, 0);
}

static int measure_chart(const ClaTimelineView *self)
{
    cairo_surface_t *surface = cairo_image_surface_create(CAIRO_FORMAT_A8, 1, 1);
    cairo_t *cr = cairo_create(surface);
    ClaCanvas canvas = cla_drawing_canvas(self->chart, cr, self->analysis->run->system);
    double height =
        cla_timeline_draw(&canvas, self->analysis->stress_results, self->context, STRIP_HEIGHT, 0);

    cairo_destroy(cr);
    cairo_surface_destroy(surface);
    return (int) height + 1;
}

static void show_read_outs(ClaTimelineView *self)
{
    g_autoptr(GArray) all =
        cla_stress_list_read_outs(self->analysis->stress_results, self->context,
                                  self->analysis->run->ending == CLA_ENDING_NONE);

    for (guint i = 0; i < all->len; i++) {
        const ClaReadOut *read_out = &g_array_index(all, ClaReadOut, i);

        cla_read_outs_set(self->read_outs, i, read_out->title, read_out->value, read_out->alarms);
    }
    cla_read_outs_truncate(self->read_outs, all->len);
}

void cla_timeline_view_set(ClaTimelineView *self, ClaAnalysis *analysis, const ClaContext *context)
{
    g_return_if_fail(CLA_IS_TIMELINE_VIEW(self));

    g_autofree char *title = cla_caption_device(analysis->run->system, context);
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < analysis->stress_results->len; i++) {
        const ClaStressResult *result = analysis->stress_results->pdata[i];

        if (result->context != context)
            continue;

        g_autofree char *sentences = cla_stress_result_describe(result);
        g_string_append_printf(text, "%s%s: %s", text->len ? "\n" : "",
                               cla_text_translate(result->benchmark->title), sentences);

        g_autofree char *counters = cla_stress_result_describe_counters(result);
        g_string_append_printf(text, "%s%s", *counters ? "\n" : "", counters);
    }
    cla_analysis_set(&self->analysis, analysis);
    self->context = context;
    gtk_label_set_text(self->title, title);
    show_read_outs(self);
    gtk_label_set_text(self->text, text->str);
    gtk_drawing_area_set_content_height(self->chart, measure_chart(self));
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_TIMELINE_VIEW(object)->analysis, NULL);
    G_OBJECT_CLASS(cla_timeline_view_parent_class)->finalize(object);
}

static void cla_timeline_view_class_init(ClaTimelineViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("stress/timeline-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaTimelineView, title);
    gtk_widget_class_bind_template_child(widget_class, ClaTimelineView, read_outs);
    gtk_widget_class_bind_template_child(widget_class, ClaTimelineView, text);
    gtk_widget_class_bind_template_child(widget_class, ClaTimelineView, chart);
    gtk_widget_class_bind_template_callback(widget_class, follow_pointer);
    gtk_widget_class_bind_template_callback(widget_class, lose_pointer);
}

static void cla_timeline_view_init(ClaTimelineView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_drawing_area_set_draw_func(self->chart, draw, self, NULL);
}
