#include "app/results/detail.h"

#include "app/settings.h"
#include "app/widgets/chart-view.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/chart/bars.h"
#include "present/chart/curves.h"
#include "present/table/figures.h"
#include "present/text/caption.h"
#include "present/text/health-text.h"

#include <glib/gi18n.h>

#define BAR_PITCH 26

struct _ClaDetail {
    GtkBox parent;
    GtkWidget *list_button;
    GtkDropDown *choices;
    GtkLabel *title;
    GtkLabel *summary;
    GtkLabel *lead;
    GtkToggleButton *logarithmic;
    GtkToggleButton *chart_button;
    GtkToggleButton *formats_button;
    GtkStack *stack;
    GtkWidget *charts;
    ClaChartView *bars;
    GtkLabel *caption;
    GtkWidget *sweep;
    ClaChartView *chart;
    ClaTableView *table;

    ClaAnalysis *analysis;
    const ClaResultGroup *group;
};

G_DEFINE_FINAL_TYPE(ClaDetail, cla_detail, GTK_TYPE_BOX)

static GArray *paint_bars(const ClaCanvas *canvas, G_GNUC_UNUSED char *const *hidden, gpointer self)
{
    return cla_bars_draw(canvas, CLA_DETAIL(self)->group);
}

static GArray *paint_curves(const ClaCanvas *canvas, char *const *hidden, gpointer data)
{
    ClaDetail *self = data;

    return cla_curves_draw(canvas, self->group, gtk_toggle_button_get_active(self->logarithmic),
                           hidden);
}

static gboolean has_figure(const ClaResultGroup *group)
{
    for (guint i = 0; i < group->rows->len; i++)
        if (cla_row_is_timed(group->rows->pdata[i]))
            return TRUE;
    return FALSE;
}

static void show_charts(ClaDetail *self)
{
    const ClaSystem *system = self->analysis->run->system;
    g_autofree char *caption = cla_caption_headlines(self->group);
    g_autofree char *rivalry = cla_caption_lead(system, self->group);
    g_autofree char *shortfalls =
        cla_health_explain_shortfalls(self->analysis->health, self->group->rows);
    g_autofree char *lead =
        g_strjoin(*rivalry && *shortfalls ? "\n\n" : "", rivalry, shortfalls, NULL);
    g_autofree char *spoken = cla_caption_speak(system, self->group);

    gtk_label_set_text(self->caption, caption);
    g_object_set(self->lead, "label", lead, "visible", *lead != '\0', NULL);
    cla_widgets_name(self->bars, spoken);
    gtk_drawing_area_set_content_height(GTK_DRAWING_AREA(self->bars),
                                        BAR_PITCH * (int) cla_bars_count(self->group));
    gtk_widget_set_visible(self->sweep,
                           cla_result_group_has_sweep(self->group) && has_figure(self->group));
    cla_chart_view_set_analysis(self->bars, self->analysis);
    cla_chart_view_set_analysis(self->chart, self->analysis);
    gtk_widget_queue_draw(GTK_WIDGET(self->bars));
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
}

static void update_view(ClaDetail *self)
{
    gboolean charted = gtk_toggle_button_get_active(self->chart_button);
    gboolean formats = gtk_toggle_button_get_active(self->formats_button);

    if (!self->group)
        return;

    const ClaSystem *system = self->analysis->run->system;
    g_autofree char *group_title = cla_caption_title(self->group);
    g_autofree char *title = g_strdup_printf("%s (%s)", group_title, self->group->benchmark->unit);

    cla_widgets_set_line(self->title, formats ? _("Sparse formats") : title);
    cla_widgets_set_line(
        self->summary, formats ? _("Bandwidth counts the bytes of CSR, whatever the format stores.")
                               : cla_text_translate(self->group->benchmark->summary));
    show_charts(self);
    if (!charted)
        cla_table_view_set(self->table,
                           formats ? cla_table_of_formats(system, self->analysis->sparse_rankings)
                                   : cla_table_of_sweep(system, self->group),
                           self->analysis);
    gtk_stack_set_visible_child(self->stack, charted ? self->charts : GTK_WIDGET(self->table));
}

static gboolean shows_the_same(const ClaResultGroup *a, const ClaResultGroup *b)
{
    for (guint i = 0; i < MIN(a->rows->len, b->rows->len); i++) {
        const ClaRow *x = a->rows->pdata[i];
        const ClaRow *y = b->rows->pdata[i];

        if (x->attempt != y->attempt || x->share != y->share || x->uncertainty != y->uncertainty ||
            x->diagnosis != y->diagnosis)
            return FALSE;
    }
    return a->rows->len == b->rows->len;
}

void cla_detail_set_group(ClaDetail *self, ClaAnalysis *analysis, const ClaResultGroup *group)
{
    g_return_if_fail(CLA_IS_DETAIL(self));

    gboolean has_formats = analysis->sparse_rankings->len > 0 && *group->benchmark->format;

    gtk_widget_set_visible(GTK_WIDGET(self->formats_button), has_formats);
    /* Drawing takes time from the cores that are being measured. */
    if (self->group && shows_the_same(self->group, group) && !has_formats)
        return;
    cla_analysis_set(&self->analysis, analysis);
    self->group = group;
    if (!has_formats && gtk_toggle_button_get_active(self->formats_button))
        gtk_toggle_button_set_active(self->chart_button, TRUE);
    update_view(self);
}

void cla_detail_attach(ClaDetail *self, ClaGroupList *list, AdwFlap *flap)
{
    g_return_if_fail(CLA_IS_DETAIL(self));

    cla_group_list_use_choices(list, self->choices);
    g_object_bind_property(flap, "folded", self->list_button, "visible", G_BINDING_SYNC_CREATE);
    g_object_bind_property(flap, "reveal-flap", self->list_button, "active",
                           G_BINDING_SYNC_CREATE | G_BINDING_BIDIRECTIONAL);
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_DETAIL(object)->analysis, NULL);
    G_OBJECT_CLASS(cla_detail_parent_class)->finalize(object);
}

static void cla_detail_class_init(ClaDetailClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("results/detail.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, list_button);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, choices);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, title);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, summary);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, lead);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, logarithmic);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, chart_button);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, formats_button);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, charts);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, bars);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, caption);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, sweep);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaDetail, table);
    gtk_widget_class_bind_template_callback(widget_class, update_view);
}

static void cla_detail_init(ClaDetail *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_chart_view_set_painter(self->bars, paint_bars, self);
    cla_chart_view_set_painter(self->chart, paint_curves, self);
    cla_settings_bind_flag("logarithmic", self->logarithmic, "active");
}
