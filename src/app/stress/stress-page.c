#include "app/stress/stress-page.h"

#include "analysis/stress-result.h"
#include "app/notice.h"
#include "app/settings.h"
#include "app/setup/choices.h"
#include "app/stress/timeline-view.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/table-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/typed-plan.h"
#include "present/table/over-time.h"

#include <glib/gi18n.h>

struct _ClaStressPage {
    GtkBox parent;
    GtkWidget *durations; /* each button is named for the text that it stands for */
    GtkEditable *duration;
    GtkEditable *memory;
    GtkToggleButton *chart_button;
    GtkLabel *next;
    GtkLabel *unfinished;
    GtkStack *stack;
    ClaNotice *notice;
    GtkWidget *charts;
    GtkWidget *banner;
    GtkImage *icon;
    GtkLabel *verdict;
    GtkWidget *failures;
    GtkBox *timelines;
    ClaTableView *table;
    const ClaRunState *state;
    ClaSetup *setup; /* the window's */
};

G_DEFINE_FINAL_TYPE(ClaStressPage, cla_stress_page, GTK_TYPE_BOX)

/* The views stay, so that the scrolling does during a run. */
static void show_timelines(ClaStressPage *self, ClaAnalysis *analysis)
{
    GtkWidget *view = gtk_widget_get_first_child(GTK_WIDGET(self->timelines));
    const ClaContext *previous = NULL;

    for (guint i = 0; i < analysis->stress_results->len; i++) {
        const ClaContext *context =
            ((const ClaStressResult *) analysis->stress_results->pdata[i])->context;

        if (context == previous)
            continue;
        if (!view) {
            view = g_object_new(cla_timeline_view_get_type(), NULL);
            gtk_box_append(self->timelines, view);
        }
        cla_timeline_view_set(CLA_TIMELINE_VIEW(view), analysis, context);
        view = gtk_widget_get_next_sibling(view);
        previous = context;
    }
    cla_widgets_remove_from(self->timelines, view);
}

static void show_verdict(ClaStressPage *self, const ClaDocument *answers)
{
    static const struct {
        const char *icon;
        const char *style;
    } looks[] = {
        [CLA_SEVERITY_GOOD] = {"object-select-symbolic", "success"},
        [CLA_SEVERITY_NOTE] = {"power-profile-performance-symbolic", "accent"},
        [CLA_SEVERITY_WARNING] = {"dialog-warning-symbolic", "warning"},
        [CLA_SEVERITY_PROBLEM] = {"dialog-error-symbolic", "error"},
    };
    g_autofree char *verdict =
        cla_document_summarise(answers, CLA_DEPTH_ANSWERS, CLA_DEPTH_ANSWERS);
    g_autoptr(GPtrArray) findings = cla_document_list_findings(answers);
    ClaSeverity worst = CLA_SEVERITY_GOOD;

    for (guint i = 0; i < findings->len; i++)
        worst = MAX(worst, ((const ClaFinding *) findings->pdata[i])->severity);
    if (answers->analysis->run->ending == CLA_ENDING_NONE && worst < CLA_SEVERITY_PROBLEM &&
        cla_stress_result_worst(answers->analysis->stress_results) == CLA_OUTCOME_GOING)
        worst = CLA_SEVERITY_NOTE;
    gtk_label_set_text(self->verdict, verdict);
    gtk_image_set_from_icon_name(self->icon, looks[worst].icon);
    gtk_widget_set_css_classes(self->banner, (const char *[]){"outcome", looks[worst].style, NULL});
}

static void show_charts(ClaStressPage *self, ClaAnalysis *analysis)
{
    show_verdict(self, self->state->models[CLA_VIEW_STRESS].answers);
    gtk_widget_set_visible(self->failures, analysis->failures->len > 0);
    show_timelines(self, analysis);
}

