#include "app/results/changes-view.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/chart/ratio-chart.h"
#include "present/table/changes.h"
#include "present/table/hosts.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

/* A chart of few lines spreads them, to come nearer to the usual height. */
#define LEAST_PITCH 24
#define MOST_PITCH 44
#define USUAL_HEIGHT 480

struct _ClaChangesView {
    GtkBox parent;
    GtkLabel *title;
    GtkLabel *summary;
    GtkDropDown *choices; /* the comparisons, and then the hosts */
    GtkToggleButton *whole;
    GtkToggleButton *chart_button;
    GtkStack *stack;
    GtkWidget *charts;
    ClaChartView *chart;
    GtkLabel *notes;
    ClaTableView *table;

    ClaAnalysis *analysis;
    const ClaComparison *comparison; /* NULL for the hosts */
};

G_DEFINE_FINAL_TYPE(ClaChangesView, cla_changes_view, GTK_TYPE_BOX)

static GArray *paint(const ClaCanvas *canvas, G_GNUC_UNUSED char *const *hidden, gpointer data)
{
    ClaChangesView *self = data;
    ClaCanvas own = *canvas;

    own.system = self->comparison->run->system;
    return cla_ratio_chart_draw(&own, self->comparison, gtk_toggle_button_get_active(self->whole));
}

static void fit_chart(ClaChangesView *self, int lines)
{
    gtk_drawing_area_set_content_height(
        GTK_DRAWING_AREA(self->chart),
        CLAMP(USUAL_HEIGHT, LEAST_PITCH * lines, MOST_PITCH * lines));
}

static void show_figures(ClaChangesView *self)
{
    gboolean whole = gtk_toggle_button_get_active(self->whole);
    gboolean chartable = self->comparison && self->comparison->paired->len <= CLA_CHANGES_CROWD;
    gboolean charted = chartable && gtk_toggle_button_get_active(self->chart_button);
    ClaTable *table = self->comparison ? cla_table_of_changes(self->comparison, whole)
                                       : cla_table_of_hosts(self->analysis->host_scores);
    g_autofree char *notes = g_strjoinv("\n", table->notes);

    gtk_label_set_text(self->notes, notes);
    cla_table_view_set(self->table, table, self->analysis);
    cla_chart_view_set_analysis(self->chart, charted ? self->analysis : NULL);
    if (charted)
        fit_chart(self, (int) cla_ratio_chart_count(self->comparison, whole));
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->chart_button)), chartable);
    gtk_stack_set_visible_child(self->stack, charted ? self->charts : GTK_WIDGET(self->table));
}

static void update_view(ClaChangesView *self)
{
    guint index = gtk_drop_down_get_selected(self->choices);
    ClaAnalysis *analysis = self->analysis;
    const ClaComparison *comparison =
        index < analysis->comparisons->len ? analysis->comparisons->pdata[index] : NULL;
    g_autofree char *title =
        comparison ? cla_caption_comparison(analysis, index) : g_strdup(_("Hosts"));
    /* The line above has room for one verdict, and among many hosts that is theirs. */
    gboolean said = analysis->comparisons->len == 1 && analysis->host_scores->len == 0;
    g_autofree char *verdict = comparison && !said ? cla_verdict_of_comparison(comparison) : NULL;

    cla_widgets_set_line(self->title, title);
    cla_widgets_set_line(
        self->summary,
        verdict ? verdict
                : _("A speed above 1× is faster. A change counts if its interval leaves out 1."));
    gtk_widget_set_visible(GTK_WIDGET(self->summary), comparison != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->whole), comparison != NULL);
    self->comparison = comparison;
    show_figures(self);
}

void cla_changes_view_set_analysis(ClaChangesView *self, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_CHANGES_VIEW(self));

    g_auto(GStrv) titles = g_new0(char *, 1);

    cla_analysis_set(&self->analysis, analysis);
    for (guint i = 0; i < analysis->comparisons->len; i++) {
        g_autofree char *title = cla_caption_comparison(analysis, i);

        cla_text_append(&titles, title);
    }
    if (analysis->host_scores->len > 0)
        cla_text_append(&titles, _("Hosts"));
    cla_widgets_offer(self->choices, titles, g_strv_length(titles) - 1);
    update_view(self);
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_CHANGES_VIEW(object)->analysis, NULL);
    G_OBJECT_CLASS(cla_changes_view_parent_class)->finalize(object);
}

static void cla_changes_view_class_init(ClaChangesViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("results/changes-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, title);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, summary);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, choices);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, whole);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, chart_button);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, charts);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, notes);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, table);
    gtk_widget_class_bind_template_callback(widget_class, update_view);
}

static void cla_changes_view_init(ClaChangesView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_chart_view_set_painter(self->chart, paint, self);
}
