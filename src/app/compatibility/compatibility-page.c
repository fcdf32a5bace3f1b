#include "app/compatibility/compatibility-page.h"

#include "app/compatibility/answers-view.h"
#include "app/compatibility/function-view.h"
#include "app/compatibility/verdict-matrix.h"
#include "app/notice.h"
#include "app/widgets/failure-list.h"
#include "app/widgets/failure-view.h"
#include "app/widgets/widgets.h"
#include "base/text.h"

#include <glib/gi18n.h>

struct _ClaCompatibilityPage {
    AdwBin parent;
    GtkStack *stack;
    GtkWidget *unchecked;
    GtkWidget *known; /* the failures of the measurement on show */
    GtkLabel *known_count;
    ClaNotice *notice;
    GtkWidget *ways; /* to look for faults, beside a check */
    GtkWidget *content;
    GtkLabel *verdict;
    GtkLabel *counts;
    GtkWidget *switcher;
    GtkToggleButton *passes;
    GtkStack *views;
    ClaFailureList *causes;
    ClaFunctionView *functions;
    GtkWidget *table;
    ClaVerdictMatrix *verdicts;
    GtkWidget *pane;
    GtkBox *details;
    const ClaRunState *state;
    const ClaViewModel *model;
    ClaAnalysis *analysis;
    ClaCompatibility *matrix;
    char *shown; /* what the details are of, so that they are left alone until that changes */
};

G_DEFINE_FINAL_TYPE(ClaCompatibilityPage, cla_compatibility_page, ADW_TYPE_BIN)

static char *identify(const ClaCompatibilityCell *cell)
{
    GString *text = g_string_new(NULL);

    for (guint i = 0; cell && i < cell->rows->len; i++) {
        const ClaRow *row = cell->rows->pdata[i];

        g_string_append_printf(text, "%p %s\n", (gconstpointer) row->attempt, row->detail);
    }
    return g_string_free(text, FALSE);
}

static void add_summary(GtkBox *details, const ClaCompatibilityLine *line,
                        const ClaCompatibilityCell *cell)
{
    g_autoptr(GString) text = g_string_new(cla_text_translate(line->summary));

    for (guint i = 0, passed = 0; i < cell->rows->len; i++) {
        const ClaRow *row = cell->rows->pdata[i];
        g_autofree char *job = cla_row_describe(row);
        const char *variant = job + strlen(row->attempt->job->benchmark);

        if (row->flags & CLA_FLAG_UNCHECKED)
            cla_text_add_sentence(text, "%s", cla_row_explain_status(row));
        if (*row->attempt->skeleton)
            g_string_append_printf(text, "\n\n%s\n\n%s",
                                   _("To run it, fill in this header and put it first:"),
                                   row->attempt->skeleton);
        if (!cla_row_has_passed(row))
            continue;
        if (passed++ == 0)
            cla_text_add_sentence(text, *variant ? _("Passed on %s:") : _("Passed on %s"),
                                  cla_row_label(row));
        else
            g_string_append_c(text, ',');
        g_string_append(text, variant);
    }

    gtk_box_append(details, cla_widgets_paragraph(text->str, "dim-label"));
}

static void show_selected(ClaCompatibilityPage *self)
{
    const ClaCompatibilityLine *line = NULL;
    const ClaCompatibilityCell *cell = cla_verdict_matrix_get_selected(self->verdicts, &line);
    g_autofree char *identity = identify(cell);
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);

    gtk_widget_set_visible(self->pane, cell != NULL);
    if (!cell || g_strcmp0(identity, self->shown) == 0)
        return;
    cla_text_set(&self->shown, identity);
    cla_widgets_empty(self->details);
    for (guint i = 0; i < cell->rows->len; i++)
        if (cla_status_is_misbehaviour(((ClaRow *) cell->rows->pdata[i])->status))
            gtk_box_append(self->details,
                           cla_failure_view_new(&(ClaListedCause){.row = cell->rows->pdata[i]}));
    add_summary(self->details, line, cell);
    for (guint i = 0; i < cell->rows->len; i++) {
        const ClaRow *row = cell->rows->pdata[i];

        if (!cla_status_is_misbehaviour(row->status) && (*row->detail || *row->attempt->log) &&
            g_hash_table_add(said, row->detail))
            gtk_box_append(self->details, cla_failure_view_new(&(ClaListedCause){.row = row}));
    }
}

static gboolean has_failures(const ClaAnalysis *analysis)
{
    return analysis && analysis->failures->len + analysis->differences->len > 0;
}

static void fit_to_view(ClaCompatibilityPage *self)
{
    if (!self->passes || !gtk_widget_get_root(GTK_WIDGET(self)))
        return;

    GtkWidget *view = gtk_stack_get_visible_child(self->views);

    gtk_widget_set_visible(GTK_WIDGET(self->passes),
                           has_failures(self->analysis) && view == self->table);
    gtk_widget_set_visible(gtk_widget_get_parent(GTK_WIDGET(self->verdict)),
                           view != GTK_WIDGET(self->causes));
}

/* A hunt or a program has only answers and causes. */
static gboolean is_check(const ClaAnalysis *analysis)
{
    return analysis && cla_plan_kind(analysis->run->plan) == cla_views[CLA_VIEW_COMPATIBILITY].kind;
}

/* The switcher does not notice that a page's child is hidden. */
static void offer_view(ClaCompatibilityPage *self, gpointer view, gboolean offered)
{
    gtk_stack_page_set_visible(gtk_stack_get_page(self->views, view), offered);
}