/* Until there is a run to show, the notice says this. */
static void show_next(ClaStressPage *self)
{
    const ClaPreview *preview = cla_setup_get_preview(self->setup, CLA_VIEW_STRESS);
    g_autofree char *text = g_strdup_printf(_("Next: %s"), preview->text);
    gboolean going =
        self->state->phase == CLA_PHASE_RUNNING && self->state->view == CLA_VIEW_STRESS;

    /* The choices are for the next test, and would be taken for this one's. */
    gtk_widget_set_visible(self->durations, !going);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->duration)), !going);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->memory)), !going);
    cla_widgets_set_line(self->next, text);
    gtk_widget_set_visible(GTK_WIDGET(self->next),
                           preview->plan && self->state->phase == CLA_PHASE_IDLE &&
                               self->state->models[CLA_VIEW_STRESS].analysis);
}

static void update(ClaStressPage *self)
{
    if (!gtk_widget_get_mapped(GTK_WIDGET(self)))
        return;

    ClaAnalysis *analysis = self->state->models[CLA_VIEW_STRESS].analysis;
    g_autofree char *notice =
        analysis ? cla_document_summarise(self->state->models[CLA_VIEW_STRESS].answers,
                                          CLA_DEPTH_NOTICE, CLA_DEPTH_NOTICE)
                 : g_strdup("");

    show_next(self);
    gtk_label_set_text(self->unfinished, notice);
    gtk_widget_set_visible(GTK_WIDGET(self->unfinished), *notice != '\0');
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->chart_button)), analysis != NULL);
    if (!analysis) {
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->notice));
    } else if (gtk_toggle_button_get_active(self->chart_button)) {
        show_charts(self, analysis);
        gtk_stack_set_visible_child(self->stack, self->charts);
    } else {
        ClaTable *table = cla_table_of_series(analysis);

        if (*notice)
            cla_text_append(&table->notes, notice);
        cla_table_view_set(self->table, table, analysis);
        gtk_stack_set_visible_child(self->stack, GTK_WIDGET(self->table));
    }
}

static void show_failures(ClaStressPage *self)
{
    cla_failure_dialog_show(self, self->state->models[CLA_VIEW_STRESS].analysis, NULL);
}

/* 0 if @text is no duration. */
static double read_duration(const char *text)
{
    g_autoptr(ClaPlan) plan = cla_plan_new();

    if (!*text)
        return CLA_STRESS_SECONDS;
    return cla_typed_plan_set_duration(plan, "", text, NULL) ? plan->duration : 0;
}

static void show_duration(ClaStressPage *self)
{
    double seconds = read_duration(gtk_editable_get_text(self->duration));

    CLA_FOR_EACH_CHILD (button, self->durations)
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(button),
                                     seconds == read_duration(gtk_widget_get_name(button)));
}

static void choose_duration(ClaStressPage *self, GtkWidget *button)
{
    gtk_editable_set_text(self->duration, gtk_widget_get_name(button));
    show_duration(self);
}

void cla_stress_page_observe(ClaStressPage *self, ClaSetup *setup)
{
    g_return_if_fail(CLA_IS_STRESS_PAGE(self));

    ClaRunController *controller = cla_setup_get_controller(setup);

    self->state = cla_run_controller_get_state(controller);
    self->setup = setup;
    cla_notice_observe(self->notice, setup, CLA_VIEW_STRESS);
    CLA_OBSERVE(controller, "view-changed::stress", update, self);
    CLA_OBSERVE(controller, "run-ended", update, self);
    CLA_OBSERVE(controller, "changed", show_next, self);
    CLA_OBSERVE(setup, "changed", show_next, self);
}

static void cla_stress_page_class_init(ClaStressPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("stress/stress-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, duration);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, memory);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, chart_button);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, next);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, unfinished);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, charts);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, failures);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, timelines);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, banner);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, icon);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, durations);
    gtk_widget_class_bind_template_child(widget_class, ClaStressPage, table);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, choose_duration);
    gtk_widget_class_bind_template_callback(widget_class, show_failures);
}

static void cla_stress_page_init(ClaStressPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_settings_bind_text(CLA_CHOICE_DURATION, self->duration);
    cla_settings_bind_text(CLA_CHOICE_MEMORY_SHARE, self->memory);
    CLA_OBSERVE(self->duration, "changed", show_duration, self);
    show_duration(self);
}
