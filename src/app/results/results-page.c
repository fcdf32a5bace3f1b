#include "app/results/results-page.h"

#include "app/results/card.h"
#include "app/results/changes-view.h"
#include "app/results/detail.h"
#include "app/widgets/failure-view.h"
#include "app/results/roofline-view.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

struct _ClaResults {
    GtkBox parent;
    GtkStack *stack;
    AdwStatusPage *notice;
    GtkWidget *figures;
    GtkLabel *verdict;
    GtkLabel *runs;
    GtkButton *failures;
    GtkStack *views;
    GtkWidget *switcher;
    GtkWidget *benchmarks;
    ClaRooflineView *roofline;
    ClaChangesView *changes;
    GtkFlowBox *cards;
    ClaDetail *detail;
    ClaOutcome *outcome;
};

G_DEFINE_FINAL_TYPE(ClaResults, cla_results, GTK_TYPE_BOX)

static void show_failures(ClaResults *self)
{
    cla_failures_show_all(self, self->outcome);
}

static void show_selected(ClaResults *self)
{
    g_autoptr(GList) selected =
        self->outcome ? gtk_flow_box_get_selected_children(self->cards) : NULL;

    if (selected)
        cla_detail_set_topic(self->detail, self->outcome, cla_card_get_topic(selected->data));
}

void cla_results_show_notice(ClaResults *self, const char *icon, const char *title,
                             const char *text)
{
    cla_outcome_set(&self->outcome, NULL);
    for (GtkFlowBoxChild *card; (card = gtk_flow_box_get_child_at_index(self->cards, 0));)
        gtk_flow_box_remove(self->cards, GTK_WIDGET(card));
    cla_widgets_set_notice(self->notice, icon, title, text);
    gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->notice));
}

/* The first topic of each headline benchmark comes first. Topics are only ever added, so the cards
 * keep their order. */
static GPtrArray *order_topics(const GPtrArray *topics)
{
    GPtrArray *ordered = g_ptr_array_new();
    const ClaBenchmarkInfo *previous = NULL;

    for (guint i = 0, headlines = 0; i < topics->len; i++) {
        const ClaTopic *topic = topics->pdata[i];
        gboolean leads =
            topic->benchmark->rank == CLA_RANK_HEADLINE && topic->benchmark != previous;

        g_ptr_array_insert(ordered, leads ? (int) headlines++ : -1, topics->pdata[i]);
        previous = topic->benchmark;
    }
    return ordered;
}

static void update_cards(ClaResults *self)
{
    g_autoptr(GPtrArray) topics = order_topics(self->outcome->topics);

    for (guint i = 0; i < topics->len; i++) {
        const ClaTopic *topic = topics->pdata[i];
        ClaCard *card = CLA_CARD(gtk_flow_box_get_child_at_index(self->cards, (int) i));

        if (!card ||
            !cla_row_same_topic(cla_card_get_topic(card)->rows->pdata[0], topic->rows->pdata[0])) {
            card = g_object_new(cla_card_get_type(), NULL);
            gtk_flow_box_insert(self->cards, GTK_WIDGET(card), (int) i);
        }
        cla_card_set_topic(card, self->outcome, topic);
    }

    g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->cards);
    if (!selected && topics->len > 0)
        gtk_flow_box_select_child(self->cards, gtk_flow_box_get_child_at_index(self->cards, 0));
    gtk_widget_set_visible(GTK_WIDGET(self->detail), topics->len > 0);
    show_selected(self);
}

static void offer_view(ClaResults *self, gpointer view, gboolean offered)
{
    gtk_stack_page_set_visible(gtk_stack_get_page(self->views, view), offered);
}

void cla_results_show_outcome(ClaResults *self, ClaOutcome *outcome)
{
    guint count = outcome->failures->len;
    gboolean several = outcome->runs->len > 1;
    gboolean charted = !several || outcome->topics->len > 0;
    g_autofree char *verdict = cla_outcome_verdict(outcome);
    g_autofree char *runs = cla_outcome_describe_runs(outcome);
    g_autofree char *failures =
        g_strdup_printf(ngettext("%u Failure…", "%u Failures…", count), count);

    offer_view(self, self->changes, several);
    offer_view(self, self->benchmarks, charted);
    offer_view(self, self->roofline, charted);
    gtk_widget_set_visible(self->switcher, charted);
    if (several)
        cla_changes_view_set_outcome(self->changes, outcome);
    if (!self->outcome)
        gtk_stack_set_visible_child(self->views,
                                    several ? GTK_WIDGET(self->changes) : self->benchmarks);
    cla_outcome_set(&self->outcome, outcome);
    cla_widgets_set_line(self->verdict, verdict);
    cla_widgets_set_line(self->runs, runs);
    gtk_button_set_label(self->failures, failures);
    gtk_widget_set_visible(GTK_WIDGET(self->failures), count > 0);
    update_cards(self);
    cla_roofline_view_set_outcome(self->roofline, outcome);
    gtk_stack_set_visible_child(self->stack, self->figures);
}

const char *cla_results_get_benchmark(ClaResults *self)
{
    g_autoptr(GList) selected = gtk_flow_box_get_selected_children(self->cards);

    return selected ? cla_card_get_topic(selected->data)->benchmark->name : NULL;
}

/* The flow box signals a change of selection as it is emptied. */
static void dispose(GObject *object)
{
    cla_outcome_set(&CLA_RESULTS(object)->outcome, NULL);
    G_OBJECT_CLASS(cla_results_parent_class)->dispose(object);
}

static void cla_results_class_init(ClaResultsClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->dispose = dispose;
    g_type_ensure(cla_changes_view_get_type());
    g_type_ensure(cla_detail_get_type());
    g_type_ensure(cla_roofline_view_get_type());
    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("results/results-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaResults, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, figures);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, verdict);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, runs);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, failures);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, views);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, switcher);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, benchmarks);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, roofline);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, changes);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, cards);
    gtk_widget_class_bind_template_child(widget_class, ClaResults, detail);
    gtk_widget_class_bind_template_callback(widget_class, show_failures);
    gtk_widget_class_bind_template_callback(widget_class, show_selected);
}

static void cla_results_init(ClaResults *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
