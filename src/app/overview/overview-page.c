#include "app/overview/overview-page.h"

#include "app/notice.h"
#include "app/overview/baseline-row.h"
#include "app/overview/latest-answers.h"
#include "app/overview/overview-section.h"
#include "app/widgets/widgets.h"

struct _ClaOverviewPage {
    GtkBox parent;
    GtkStack *stack;
    ClaNotice *notice;
    GtkWidget *answers;
    ClaBaselineRow *baseline;
    GtkBox *sections;
    GtkWidget *doctor;
    GtkWidget *latest;
    GtkWidget *check;
    GtkWidget *stress;
    GtkWidget *rivals;
    GtkWidget *alone;
    const ClaRunState *state;
    ClaExamination *examination;
    ClaDocument *document;
    gboolean stale; /* it has changed out of sight, where drawing would only disturb a run */
};

G_DEFINE_FINAL_TYPE(ClaOverviewPage, cla_overview_page, GTK_TYPE_BOX)

static void show_figure(ClaOverviewPage *self, const ClaRow *row)
{
    g_signal_emit_by_name(self, "show-figure", row);
}

static void show_results(ClaOverviewPage *self)
{
    show_figure(self, NULL);
}

static gboolean show_latest(ClaOverviewPage *self, GtkWidget *answers, ClaView view)
{
    gboolean shown = cla_latest_answers_show(CLA_LATEST_ANSWERS(answers), self->state, view);

    gtk_widget_set_visible(gtk_widget_get_parent(answers), shown);
    return shown;
}

/* What stands below the run's own answers. */
static void update_rest(ClaOverviewPage *self)
{
    if (!self->document || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    const ClaViewModel *model = &self->state->models[CLA_VIEW_RESULTS];
    int count = show_latest(self, self->check, CLA_VIEW_COMPATIBILITY);

    count += show_latest(self, self->stress, CLA_VIEW_STRESS);
    gtk_flow_box_set_max_children_per_line(GTK_FLOW_BOX(self->latest), MAX(count, 1));
    gtk_widget_set_visible(self->latest, count > 0);
    gtk_widget_set_visible(self->doctor,
                           cla_latest_answers_show_doctor(CLA_LATEST_ANSWERS(self->doctor),
                                                          self->state, self->examination));
    gtk_widget_set_visible(self->alone, model->paths && self->document->analysis->runs->len > 1);
    gtk_widget_set_visible(self->rivals, model->paths && self->state->phase != CLA_PHASE_RUNNING &&
                                             self->document->analysis->overviews->len > 0);
}

/* The sections stay, so that the keyboard's focus and the scrolling do during a run. */
static void update(ClaOverviewPage *self)
{
    update_rest(self);
    if (!self->document || !self->stale || !gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    const GPtrArray *sections = self->document->sections;
    GtkWidget *section = gtk_widget_get_first_child(GTK_WIDGET(self->sections));

    for (guint i = 0; i < sections->len; i++) {
        if (!section) {
            section = g_object_new(cla_overview_section_get_type(), NULL);
            CLA_OBSERVE(section, "show-figure", show_figure, self);
            gtk_box_append(self->sections, section);
        }
        cla_overview_section_set(CLA_OVERVIEW_SECTION(section), self->document, sections->pdata[i]);
        section = gtk_widget_get_next_sibling(section);
    }
    cla_widgets_remove_from(self->sections, section);
    self->stale = FALSE;
}

static gboolean is_of_same_runs(const ClaDocument *a, const ClaDocument *b)
{
    return a && b && a->analysis->runs->len == b->analysis->runs->len &&
           g_str_equal(a->analysis->run->id, b->analysis->run->id);
}

static void on_view_changed(ClaOverviewPage *self, ClaView view, ClaRunController *controller)
{
    const ClaRunState *state = cla_run_controller_get_state(controller);

    if (!is_of_same_runs(self->document, state->models[view].answers))
        gtk_adjustment_set_value(
            gtk_scrolled_window_get_vadjustment(GTK_SCROLLED_WINDOW(self->answers)), 0);
    cla_document_set(&self->document, state->models[view].answers);
    self->stale = TRUE;
    update(self);
    if (!self->document)
        cla_widgets_empty(self->sections);
    gtk_stack_set_visible_child(self->stack,
                                self->document ? self->answers : GTK_WIDGET(self->notice));
}

void cla_overview_page_observe(ClaOverviewPage *self, ClaSetup *setup, ClaExamination *examination)
{
    g_return_if_fail(CLA_IS_OVERVIEW_PAGE(self));

    ClaRunController *controller = cla_setup_get_controller(setup);

    self->state = cla_run_controller_get_state(controller);
    self->examination = examination;
    cla_baseline_row_observe(self->baseline, controller);
    cla_notice_observe(self->notice, setup, CLA_VIEW_RESULTS);
    CLA_OBSERVE(controller, "view-changed::results", on_view_changed, self);
    CLA_OBSERVE(controller, "view-changed::compatibility", update_rest, self);
    CLA_OBSERVE(controller, "view-changed::stress", update_rest, self);
    /* That passes on every change of the controller's. */
    CLA_OBSERVE(examination, "changed", update_rest, self);
}

static void finalize(GObject *object)
{
    cla_document_set(&CLA_OVERVIEW_PAGE(object)->document, NULL);
    G_OBJECT_CLASS(cla_overview_page_parent_class)->finalize(object);
}

static void cla_overview_page_class_init(ClaOverviewPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    g_signal_new("show-figure", G_TYPE_FROM_CLASS(class), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                 G_TYPE_NONE, 1, G_TYPE_POINTER);
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("overview/overview-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, answers);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, baseline);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, sections);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, doctor);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, latest);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, check);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, stress);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, rivals);
    gtk_widget_class_bind_template_child(widget_class, ClaOverviewPage, alone);
    gtk_widget_class_bind_template_callback(widget_class, show_results);
    gtk_widget_class_bind_template_callback(widget_class, update);
}

static void cla_overview_page_init(ClaOverviewPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
