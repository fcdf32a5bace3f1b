#include "app/history/trend-view.h"

#include "app/widgets/chart-view.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "present/chart/trend-chart.h"
#include "present/table/over-time.h"

#include <glib/gi18n.h>

struct _ClaTrendView {
    GtkBox parent;
    GtkWidget *bar;
    GtkDropDown *choices;
    GtkLabel *remark;
    GtkToggleButton *chart_button;
    GtkStack *stack;
    AdwStatusPage *notice;
    ClaChartView *chart;
    ClaTableView *table;

    GPtrArray *summaries;
    char **titles; /* that are on offer */
    ClaTrend *trend;
};

G_DEFINE_FINAL_TYPE(ClaTrendView, cla_trend_view, GTK_TYPE_BOX)

static GArray *paint(const ClaCanvas *canvas, char *const *hidden, gpointer self)
{
    return cla_trend_chart_draw(canvas, CLA_TREND_VIEW(self)->trend, hidden);
}

static const char *find_chosen(ClaTrendView *self)
{
    guint index = gtk_drop_down_get_selected(self->choices);

    return index < g_strv_length(self->titles) ? self->titles[index] : NULL;
}

static void announce(ClaTrendView *self)
{
    g_signal_emit_by_name(self, "changed");
}

static void update_view(ClaTrendView *self)
{
    const char *title = find_chosen(self);

    g_clear_pointer(&self->trend, cla_trend_free);
    self->trend = title ? cla_trend_new(self->summaries, title) : NULL;
    cla_chart_view_set_system(self->chart, title ? self->trend->system : NULL);
    gtk_widget_queue_draw(GTK_WIDGET(self->chart));
    gtk_widget_set_visible(self->bar, title != NULL);
    if (!title) {
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->notice));
    } else if (gtk_toggle_button_get_active(self->chart_button)) {
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->chart));
    } else {
        cla_table_view_set(self->table, cla_table_of_trend(self->trend), NULL);
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->table));
    }
    announce(self);
}

static void offer_titles(ClaTrendView *self)
{
    g_autofree char *chosen = g_strdup(find_chosen(self));
    g_auto(GStrv) old = g_steal_pointer(&self->titles);

    self->titles = cla_trend_list_titles(self->summaries);
    if (g_strv_equal((const char **) old, (const char **) self->titles))
        return;
    g_signal_handlers_block_by_func(self->choices, update_view, self);
    cla_widgets_offer(self->choices, self->titles,
                      chosen ? cla_name_lookup((const char **) self->titles, chosen) : 0);
    g_signal_handlers_unblock_by_func(self->choices, update_view, self);
    gtk_widget_set_visible(GTK_WIDGET(self->choices), TRUE);
}

void cla_trend_view_set(ClaTrendView *self, GPtrArray *summaries, guint missing)
{
    g_return_if_fail(CLA_IS_TREND_VIEW(self));

    g_autofree char *unread = g_strdup_printf(
        ngettext("%u run is still to be read.", "%u runs are still to be read.", missing), missing);

    g_clear_pointer(&self->summaries, g_ptr_array_unref);
    self->summaries = g_ptr_array_ref(summaries);
    cla_widgets_set_line(self->remark, missing ? unread : _("A dashed line marks a new driver."));
    adw_status_page_set_description(
        self->notice,
        missing ? unread
                : _("A trend needs two runs that measured the same thing at the same size."));
    offer_titles(self);
    update_view(self);
}

const ClaTrend *cla_trend_view_get_trend(ClaTrendView *self)
{
    g_return_val_if_fail(CLA_IS_TREND_VIEW(self), NULL);

    return gtk_widget_get_mapped(GTK_WIDGET(self)) ? self->trend : NULL;
}

static void finalize(GObject *object)
{
    ClaTrendView *self = CLA_TREND_VIEW(object);

    g_clear_pointer(&self->trend, cla_trend_free);
    g_clear_pointer(&self->summaries, g_ptr_array_unref);
    g_strfreev(self->titles);
    G_OBJECT_CLASS(cla_trend_view_parent_class)->finalize(object);
}

static void cla_trend_view_class_init(ClaTrendViewClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    cla_widgets_add_changed_signal(class);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("history/trend-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, choices);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, remark);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, chart_button);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, chart);
    gtk_widget_class_bind_template_child(widget_class, ClaTrendView, table);
    gtk_widget_class_bind_template_callback(widget_class, update_view);
}

static void cla_trend_view_init(ClaTrendView *self)
{
    self->titles = g_new0(char *, 1);
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_chart_view_set_painter(self->chart, paint, self);
    g_signal_connect_after(self, "map", G_CALLBACK(announce), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(announce), NULL);
}
