#include "app/results/results-page.h"

#include "analysis/comparison.h"
#include "app/notice.h"
#include "app/results/changes-view.h"
#include "app/results/detail.h"
#include "app/results/group-list.h"
#include "app/results/roofline-view.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/widgets.h"

#include <glib/gi18n.h>

struct _ClaResultsPage {
    GtkBox parent;
    GtkStack *stack;
    ClaNotice *notice;
    GtkWidget *figures;
    GtkLabel *verdict;
    GtkButton *failures;
    GtkStack *views;
    GtkWidget *switcher;
    GtkWidget *benchmarks;
    ClaRooflineView *roofline;
    ClaChangesView *changes;
    ClaGroupList *groups;
    ClaDetail *detail;
    ClaAnalysis *analysis; /* on show */
    ClaDocument *due; /* to be shown once it is in view, where drawing disturbs no run in vain */
};

G_DEFINE_FINAL_TYPE(ClaResultsPage, cla_results_page, GTK_TYPE_BOX)

static void show_failures(ClaResultsPage *self)
{
    cla_failure_dialog_show(self, self->analysis, NULL);
}

static void show_selected(ClaResultsPage *self)
{
    const ClaResultGroup *group = cla_group_list_get_selected(self->groups);

    gtk_widget_set_visible(GTK_WIDGET(self->detail), group != NULL);
    if (group)
        cla_detail_set_group(self->detail, self->analysis, group);
}

static void put_list_away(ClaResultsPage *self)
{
    if (adw_flap_get_folded(ADW_FLAP(self->benchmarks)))
        adw_flap_set_reveal_flap(ADW_FLAP(self->benchmarks), FALSE);
}

static void offer_view(ClaResultsPage *self, gpointer view, gboolean offered)
{
    gtk_stack_page_set_visible(gtk_stack_get_page(self->views, view), offered);
}

/* Runs of different hardware may have nothing to hold against each other but their figures. */
static gboolean has_changes(const ClaAnalysis *analysis)
{
    for (guint i = 0; i < analysis->comparisons->len; i++)
        if (((const ClaComparison *) analysis->comparisons->pdata[i])->paired->len > 0)
            return TRUE;
    return analysis->runs->len > 1 && analysis->groups->len == 0;
}

/* There is room for one finding. The Overview has them all, and so has the tooltip. */
static void show_verdict(ClaResultsPage *self, const ClaDocument *answers)
{
    g_autofree char *all = cla_document_summarise(answers, CLA_DEPTH_NOTICE, CLA_DEPTH_ANSWERS);
    g_autoptr(GPtrArray) findings = cla_document_list_findings(answers);
    const char *first = findings->len ? ((const ClaFinding *) findings->pdata[0])->text : "";
    const char *place = strstr(all, first);
    /* Its device's name may stand before it. */
    g_autofree char *brief =
        g_strndup(all, place ? (gsize) (place - all) + strlen(first) : strlen(all));

    g_object_set(self->verdict, "label", brief, "tooltip-text", all, NULL);
}

static void show_analysis(ClaResultsPage *self, const ClaDocument *answers)
{
    ClaAnalysis *analysis = answers->analysis;
    guint count = analysis->failures->len;
    gboolean several = analysis->runs->len > 1;
    gboolean compared = has_changes(analysis) || analysis->host_scores->len > 0;
    gboolean charted = !several || analysis->groups->len > 0;
    g_autofree char *failures =
        g_strdup_printf(ngettext("%u Failure…", "%u Failures…", count), count);

    offer_view(self, self->changes, compared);
    offer_view(self, self->benchmarks, charted);
    offer_view(self, self->roofline, charted);
    gtk_widget_set_visible(self->switcher, charted);
    if (compared)
        cla_changes_view_set_analysis(self->changes, analysis);
    if (!self->analysis)
        gtk_stack_set_visible_child(self->views, several && compared ? GTK_WIDGET(self->changes)
                                                                     : self->benchmarks);
    cla_analysis_set(&self->analysis, analysis);
    show_verdict(self, answers);
    gtk_button_set_label(self->failures, failures);
    gtk_widget_set_visible(GTK_WIDGET(self->failures), count > 0);
    cla_group_list_set(self->groups, analysis);
    cla_roofline_view_set_analysis(self->roofline, analysis);
    gtk_stack_set_visible_child(self->stack, self->figures);
}

static void catch_up(ClaResultsPage *self)
{
    g_autoptr(ClaDocument) due = g_steal_pointer(&self->due);

    if (due)
        show_analysis(self, due);
}

static void on_view_changed(ClaResultsPage *self, ClaView view, ClaRunController *controller)
{
    const ClaRunState *state = cla_run_controller_get_state(controller);

    cla_document_set(&self->due, state->models[view].answers);
    if (!self->due) {
        cla_group_list_set(self->groups, NULL);
        cla_analysis_set(&self->analysis, NULL);
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->notice));
    } else if (gtk_widget_get_mapped(GTK_WIDGET(self))) {
        catch_up(self);
    }
}

void cla_results_page_observe(ClaResultsPage *self, ClaSetup *setup)
{
    g_return_if_fail(CLA_IS_RESULTS_PAGE(self));

    ClaRunController *controller = cla_setup_get_controller(setup);

    cla_notice_observe(self->notice, setup, CLA_VIEW_RESULTS);
    CLA_OBSERVE(controller, "view-changed::results", on_view_changed, self);
}

void cla_results_page_select(ClaResultsPage *self, const ClaRow *row)
{
    g_return_if_fail(CLA_IS_RESULTS_PAGE(self));

    catch_up(self);
    gtk_stack_set_visible_child(self->views, self->benchmarks);
    cla_group_list_select(self->groups, row);
}

const char *cla_results_page_get_benchmark(ClaResultsPage *self)
{
    g_return_val_if_fail(CLA_IS_RESULTS_PAGE(self), NULL);

    catch_up(self);

    const ClaResultGroup *group = cla_group_list_get_selected(self->groups);
    return group ? group->benchmark->name : NULL;
}

static void finalize(GObject *object)
{
    cla_analysis_set(&CLA_RESULTS_PAGE(object)->analysis, NULL);
    cla_document_set(&CLA_RESULTS_PAGE(object)->due, NULL);
    G_OBJECT_CLASS(cla_results_page_parent_class)->finalize(object);
}

static void cla_results_page_class_init(ClaResultsPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("results/results-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, figures);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, failures);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, views);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, switcher);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, benchmarks);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, roofline);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, changes);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, groups);
    gtk_widget_class_bind_template_child(widget_class, ClaResultsPage, detail);
    gtk_widget_class_bind_template_callback(widget_class, show_failures);
    gtk_widget_class_bind_template_callback(widget_class, show_selected);
    gtk_widget_class_bind_template_callback(widget_class, put_list_away);
    gtk_widget_class_bind_template_callback(widget_class, catch_up);
}

static void cla_results_page_init(ClaResultsPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_detail_attach(self->detail, self->groups, ADW_FLAP(self->benchmarks));
}
