#include "app/results/roofline-view.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/chart/roofline-chart.h"
#include "present/table/figures.h"

struct _ClaRooflineView {
    GtkBox parent;
    GtkWidget *bar;
    GtkLabel *title;
    GtkDropDown *choices;
    GtkToggleButton *chart_button;
    GtkStack *stack;
    GtkWidget *notice;
    ClaChartView *chart;
    ClaTableView *table;

    ClaAnalysis *analysis;
    char **titles; /* that are on offer */
};

G_DEFINE_FINAL_TYPE(ClaRooflineView, cla_roofline_view, GTK_TYPE_BOX)

static const ClaRoofline *find_chosen(ClaRooflineView *self)
{
    guint index = gtk_drop_down_get_selected(self->choices);

    return self->analysis && index < self->analysis->rooflines->len
               ? self->analysis->rooflines->pdata[index]
               : NULL;
}

static GArray *paint(const ClaCanvas *canvas, char *const *hidden, gpointer self)
{
    return cla_roofline_chart_draw(canvas, find_chosen(self), hidden);
}

static void update_view(ClaRooflineView *self)
{
    const ClaRoofline *roofline = find_chosen(self);
    gboolean charted = gtk_toggle_button_get_active(self->chart_button);

    cla_chart_view_set_analysis(self->chart, roofline ? self->analysis : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
    gtk_widget_set_visible(self->bar, roofline != NULL);
    if (roofline)
        cla_widgets_set_line(self->title, roofline->title);
    if (roofline && !charted)
        cla_table_view_set(self->table, cla_table_of_roofline(roofline), self->analysis);
    if (roofline)
        gtk_stack_set_visible_child(self->stack,
                                    charted ? GTK_WIDGET(self->chart) : GTK_WIDGET(self->table));
    else
        gtk_stack_set_visible_child(self->stack, self->notice);
}

void cla_roofline_view_set_analysis(ClaRooflineView *self, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_ROOFLINE_VIEW(self));

    g_auto(GStrv) old = g_steal_pointer(&self->titles);

    cla_analysis_set(&self->analysis, analysis);
    self->titles = g_new0(char *, 1);
    for (guint i = 0; i < analysis->rooflines->len; i++)
        cla_text_append(&self->titles, ((ClaRoofline *) analysis->rooflines->pdata[i])->title);
    if (!old || !g_strv_equal((const char **) old, (const char **) self->titles))
        cla_widgets_offer(self->choices, self->titles, gtk_drop_down_get_selected(self->choices));
    update_view(self);
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_ROOFLINE_VIEW(object)->analysis, NULL);
    g_strfreev(CLA_ROOFLINE_VIEW(object)->titles);
    G_OBJECT_CLASS(cla_roofline_view_parent_class)->finalize(object);
}

static void cla_roofline_view_class_init(ClaRooflineViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("results/roofline-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, title);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, choices);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, chart_button);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaRooflineView, table);
    gtk_widget_class_bind_template_callback(widget_class, update_view);
}

static void cla_roofline_view_init(ClaRooflineView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_chart_view_set_painter(self->chart, paint, self);
}
