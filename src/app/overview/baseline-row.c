#include "app/overview/baseline-row.h"

#include "app/background.h"
#include "app/settings.h"
#include "app/widgets/widgets.h"
#include "base/text.h"
#include "engine/storage/run-reader.h"
#include "present/text/comparison-text.h"

#include <glib/gi18n.h>

typedef struct {
    char *path;
    ClaAnalysis *analysis;
} Question;

struct _ClaBaselineRow {
    GtkBox parent;
    GtkLabel *text;
    GtkWidget *compare;
    const ClaRunState *state;
    const Question *asked; /* while it is being answered */
    Question shown;        /* or about to be */
};

G_DEFINE_FINAL_TYPE(ClaBaselineRow, cla_baseline_row, GTK_TYPE_BOX)

static void clear_question(Question *question)
{
    g_clear_pointer(&question->path, g_free);
    cla_analysis_set(&question->analysis, NULL);
}

static void free_question(gpointer question)
{
    clear_question(question);
    g_free(question);
}

static void compare_in_thread(GTask *task, G_GNUC_UNUSED gpointer source, gpointer data,
                              G_GNUC_UNUSED GCancellable *cancellable)
{
    const Question *question = data;
    g_autoptr(GError) damage = NULL;
    GError *error = NULL;
    g_autoptr(ClaRun) baseline = cla_run_reader_read(question->path, &damage, &error);

    if (!baseline) {
        g_task_return_error(task, error);
        return;
    }

    g_autoptr(ClaAnalysis) before = cla_analysis_new_for_run(baseline);
    g_autoptr(ClaComparison) comparison = cla_comparison_new(
        baseline, before->rows, question->analysis->run, question->analysis->rows, NULL);
    g_autofree char *title = cla_run_title(baseline);
    g_autofree char *verdict = cla_verdict_of_comparison(comparison);

    g_task_return_pointer(task, g_strdup_printf(_("Against your baseline, %s: %s"), title, verdict),
                          g_free);
}

static void on_compared(GObject *source, GAsyncResult *result, gpointer question)
{
    ClaBaselineRow *self = CLA_BASELINE_ROW(source);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = g_task_propagate_pointer(G_TASK(result), &error);

    if (self->asked != question || !gtk_widget_get_root(GTK_WIDGET(self)))
        return;
    self->asked = NULL;
    if (error) {
        g_autofree char *cause = cla_text_line(error->message);

        text = g_strdup_printf(_("Your baseline cannot be read: %s"), cause);
    }
    gtk_label_set_text(self->text, text);
    gtk_widget_set_visible(self->compare, !error);
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
}

static void update(ClaBaselineRow *self)
{
    const ClaViewModel *model = &self->state->models[CLA_VIEW_RESULTS];
    g_autofree char *path = cla_settings_get_path(CLA_BASELINE_SETTING);
    gboolean going =
        self->state->phase == CLA_PHASE_RUNNING && self->state->view == CLA_VIEW_RESULTS;
    gboolean apt = path && !going && model->analysis && model->analysis->runs->len == 1 &&
                   model->paths && !g_str_equal(*model->paths, path);

    if (apt && self->shown.analysis == model->analysis && g_str_equal(self->shown.path, path))
        return;
    self->asked = NULL;
    clear_question(&self->shown);
    gtk_widget_set_visible(GTK_WIDGET(self), FALSE);
    if (!apt)
        return;

    Question *question = g_new0(Question, 1);

    self->asked = question;
    self->shown.path = g_strdup(path);
    question->path = g_strdup(path);
    cla_analysis_set(&self->shown.analysis, model->analysis);
    cla_analysis_set(&question->analysis, model->analysis);
    cla_background_run(self, compare_in_thread, question, free_question, on_compared);
}

void cla_baseline_row_observe(ClaBaselineRow *self, ClaRunController *controller)
{
    g_return_if_fail(CLA_IS_BASELINE_ROW(self));

    self->state = cla_run_controller_get_state(controller);
    CLA_OBSERVE(controller, "changed", update, self);
    CLA_OBSERVE(controller, "view-changed", update, self);
    CLA_OBSERVE(cla_settings_get_default(), "changed", update, self);
}

static void finalize(GObject *object)
{
    clear_question(&CLA_BASELINE_ROW(object)->shown);
    G_OBJECT_CLASS(cla_baseline_row_parent_class)->finalize(object);
}

static void cla_baseline_row_class_init(ClaBaselineRowClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    G_OBJECT_CLASS(class)->finalize = finalize;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("overview/baseline-row.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaBaselineRow, text);
    gtk_widget_class_bind_template_child(widget_class, ClaBaselineRow, compare);
}

static void cla_baseline_row_init(ClaBaselineRow *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
