#include "app/footer.h"

#include "app/widgets/widgets.h"
#include "base/text.h"
#include "present/text/caption.h"

#include <glib/gi18n.h>
#include <math.h>

struct _ClaFooter {
    GtkBox parent;
    GtkProgressBar *bar;
    GtkLabel *status;
    GtkWidget *skip;
};

G_DEFINE_FINAL_TYPE(ClaFooter, cla_footer, GTK_TYPE_BOX)

static char *describe_stall(const ClaRunState *state)
{
    g_autofree char *silent = cla_text_duration(state->stall.seconds);
    g_autofree char *allowed = cla_text_duration(state->stall.allowed);
    const ClaContext *context = state->stall.remote ? state->stall.remote : state->busy;
    g_autofree char *label = context ? cla_context_label_with_host(context) : NULL;

    return g_strdup_printf(_("%s has not answered for %s. It is given %s."),
                           label ? label : _("An SDK"), silent, allowed);
}

static char *describe_runs(const ClaAnalysis *analysis)
{
    g_autofree char *runs = cla_caption_runs(analysis);
    GString *text = g_string_new(NULL);
    double temperature = 0;
    double power = 0;

    if (analysis->runs->len > 1)
        return g_string_free(g_string_append(text, runs), FALSE);
    for (guint i = 0; i < analysis->rows->len; i++) {
        const ClaReadings *readings = ((const ClaRow *) analysis->rows->pdata[i])->readings;

        temperature = fmax(temperature, readings->temperature);
        power = fmax(power, readings->power);
    }
    g_string_printf(text, "%s · %s", cla_plan_label(analysis->run->plan), runs);
    if (temperature > 0)
        g_string_append_printf(text, _(" · %.0f °C at most"), temperature);
    if (power > 0)
        g_string_append_printf(text, _(" · %.0f W at most"), power);
    return g_string_free(text, FALSE);
}

static gboolean is_blocked(const ClaRunState *state, const ClaPreview *preview)
{
    return state->phase == CLA_PHASE_IDLE && !preview->plan && *preview->text;
}

static char *choose_text(const ClaRunState *state, const ClaViewModel *model,
                         const ClaPreview *preview)
{
    if (state->stall.seconds > 0)
        return describe_stall(state);
    /* A page that has yet to show a run has the preview itself. */
    if (model && !model->analysis && !model->ending && !state->status)
        return g_strdup("");
    if (is_blocked(state, preview))
        return g_strdup(preview->text);
    if (state->status)
        return g_strdup(state->status);
    if (!model)
        return g_strdup(preview->text);
    if (!model->ending)
        return describe_runs(model->analysis);
    if (!model->analysis || model->analysis->run->ending != CLA_ENDING_FINISHED)
        return g_strdup(model->ending);

    g_autofree char *runs = describe_runs(model->analysis);
    return g_strjoin(" ", model->ending, runs, NULL);
}

void cla_footer_show(ClaFooter *self, const ClaRunState *state, const ClaViewModel *model,
                     const ClaPreview *preview)
{
    g_return_if_fail(CLA_IS_FOOTER(self));

    g_autofree char *text = choose_text(state, model, preview);

    cla_widgets_set_line(self->status, text);
    if (state->stall.seconds > 0 || is_blocked(state, preview))
        gtk_widget_add_css_class(GTK_WIDGET(self->status), "warning");
    else
        gtk_widget_remove_css_class(GTK_WIDGET(self->status), "warning");
    gtk_progress_bar_set_fraction(self->bar, MAX(state->fraction, 0));
    gtk_widget_set_visible(GTK_WIDGET(self->bar), state->status && state->fraction >= 0);
    gtk_widget_set_visible(self->skip, state->stall.skippable);
    gtk_widget_set_visible(GTK_WIDGET(self), *text != '\0');
}

static void cla_footer_class_init(ClaFooterClass *class)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(class);

    gtk_widget_class_set_template_from_resource(widget_class, CLA_UI_RESOURCE("footer.ui"));
    gtk_widget_class_bind_template_child(widget_class, ClaFooter, bar);
    gtk_widget_class_bind_template_child(widget_class, ClaFooter, status);
    gtk_widget_class_bind_template_child(widget_class, ClaFooter, skip);
}

static void cla_footer_init(ClaFooter *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
}
