#include "app/overview/latest-answers.h"

#include "analysis/overlay.h"
#include "app/overview/answer-row.h"
#include "app/widgets/widgets.h"
#include "engine/storage/trust.h"

#include <glib/gi18n.h>

#define MOST_FINDINGS 4

struct _ClaLatestAnswers {
    GtkBox parent;
    GtkLabel *title;
    GtkLabel *remark;
    GtkWidget *open;
    GtkBox *findings;
};

G_DEFINE_FINAL_TYPE(ClaLatestAnswers, cla_latest_answers, GTK_TYPE_BOX)

static const struct {
    const char *title;
    const char *invitation;
    const char *way;
} texts[CLA_VIEWS] = {
    [CLA_VIEW_COMPATIBILITY] = {N_("Does it compute correctly?"),
                                N_("No check yet. One looks for faults of the driver."),
                                N_("Go to Compatibility")},
    [CLA_VIEW_STRESS] = {N_("Does it hold up under load?"),
                         N_("No stress test yet. A minute finds gross faults."),
                         N_("Go to Stress")},
};

/* Whether one of @contexts, which are of @system, is a device that @shown measured. */
static gboolean has_device(const ClaAnalysis *shown, const ClaSystem *system,
                           const GPtrArray *contexts)
{
    if (!g_str_equal(system->host->name, shown->run->system->host->name))
        return FALSE;
    for (guint i = 0; i < shown->overviews->len; i++) {
        const ClaContext *own = cla_overview_score(shown->overviews->pdata[i], 0)->context;

        for (guint j = 0; j < contexts->len; j++)
            if (g_str_equal(((const ClaContext *) contexts->pdata[j])->hardware, own->hardware) &&
                cla_overlay_is_same_model(contexts->pdata[j], own))
                return TRUE;
    }
    return FALSE;
}

/* Someone else's machine may have the same name and the same card. */
static gboolean applies(const ClaAnalysis *shown, const ClaAnalysis *other)
{
    g_autoptr(GPtrArray) contexts = other ? cla_rows_list_contexts(other->rows) : NULL;

    return other && other->runs->len == 1 && has_device(shown, other->run->system, contexts) &&
           cla_trust_is_own(shown->run) == cla_trust_is_own(other->run);
}

/* Trouble first, and notes last. */
static int compare_findings(gconstpointer a, gconstpointer b)
{
    static const int ranks[] = {[CLA_SEVERITY_PROBLEM] = 0,
                                [CLA_SEVERITY_WARNING] = 1,
                                [CLA_SEVERITY_GOOD] = 2,
                                [CLA_SEVERITY_NOTE] = 3};

    return ranks[(*(ClaFinding *const *) a)->severity] -
           ranks[(*(ClaFinding *const *) b)->severity];
}

static gboolean is_trouble(const ClaFinding *finding)
{
    return finding->severity >= CLA_SEVERITY_WARNING;
}

/* The first findings of @document, which may be NULL. What is well takes no room from trouble. */
static void show_findings(ClaLatestAnswers *self, ClaDocument *document, const char *remark,
                          const char *way)
{
    g_autoptr(GPtrArray) findings =
        document ? cla_document_list_findings(document) : g_ptr_array_new();
    guint count = MIN(findings->len, MOST_FINDINGS);
    g_autoptr(GString) text = g_string_new(remark);
    guint unseen = 0;

    g_ptr_array_sort(findings, compare_findings);
    for (guint i = count; i < findings->len; i++)
        unseen += is_trouble(findings->pdata[i]);
    if (unseen > 0)
        g_string_append_printf(text, _(" · the first %u of %u troubles"), count, count + unseen);
    gtk_label_set_text(self->remark, text->str);
    while (count > 0 && is_trouble(findings->pdata[0]) && !is_trouble(findings->pdata[count - 1]))
        count--;
    g_ptr_array_set_size(findings, (int) count);
    cla_answer_rows_fill(self->findings, document, findings, self->open);
    gtk_widget_set_tooltip_text(self->open, way);
    cla_widgets_name(self->open, way);
}

/* @date is that of the answers; or NULL. A measurement verifies its results too, so its failures
 * belong beside a check's. */
static char *make_remark(const ClaAnalysis *shown, ClaView view, const char *date)
{
    guint count = shown && view == CLA_VIEW_COMPATIBILITY ? shown->failures->len : 0;

    if (count == 0)
        return g_strdup(date ? date : _(texts[view].invitation));
    if (date)
        return g_strdup_printf(
            ngettext("This run has %u failure, named above. The check of %s:",
                     "This run has %u failures, named above. The check of %s:", count),
            count, date);
    return g_strdup_printf(
        ngettext("This run has %u failure, named above. A check looks for more.",
                 "This run has %u failures, named above. A check looks for more.", count),
        count);
}

gboolean cla_latest_answers_show(ClaLatestAnswers *self, const ClaRunState *state, ClaView view)
{
    g_return_val_if_fail(CLA_IS_LATEST_ANSWERS(self) && texts[view].title, FALSE);

    const ClaAnalysis *shown = state->models[CLA_VIEW_RESULTS].analysis;
    const ClaViewModel *model = &state->models[view];
    gboolean answered = shown && applies(shown, model->analysis);
    g_autofree char *date = answered ? cla_run_date(model->analysis->run) : NULL;
    g_autofree char *remark = make_remark(shown, view, date);

    show_findings(self, answered ? model->answers : NULL, remark, _(texts[view].way));
    gtk_label_set_text(self->title, _(texts[view].title));
    gtk_actionable_set_action_target(GTK_ACTIONABLE(self->open), "s", cla_views[view].first_page);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->open), "win.page");
    return answered ||
           (shown && !model->analysis && has_device(shown, state->found, state->found->contexts) &&
            cla_trust_is_own(shown->run));
}

static gboolean was_made_here(const ClaAnalysis *shown, const ClaSystem *here)
{
    return shown && shown->runs->len == 1 && !shown->run->plan->remote_only &&
           g_str_equal(shown->run->system->host->name, here->host->name) &&
           cla_trust_is_own(shown->run);
}

gboolean cla_latest_answers_show_doctor(ClaLatestAnswers *self, const ClaRunState *state,
                                        ClaExamination *examination)
{
    g_return_val_if_fail(CLA_IS_LATEST_ANSWERS(self), FALSE);

    const ClaAnalysis *shown = state->models[CLA_VIEW_RESULTS].analysis;

    /* Whoever has stopped a run wants the devices left alone. */
    if (!was_made_here(shown, state->found) || shown->run->ending != CLA_ENDING_FINISHED)
        return FALSE;

    const char *status = NULL;
    ClaDocument *findings = cla_examination_ask(examination, &status);

    show_findings(self, findings, findings ? _("This machine, at the last look") : status,
                  _("Go to Devices"));
    gtk_label_set_text(self->title, _("Will your programs use it?"));
    gtk_actionable_set_action_name(GTK_ACTIONABLE(self->open), "win.doctor");
    return findings || state->phase != CLA_PHASE_RUNNING;
}

static void cla_latest_answers_class_init(ClaLatestAnswersClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class,
                                                CLA_UI_RESOURCE("overview/latest-answers.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaLatestAnswers, title);
    gtk_widget_class_bind_template_child(widget_class, ClaLatestAnswers, remark);
    gtk_widget_class_bind_template_child(widget_class, ClaLatestAnswers, open);
    gtk_widget_class_bind_template_child(widget_class, ClaLatestAnswers, findings);
}

static void cla_latest_answers_init(ClaLatestAnswers *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
