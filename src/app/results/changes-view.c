#include "app/results/changes-view.h"

#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/table/changes.h"
#include "present/text/caption.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

struct _ClaChangesView {
    GtkBox parent;
    GtkLabel *title;
    GtkLabel *summary;
    GtkDropDown *choices; /* the comparisons, and then the hosts */
    GtkToggleButton *whole;
    ClaTableView *table;

    ClaAnalysis *analysis;
};

G_DEFINE_FINAL_TYPE(ClaChangesView, cla_changes_view, GTK_TYPE_BOX)

static void update_view(ClaChangesView *self)
{
    guint index = gtk_drop_down_get_selected(self->choices);
    ClaAnalysis *analysis = self->analysis;
    const ClaComparison *comparison =
        index < analysis->comparisons->len ? analysis->comparisons->pdata[index] : NULL;
    g_autofree char *title =
        comparison ? cla_caption_comparison(analysis, index) : g_strdup(_("Hosts"));
    /* The verdict above is of the last choice. */
    gboolean last = index + 1 == analysis->comparisons->len + (analysis->host_scores->len > 0);
    g_autofree char *verdict = comparison && !last ? cla_verdict_of_comparison(comparison) : NULL;

    cla_widgets_set_line(self->title, title);
    cla_widgets_set_line(
        self->summary,
        verdict ? verdict
                : _("A speed above 1× is faster. A change counts if its interval leaves out 1."));
    gtk_widget_set_visible(GTK_WIDGET(self->summary), comparison != NULL);
    gtk_widget_set_visible(GTK_WIDGET(self->whole), comparison != NULL);
    cla_table_view_set(
        self->table,
        comparison ? cla_table_of_changes(comparison, gtk_toggle_button_get_active(self->whole))
                   : cla_table_of_hosts(analysis->host_scores),
        analysis);
}

void cla_changes_view_set_analysis(ClaChangesView *self, ClaAnalysis *analysis)
{
    g_return_if_fail(CLA_IS_CHANGES_VIEW(self));

    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();

    cla_analysis_set(&self->analysis, analysis);
    for (guint i = 0; i < analysis->comparisons->len; i++) {
        g_autofree char *title = cla_caption_comparison(analysis, i);

        g_strv_builder_add(builder, title);
    }
    if (analysis->host_scores->len > 0)
        g_strv_builder_add(builder, _("Hosts"));

    g_auto(GStrv) titles = g_strv_builder_end(builder);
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
    g_type_ensure(cla_table_view_get_type());
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("results/changes-view.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, title);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, summary);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, choices);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, whole);
    gtk_widget_class_bind_template_child(widget_class, ClaChangesView, table);
    gtk_widget_class_bind_template_callback(widget_class, update_view);
}

static void cla_changes_view_init(ClaChangesView *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
