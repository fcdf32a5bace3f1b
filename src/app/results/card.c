#include "app/results/card.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/chart/bars.h"
#include "present/text/caption.h"

#define BAR_SPACING 3

struct _ClaCard {
    GtkFlowBoxChild parent;
    GtkLabel *title;
    ClaChartView *chart;
    GtkLabel *caption;
    const ClaResultGroup *group; /* the chart keeps its analysis */
    char *spoken;                /* what the chart shows, in words */
};

G_DEFINE_FINAL_TYPE(ClaCard, cla_card, GTK_TYPE_FLOW_BOX_CHILD)

static GArray *paint(const ClaCanvas *canvas, G_GNUC_UNUSED char *const *hidden, gpointer self)
{
    return cla_bars_draw(canvas, CLA_CARD(self)->group);
}

void cla_card_set_group(ClaCard *self, ClaAnalysis *analysis, const ClaResultGroup *group)
{
    g_return_if_fail(CLA_IS_CARD(self));

    g_autofree char *title = cla_caption_title(group);
    g_autofree char *caption = cla_caption_headlines(group);
    g_autofree char *spoken = cla_caption_speak(analysis->run->system, group);

    cla_chart_view_set_analysis(self->chart, analysis);
    self->group = group;
    cla_widgets_set_line(self->title, title);
    cla_widgets_set_line(self->caption, caption);
    /* Drawing takes time from the cores that are being measured. */
    if (g_strcmp0(self->spoken, spoken) == 0)
        return;

    g_autoptr(PangoLayout) line = gtk_widget_create_pango_layout(GTK_WIDGET(self), "0");
    int height = 0;

    pango_layout_get_pixel_size(line, NULL, &height);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->chart),
                                        (int) cla_bars_count(group) * (height + BAR_SPACING));
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
    cla_widgets_name(self, title);
    cla_widgets_name(self->chart, spoken);
    cla_text_take(&self->spoken, g_steal_pointer(&spoken));
}

const ClaResultGroup *cla_card_get_group(ClaCard *self)
{
    g_return_val_if_fail(CLA_IS_CARD(self), NULL);

    return self->group;
}

static void finalize(GObject *object)
{
    g_free(CLA_CARD(object)->spoken);
    G_OBJECT_CLASS(cla_card_parent_class)->finalize(object);
}

static void cla_card_class_init(ClaCardClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    g_type_ensure(cla_chart_view_get_type());
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("results/card.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaCard, title);
    gtk_widget_class_bind_template_child(widget_class, ClaCard, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaCard, caption);
}

static void cla_card_init(ClaCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_chart_view_set_painter(self->chart, paint, self);
}