static void offer_views(ClaCompatibilityPage *self, ClaAnalysis *analysis)
{
    gboolean has_functions = cla_function_view_set(self->functions, analysis);
    gboolean has_causes = !is_check(analysis) || has_failures(analysis);
    GtkWidget *fallback = has_functions ? GTK_WIDGET(self->functions) : self->table;
    gboolean had_none = !has_failures(self->analysis);

    offer_view(self, self->causes, has_causes);
    offer_view(self, self->functions, has_functions);
    offer_view(self, self->table, is_check(analysis));
    gtk_widget_set_visible(self->switcher, is_check(analysis) && (has_causes || has_functions));
    if (has_causes && had_none)
        gtk_stack_set_visible_child(self->views, GTK_WIDGET(self->causes));
    else if (!self->analysis)
        gtk_stack_set_visible_child(self->views, fallback);
}

static void set_analysis(ClaCompatibilityPage *self, ClaAnalysis *analysis)
{
    g_autoptr(ClaCompatibility) old = self->matrix;

    self->matrix =
        is_check(analysis) ? cla_compatibility_new(analysis->run->system, analysis->rows) : NULL;
    if (self->matrix && has_failures(analysis) && !gtk_toggle_button_get_active(self->passes))
        cla_compatibility_keep_failures(self->matrix);
    cla_verdict_matrix_set(self->verdicts, self->matrix);
    cla_failure_list_set(self->causes, analysis);
    offer_views(self, analysis);
    cla_analysis_set(&self->analysis, analysis);
    fit_to_view(self);
}

/* A hunt has counts to show long before it has any result. */
static void choose_page(ClaCompatibilityPage *self)
{
    gboolean counts = self->state->phase == CLA_PHASE_RUNNING &&
                      self->state->view == CLA_VIEW_COMPATIBILITY && self->model->run &&
                      self->model->run->plan->duration > 0;

    gtk_stack_set_visible_child(self->stack,
                                self->analysis || counts ? self->content : self->unchecked);
}

static void show_verdict(ClaCompatibilityPage *self)
{
    /* With failures, the answers stand above their causes. */
    g_autofree char *verdict =
        cla_document_summarise(self->model->answers, CLA_DEPTH_NOTICE,
                               has_failures(self->analysis) ? CLA_DEPTH_NOTICE : CLA_DEPTH_ANSWERS);
    g_autofree char *counts = cla_compatibility_count(self->analysis->rows);

    cla_widgets_set_line(self->verdict, verdict);
    gtk_widget_set_visible(GTK_WIDGET(self->verdict), *verdict != '\0');
    cla_widgets_set_line(self->counts, counts);
}

static void update(ClaCompatibilityPage *self)
{
    set_analysis(self, self->model->analysis);
    if (self->analysis)
        show_verdict(self);
    else
        g_clear_pointer(&self->shown, g_free);
    show_selected(self);
    choose_page(self);
}

static void mention_known(ClaCompatibilityPage *self)
{
    const ClaAnalysis *measured = self->state->models[CLA_VIEW_RESULTS].analysis;
    guint count = measured ? measured->failures->len : 0;
    g_autofree char *text =
        g_strdup_printf(ngettext("The run on the Overview has %u failure.",
                                 "The run on the Overview has %u failures.", count),
                        count);

    gtk_widget_set_visible(self->known, count > 0);
    gtk_label_set_text(self->known_count, text);
}

/* The dialog's actions are for the run of the page on show. */
static void report_known(ClaCompatibilityPage *self)
{
    gtk_widget_activate_action(GTK_WIDGET(self), "win.page", "s",
                               cla_views[CLA_VIEW_RESULTS].first_page);
    cla_failure_dialog_show(self, self->state->models[CLA_VIEW_RESULTS].analysis, NULL);
}

void cla_compatibility_page_observe(ClaCompatibilityPage *self, ClaSetup *setup)
{
    g_return_if_fail(CLA_IS_COMPATIBILITY_PAGE(self));

    ClaRunController *controller = cla_setup_get_controller(setup);

    self->state = cla_run_controller_get_state(controller);
    self->model = &self->state->models[CLA_VIEW_COMPATIBILITY];
    cla_notice_observe(self->notice, setup, CLA_VIEW_COMPATIBILITY);
    cla_failure_list_set_head(self->causes, cla_answers_view_new(controller));
    CLA_OBSERVE(controller, "view-changed::compatibility", update, self);
    CLA_OBSERVE(controller, "view-changed::results", mention_known, self);
    CLA_OBSERVE(controller, "changed", mention_known, self);
    CLA_OBSERVE(controller, "progress", choose_page, self);
    CLA_OBSERVE(controller, "run-ended", choose_page, self);
}

static void finalize(GObject *object)
{
    ClaCompatibilityPage *self = CLA_COMPATIBILITY_PAGE(object);

    g_clear_pointer(&self->matrix, cla_compatibility_free);
    cla_analysis_set(&self->analysis, NULL);
    g_free(self->shown);
    G_OBJECT_CLASS(cla_compatibility_page_parent_class)->finalize(object);
}

static void cla_compatibility_page_class_init(ClaCompatibilityPageClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(
        widget_class, CLA_UI_RESOURCE("compatibility/compatibility-page.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, stack);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, unchecked);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, known);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, known_count);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, notice);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, content);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, verdict);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, counts);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, verdicts);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, pane);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, details);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, switcher);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, passes);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, views);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, causes);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, functions);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, table);
    gtk_widget_class_bind_template_child(widget_class, ClaCompatibilityPage, ways);
    gtk_widget_class_bind_template_callback(widget_class, fit_to_view);
    gtk_widget_class_bind_template_callback(widget_class, update);
    gtk_widget_class_bind_template_callback(widget_class, report_known);
    gtk_widget_class_bind_template_callback(widget_class, show_selected);
}

static void cla_compatibility_page_init(ClaCompatibilityPage *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    cla_notice_append(self->notice, self->ways);
}
