#include "app/compatibility/function-view.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/widgets.h"
#include "present/chart/function-map.h"

struct _ClaFunctionView {
    AdwBin parent;
    ClaChartView *map;
    ClaAnalysis *analysis;
    int height; /* that the last drawing took */
};

G_DEFINE_FINAL_TYPE(ClaFunctionView, cla_function_view, ADW_TYPE_BIN)

static gboolean fit_height(gpointer data)
{
    const ClaFunctionView *self = data;

    if (gtk_widget_get_realized(data))
        gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->map), self->height);
    return G_SOURCE_REMOVE;
}

static GArray *paint(const ClaCanvas *canvas, char *const *hidden, gpointer data)
{
    ClaFunctionView *self = data;
    GArray *hits = cla_hit_areas_new();

    self->height = (int) cla_function_map_draw(canvas, self->analysis->rows, hidden, hits) + 1;
    /* Nothing may be resized while it is drawn. */
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, fit_height, g_object_ref(self), g_object_unref);
    return hits;
}

gboolean cla_function_view_set(ClaFunctionView *self, ClaAnalysis *analysis)
{
    g_return_val_if_fail(CLA_IS_FUNCTION_VIEW(self), FALSE);

    cla_chart_view_set_analysis(self->map, analysis);
    cla_analysis_set(&self->analysis, analysis);
    gtk_widget_queue_draw(GTK_WIDGET(self->map));
    for (guint i = 0; analysis && i < analysis->rows->len; i++)
        if (cla_row_is_of_function(analysis->rows->pdata[i]))
            return TRUE;
    return FALSE;
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_FUNCTION_VIEW(object)->analysis, NULL);
    G_OBJECT_CLASS(cla_function_view_parent_class)->finalize(object);
}

static void cla_function_view_class_init(ClaFunctionViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("compatibility/function-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaFunctionView, map);
}

static void cla_function_view_init(ClaFunctionView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_chart_view_set_painter(self->map, paint, self);
}
